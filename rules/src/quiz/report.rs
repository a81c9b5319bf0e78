//! What a finished quiz adds to its players' histories and to the leaderboard.

use std::collections::BTreeSet;

use super::{Quiz, Standing, ordinal};
use crate::room::Step;

/// A solo game earns leaderboard points only if it can ask about this many birds. With fewer, the
/// answers can be guessed without looking.
pub const RANKED_BIRDS: usize = 10;

pub(super) fn report(step: &mut Step<Quiz>) {
    let quiz = step.game();
    let players = quiz.standings.iter().zip(1..).filter(|(standing, _)| standing.has_answered());
    let results: Vec<_> = players
        .map(|(it, place)| (it.player.clone(), points(quiz, it), summary(quiz, it, place)))
        .collect();
    for (player, points, summary) in results {
        step.report(&player, points, summary);
    }
}

/// Only solo games reach the leaderboard. There a bird earns one point, however often it comes up.
fn points(quiz: &Quiz, standing: &Standing) -> i64 {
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

fn summary(quiz: &Quiz, standing: &Standing, place: usize) -> String {
    let asked = quiz.revealed().len();
    let named =
        format!("{} of {asked} {}", standing.score, if asked == 1 { "bird" } else { "birds" });
    let has_winner = quiz.standings.first().is_some_and(|best| best.score > 0);
    match quiz.standings.len() {
        players @ 2.. if has_winner => format!("{} of {players}, with {named}", ordinal(place)),
        _ => format!("Named {named}"),
    }
}
