//! What a finished game adds to a player's history.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Bingo, Participation, Record, SeatRecord};
use crate::{Coins, ReportsResults, format_coins};

/// How a game went for one player. A stored format.
///
/// ```
/// # use parlour_rules::bingo::PlayerResult;
/// let won = PlayerResult::Won { pot: 7_000, calls: 17 };
/// assert_eq!(serde_json::to_string(&won).unwrap(), r#"{"won":{"pot":7000,"calls":17}}"#);
/// assert_eq!(won.to_string(), "Won 7,000 on ball 17");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = BingoResult))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PlayerResult {
    /// `calls` is how many balls had been called. A free game has a `pot` of 0.
    Won {
        pot: Coins,
        calls: usize,
    },
    /// Another player won.
    Lost {
        calls: usize,
    },
    NobodyClaimed,
    FalseClaim,
    Left,
}

impl ReportsResults for Bingo {
    type PlayerResult = PlayerResult;
}

impl PlayerResult {
    /// A player whom the host removed has their stake back, and so has no result.
    pub(super) fn of(record: &Record, seat: &SeatRecord) -> Option<Self> {
        let calls = record.calls.len();
        Some(match (seat.standing, record.winner()) {
            (Participation::Removed, _) => return None,
            (Participation::Kicked, _) => Self::FalseClaim,
            (Participation::Left, _) => Self::Left,
            (Participation::Playing, None) => Self::NobodyClaimed,
            (Participation::Playing, Some((winner, _))) if winner.player == seat.player => {
                Self::Won { pot: seat.paid, calls }
            }
            (Participation::Playing, Some(_)) => Self::Lost { calls },
        })
    }
}

impl fmt::Display for PlayerResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Won { pot: 0, calls } => write!(f, "Won on ball {calls}"),
            Self::Won { pot, calls } => write!(f, "Won {} on ball {calls}", format_coins(pot)),
            Self::Lost { calls } => write!(f, "Lost on ball {calls}"),
            Self::NobodyClaimed => f.write_str("Nobody claimed"),
            Self::FalseClaim => f.write_str("Out for a false claim"),
            Self::Left => f.write_str("Left the game"),
        }
    }
}
