use serde::{Deserialize, Serialize};

use super::{Ball, Grid, Participation, Record, Selection, Status};
use crate::{Coins, Millis, Name, PlayerId, fair::Digest};

/// A game as one viewer sees it. Until the finish it holds two balls and the viewer's own grid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = BingoView))]
pub struct View {
    pub status: Status,
    pub stake: Coins,
    pub pot: Coins,
    /// Whether matchmaking sends players here.
    pub matched: bool,
    pub instant: bool,
    /// The hash of the seed, fixed before anyone joins.
    pub commitment: Digest,
    pub seats: Vec<SeatView>,
    /// How many balls have been called.
    pub calls: usize,
    pub latest: Option<Ball>,
    pub previous: Option<Ball>,
    /// When the wait ends or the next ball comes, if a clock is running.
    pub deadline_ms: Option<Millis>,
    /// The whole length of that clock.
    pub clock_ms: Millis,
    /// When calling began, or until then when the lobby opened.
    pub since_ms: Millis,
    pub finished_at_ms: Option<Millis>,
    /// In an instant game, the grid that the viewer is about to be dealt.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offered: Option<Grid>,
    /// What the viewer's false claim lacked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub missing_numbers: Option<Vec<Ball>>,
    /// Everything, once the game has finished.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub record: Option<Record>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = BingoSeatView))]
pub struct SeatView {
    pub player: PlayerId,
    pub name: Name,
    pub bot: bool,
    pub joined_at_ms: Millis,
    pub standing: Participation,
    pub ready: bool,
    pub arranged: bool,
    /// Whether the player has added entropy to the draw.
    pub stirred: bool,
    /// The viewer's own until the finish, then everyone's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub numbers: Option<Selection>,
    /// The viewer's own until the finish, then everyone's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<Grid>,
}

impl View {
    pub fn seat(&self, player: &PlayerId) -> Option<&SeatView> {
        self.seats.iter().find(|seat| seat.player == *player)
    }

    pub fn winner(&self) -> Option<&PlayerId> {
        Some(&self.record.as_ref()?.winner()?.0.player)
    }

    /// The time since [`View::since_ms`]. It stops at the finish.
    pub fn elapsed_ms(&self, now_ms: Millis) -> Millis {
        self.finished_at_ms.unwrap_or(now_ms).saturating_sub(self.since_ms)
    }
}
