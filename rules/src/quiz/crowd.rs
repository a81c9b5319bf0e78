//! What a view message has besides a [`View`], such as what stands in for its lists in a crowd.

use serde::{Deserialize, Serialize};

use super::{Line, NightView, Prompt, Species, Standing, View, lines::Lines};
use crate::{PlayerId, room::MAX_LISTED};

/// How many of the standings a big quiz lists.
pub const LEADERS: usize = 20;

/// The fields that a view message may have besides those of [`View`]. With a `crowd`, `standings`
/// has only the leaders, and `answered` only the viewer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = QuizExtras))]
#[serde(default)]
#[non_exhaustive]
pub struct Extras {
    pub crowd: Option<Crowd>,
    pub your_rank: Option<Rank>,
    pub night: Option<NightView>,
    /// While a typed answer is revealed, the birds that were named most.
    pub typed_votes: Vec<TypedVote>,
    /// In a set's game, one for the open question and for each reveal.
    pub prompts: Vec<Prompt>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = QuizTypedVote))]
#[non_exhaustive]
pub struct TypedVote {
    pub species: Species,
    pub votes: u16,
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
    #[serde(default)]
    pub line: Line,
}

impl Rank {
    pub(super) fn of(
        viewer: Option<&PlayerId>,
        standings: &[Standing],
        lines: &Lines,
    ) -> Option<Self> {
        let viewer = viewer?;
        let at = standings.iter().position(|standing| standing.player == *viewer)?;
        Some(Self { place: at + 1, standing: standings[at].clone(), line: lines.of(viewer) })
    }
}

impl View {
    /// Cuts a finished game's complete view down as its live one was.
    pub(super) fn abridge(&mut self, viewer: Option<&PlayerId>, lines: &Lines) -> Extras {
        let players = self.standings.len();
        if players <= MAX_LISTED {
            return Extras::default();
        }
        let your_rank = Rank::of(viewer, &self.standings, lines);
        self.standings.truncate(LEADERS);
        let crowd = Some(Crowd { players, ..Crowd::default() });
        Extras { crowd, your_rank, ..Extras::default() }
    }
}
