//! What a finished quiz adds to its players' histories and to the leaderboard.

use std::{collections::BTreeSet, fmt};

use serde::{Deserialize, Serialize};

use super::{Quiz, Standing, ordinal};
use crate::{ReportsResults, room::Step};

/// A solo game earns leaderboard points only if it can ask about this many birds. With fewer, the
/// answers can be guessed without looking.
pub const RANKED_BIRDS: usize = 10;

/// How a quiz went for one player, who named `right` of the `asked` birds. A stored format.
///
/// ```
/// # use parlour_rules::quiz::PlayerResult;
/// let second = PlayerResult::Placed { place: 2, players: 5, right: 7, asked: 10 };
/// assert_eq!(second.to_string(), "2nd of 5, with 7 of 10 birds");
/// assert_eq!(PlayerResult::Named { right: 0, asked: 1 }.to_string(), "Named 0 of 1 bird");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = QuizResult))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PlayerResult {
    /// `place` counts from 1.
    Placed { place: usize, players: usize, right: u16, asked: u16 },
    /// There is no ranking, because the player was alone or nobody scored.
    Named { right: u16, asked: u16 },
}

impl ReportsResults for Quiz {
    type PlayerResult = PlayerResult;
}

impl fmt::Display for PlayerResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Placed { right, asked, .. } | Self::Named { right, asked }) = *self;
        match *self {
            Self::Placed { place, players, .. } => {
                write!(f, "{} of {players}, with", ordinal(place))?
            }
            Self::Named { .. } => f.write_str("Named")?,
        }
        write!(f, " {right} of {asked} {}", if asked == 1 { "bird" } else { "birds" })
    }
}

pub(super) fn report(step: &mut Step<Quiz>) {
    let quiz = step.game();
    let players = quiz.standings.iter().zip(1..).filter(|(standing, _)| standing.has_answered());
    let results: Vec<_> = players
        .map(|(it, place)| (it.player.clone(), points(quiz, it), result(quiz, it, place)))
        .collect();
    for (player, points, result) in results {
        step.report_result(&player, points, result);
    }
}

/// Only solo games reach the leaderboard. There a bird earns one point, however often it comes up.
fn points(quiz: &Quiz, standing: &Standing) -> i64 {
    // A set's owner knows its answers.
    if quiz.settings.set.is_some() {
        return 0;
    }
    if quiz.settings.setup.multiplayer {
        return standing.score.into();
    }
    if quiz.settings.clip_counts().iter().filter(|clips| **clips > 0).count() < RANKED_BIRDS {
        return 0;
    }
    let marked = quiz.rounds.iter().zip(standing.marks.chars());
    let named = marked.filter(|(_, mark)| *mark == Standing::RIGHT).map(|(it, _)| it.species.id);
    named.collect::<BTreeSet<_>>().len() as i64
}

fn result(quiz: &Quiz, standing: &Standing, place: usize) -> PlayerResult {
    let (right, asked) = (standing.score, quiz.revealed().len() as u16);
    let has_winner = quiz.standings.first().is_some_and(|best| best.score > 0);
    match quiz.standings.len() {
        players @ 2.. if has_winner => PlayerResult::Placed { place, players, right, asked },
        _ => PlayerResult::Named { right, asked },
    }
}
