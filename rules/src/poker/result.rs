//! What a stay at a table adds to a player's history.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Poker;
use crate::ReportsResults;

/// How a stay at a table went. What the player won or lost is the outcome's score. A stored format.
///
/// ```
/// # use parlour_rules::poker::PlayerResult;
/// assert_eq!(PlayerResult::Played { hands: 12 }.to_string(), "Played 12 hands");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = PokerResult))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PlayerResult {
    Played { hands: u32 },
}

impl ReportsResults for Poker {
    type PlayerResult = PlayerResult;
}

impl fmt::Display for PlayerResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Played { hands } = *self;
        write!(f, "Played {hands} hand{}", if hands == 1 { "" } else { "s" })
    }
}
