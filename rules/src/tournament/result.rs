//! What a tournament adds to a player's history.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Tournament;
use crate::ReportsResults;

/// The prize less the buy-ins is the outcome's score. A stored format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PlayerResult {
    Placed { place: usize, players: usize },
}

impl ReportsResults for Tournament {
    type PlayerResult = PlayerResult;
}

impl fmt::Display for PlayerResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Placed { place, players } = self;
        write!(f, "Place {place} of {players}")
    }
}
