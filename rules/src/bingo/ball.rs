use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Refusal;

/// A number from 1 to 50.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(try_from = "i64")]
pub struct Ball(u8);

impl Ball {
    pub const COUNT: usize = 50;

    /// In rising order.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=Self::COUNT as u8).map(Self)
    }

    pub fn number(self) -> u8 {
        self.0
    }
}

impl TryFrom<i64> for Ball {
    type Error = Refusal;

    fn try_from(number: i64) -> Result<Self, Refusal> {
        if (1..=Self::COUNT as i64).contains(&number) {
            return Ok(Self(number as u8));
        }
        let message = format!("{number} is not between 1 and 50.");
        Err(Refusal::invalid("number_out_of_range", message).with("number", number))
    }
}

impl fmt::Display for Ball {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
