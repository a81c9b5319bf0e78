//! The scoreboard during a game, and the final ranking.

use leptos::prelude::*;
use parlour_rules::quiz::Standing;
use parlour_ui::{
    plural, text,
    widgets::{Avatar, PlayerName},
};

use crate::{context::QuizContext, ranking::Ranking, teams};

/// While the game runs, only this many leaders and the viewer are listed.
const LEADERS: usize = 8;
/// A TV cannot scroll, so it lists as many players as fit and counts the rest.
const TV_LEADERS: usize = 12;
/// Between questions they are a column, where a team takes a player's row.
const TV_ROWS: usize = 10;
pub(crate) const TV_RANKING: usize = 16;

/// The scores during a game, with who has answered.
pub(crate) fn live(QuizContext { room, view, extras, .. }: QuizContext) -> AnyView {
    let leaders = move || match (room.tv, view.read().question.is_some()) {
        (true, true) => TV_LEADERS,
        (true, false) => TV_ROWS - Ranking::new(&view.read(), &extras.read(), None).teams().len(),
        (false, _) => LEADERS,
    };
    let teams =
        move || teams::table(&Ranking::new(&view.read(), &extras.read(), room.you.get().as_ref()));
    let players = move || Ranking::new(&view.read(), &extras.read(), None).players;
    let rest = move || room.tv.then(|| unlisted(players(), leaders()));
    let rows = move || {
        let (view, lobby, you) = (view.read(), room.lobby.read(), room.you.get());
        let extras = extras.read();
        // A crowd's lobby lists only some members, so it cannot show who has left.
        let has_left = |it: &Standing| {
            if extras.crowd.is_some() { it.has_left() } else { lobby.member(&it.player).is_none() }
        };
        let ranking = Ranking::new(&view, &extras, you.as_ref());
        let note =
            |place, standing: &Standing| match (lobby.member(&standing.player), &view.question) {
                _ if has_left(standing) => {
                    Some(("tag coral", text!("quiz.scores.left").to_owned()))
                }
                (_, Some(open)) if open.answered.contains(&standing.player) => {
                    Some(("tag", text!("quiz.scores.answered").into()))
                }
                (Some(member), _) if !member.present => {
                    Some(("tag coral", text!("quiz.scores.away").into()))
                }
                (_, None) if standing.marks.ends_with(Standing::RIGHT) => {
                    let gain =
                        if ranking.night().speed_points { ranking.line(place).gain } else { 1 };
                    Some(("tag mint", format!("+{}", points(gain))))
                }
                _ => None,
            };
        ranking
            .rows(leaders())
            .into_iter()
            .map(|(place, standing)| {
                let note = note(place, standing)
                    .map(|(class, word)| view! { <span class=class>{word}</span> });
                row(&ranking, standing, place, note.into_any())
            })
            .collect_view()
    };
    view! {
        <section class="panel quiz-scores" aria-label=text!("quiz.scores.label")>
            {teams}
            <ol class="quiz-table">{rows}</ol>
            {rest}
        </section>
    }
    .into_any()
}

/// The final ranking, with each player's run of answers.
pub(crate) fn ranking(ranking: &Ranking, limit: usize) -> AnyView {
    let rows = ranking.rows(limit);
    let listed = rows.len();
    let marks =
        |it: &Standing| (!ranking.night().speed_points).then(|| pips(&it.marks, 0)).into_any();
    let rows = rows.into_iter().map(|(place, it)| row(ranking, it, place, marks(it)));
    view! {
        <ol class="quiz-table" aria-label=text!("quiz.scores.ranking")>{rows.collect_view()}</ol>
        {unlisted(ranking.players, listed)}
    }
    .into_any()
}

fn unlisted(players: usize, listed: usize) -> AnyView {
    let words = match players.saturating_sub(listed) {
        0 => return ().into_any(),
        more => plural!("quiz.scores.unlisted", count = more),
    };
    view! { <p class="quiz-unlisted soft">{words}</p> }.into_any()
}

pub(crate) fn points(points: u32) -> String {
    parlour_ui::locale::number(points.into())
}

fn row(ranking: &Ranking, standing: &Standing, place: usize, note: AnyView) -> AnyView {
    let (name, you, score) =
        (standing.name.clone(), ranking.is_own(place), ranking.score(place, standing));
    let unit = match ranking.night().speed_points {
        true => plural!("quiz.scores.points", count = score),
        false => plural!("quiz.scores.right", count = score),
    };
    view! {
        <li value=place data-team=ranking.line(place).team>
            <span class="quiz-place" aria-hidden="true">{place}</span>
            <Avatar name=name.clone() />
            <PlayerName name you />
            {note}
            <b class="quiz-score" class:points=ranking.night().speed_points>{points(score)} <span class="unseen">" " {unit}</span></b>
        </li>
    }
    .into_any()
}

/// A small bar (a pip) for each question, right or wrong, then empty ones up to `length`. Screen
/// readers skip them, because the score is given in words too.
pub(crate) fn pips(marks: &str, length: usize) -> AnyView {
    let classes = marks.chars().map(|mark| match mark {
        Standing::RIGHT => "right",
        _ => "wrong",
    });
    let classes = classes.chain(std::iter::repeat_n("", length.saturating_sub(marks.len())));
    let pips = classes.map(|class| view! { <i class=class></i> });
    view! { <span class="quiz-pips" aria-hidden="true">{pips.collect_view()}</span> }.into_any()
}
