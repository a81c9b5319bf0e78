use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::Round;
use crate::{Name, PlayerId};

/// A player's row in the ranking: their score over the rounds that have been revealed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Standing {
    pub player: PlayerId,
    pub name: Name,
    /// The number of right answers.
    pub score: u16,
    /// A character for each round: `y` right, `n` wrong, `-` not answered.
    pub marks: String,
    /// The round of the player's last answer and its place in that round. Unlike a time, it
    /// cannot tie. Someone who has left the game has none, because they give up every tie.
    pub last_answer: Option<(u16, u16)>,
}

impl Standing {
    pub const RIGHT: char = 'y';
    pub const WRONG: char = 'n';
    pub const MISSED: char = '-';

    pub(super) fn new(player: PlayerId, name: Name, rounds_missed: usize) -> Self {
        let marks = std::iter::repeat_n(Self::MISSED, rounds_missed).collect();
        Self { player, name, score: 0, marks, last_answer: None }
    }

    /// Whether the player answered, or passed, in any round that has been revealed.
    pub fn has_answered(&self) -> bool {
        self.marks.contains([Self::RIGHT, Self::WRONG])
    }

    /// Whether the player gave answers and then left a multiplayer game before its end.
    pub fn has_left(&self) -> bool {
        self.last_answer.is_none() && self.has_answered()
    }

    /// Adds a round to everyone's score.
    pub(super) fn count_all(standings: &mut [Self], round: &Round) {
        let places = round.places();
        for standing in standings {
            standing.count(round, places.get(&standing.player).copied());
        }
    }

    fn count(&mut self, round: &Round, place: Option<usize>) {
        let Some(place) = place else {
            return self.marks.push(Self::MISSED);
        };
        let correct = round.answers[place].correct;
        self.marks.push(if correct { Self::RIGHT } else { Self::WRONG });
        self.score += u16::from(correct);
        self.last_answer = Some((self.marks.len() as u16, place as u16 + 1));
    }
}

/// How equal scores are ranked. A game keeps the rule that it was opened with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum TieRule {
    /// The earlier last answer wins, even from an earlier round. Stored games that name no rule
    /// have this one.
    #[default]
    EarlierAnswer,
    /// Whoever stayed wins, then whoever answered in a later round, then the first in that round.
    Stayed,
}

impl TieRule {
    /// Smaller is better.
    pub fn rank_key(self, standing: &Standing) -> impl Ord + use<> {
        let (round, place) = standing.last_answer.unwrap_or_default();
        let tie = match self {
            Self::EarlierAnswer => (standing.last_answer.is_none(), i32::from(round)),
            Self::Stayed => (standing.has_left(), -i32::from(round)),
        };
        (Reverse(standing.score), tie, place)
    }
}

/// ```
/// use parlour_rules::quiz::ordinal;
/// assert_eq!([1, 2, 3, 11, 22].map(ordinal), ["1st", "2nd", "3rd", "11th", "22nd"]);
/// ```
pub fn ordinal(place: usize) -> String {
    let suffix = match (place % 100, place % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{place}{suffix}")
}
