//! What stands in for a view's lists in a quiz of more than 100 players.

use serde::{Deserialize, Serialize};

use super::{Standing, View};
use crate::{PlayerId, room::MAX_LISTED};

/// How many of the standings a big quiz lists.
pub const LEADERS: usize = 20;

/// The fields that a big quiz's view message has besides those of [`View`]. There, `standings` has
/// only the leaders, and `answered` only the viewer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = QuizExtras))]
#[serde(default)]
#[non_exhaustive]
pub struct Extras {
    pub crowd: Option<Crowd>,
    pub your_rank: Option<Rank>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = QuizCrowd))]
#[non_exhaustive]
pub struct Crowd {
    /// How many are ranked, those who left included.
    pub players: usize,
    /// How many have answered the open question.
    pub answered: usize,
    /// How many are present and have not.
    pub awaited: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = QuizRank))]
#[non_exhaustive]
pub struct Rank {
    /// Counts from 1.
    pub place: usize,
    pub standing: Standing,
}

impl Rank {
    pub(super) fn of(viewer: Option<&PlayerId>, standings: &[Standing]) -> Option<Self> {
        let viewer = viewer?;
        let at = standings.iter().position(|standing| standing.player == *viewer)?;
        Some(Self { place: at + 1, standing: standings[at].clone() })
    }
}

impl View {
    /// Cuts a finished game's complete view down as its live one was.
    pub fn abridge(&mut self, viewer: Option<&PlayerId>) -> Extras {
        let players = self.standings.len();
        if players <= MAX_LISTED {
            return Extras::default();
        }
        let your_rank = Rank::of(viewer, &self.standings);
        self.standings.truncate(LEADERS);
        Extras { crowd: Some(Crowd { players, ..Crowd::default() }), your_rank }
    }
}
