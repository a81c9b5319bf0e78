use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::Round;
use crate::{Name, PlayerId};

/// A player's score over the rounds that have been revealed.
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
    /// cannot tie.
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

    pub(super) fn count(&mut self, round: &Round) {
        let Some(place) = round.answers.iter().position(|answer| answer.player == self.player)
        else {
            return self.marks.push(Self::MISSED);
        };
        let correct = round.answers[place].correct;
        self.marks.push(if correct { Self::RIGHT } else { Self::WRONG });
        self.score += u16::from(correct);
        self.last_answer = Some((self.marks.len() as u16, place as u16 + 1));
    }

    /// Smaller is better: most right answers, then the earlier last answer.
    pub(super) fn rank_key(&self) -> impl Ord + use<> {
        (Reverse(self.score), self.last_answer.is_none(), self.last_answer)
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
