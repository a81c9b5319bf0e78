//! The three sizes of game, and the shape of their cards.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::Refusal;

/// How many balls a game has. It travels as that number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(value_type = u8))]
#[serde(try_from = "u64", into = "u8")]
pub struct Balls(u8);

impl Balls {
    /// Three rows of three.
    pub const THIRTY: Self = Self(30);
    /// Five rows of five, with a free centre.
    pub const SEVENTY_FIVE: Self = Self(75);
    /// Three rows of nine squares, with five numbers in each row.
    pub const NINETY: Self = Self(90);
    pub const ALL: [Self; 3] = [Self::THIRTY, Self::SEVENTY_FIVE, Self::NINETY];

    pub fn count(self) -> u8 {
        self.0
    }

    pub fn rows(self) -> usize {
        if self == Self::SEVENTY_FIVE { 5 } else { 3 }
    }

    pub fn columns(self) -> usize {
        if self == Self::NINETY { 9 } else { self.rows() }
    }

    /// The numbers that may stand in a column, which is counted from 0.
    pub(super) fn numbers_in(self, column: usize) -> RangeInclusive<u8> {
        let column = column as u8;
        match (self, column) {
            (Self::NINETY, 0) => 1..=9,
            (Self::NINETY, 8) => 80..=90,
            (Self::NINETY, _) => column * 10..=column * 10 + 9,
            _ => {
                let each = self.0 / self.columns() as u8;
                column * each + 1..=(column + 1) * each
            }
        }
    }
}

impl TryFrom<u64> for Balls {
    type Error = Refusal;

    fn try_from(count: u64) -> Result<Self, Refusal> {
        let found = Self::ALL.into_iter().find(|balls| u64::from(balls.0) == count);
        found.ok_or_else(|| Refusal::invalid("invalid_balls", "A game has 30, 75 or 90 balls."))
    }
}

impl From<Balls> for u8 {
    fn from(balls: Balls) -> u8 {
        balls.0
    }
}
