//! What a finished game adds to a player's history.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::ClassicBingo;
use crate::{Coins, ReportsResults, format_coins};

/// A stored format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlayerResult {
    /// How many prizes the player won or shared.
    pub prizes: usize,
    pub coins: Coins,
}

impl ReportsResults for ClassicBingo {
    type PlayerResult = PlayerResult;
}

impl fmt::Display for PlayerResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.prizes {
            0 => f.write_str("No prize")?,
            1 => f.write_str("Won a prize")?,
            prizes => write!(f, "Won {prizes} prizes")?,
        }
        if self.coins > 0 { write!(f, ", worth {}", format_coins(self.coins)) } else { Ok(()) }
    }
}
