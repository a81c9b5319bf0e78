//! Teams: their names, choosing one, and how they stand.

use leptos::prelude::*;
use parlour_rules::{
    PlayerId,
    quiz::{ExtraCommand, TeamStanding},
};
use parlour_ui::{plural, text, widgets::aria};

use crate::{context::QuizContext, ranking::Ranking, scores};

pub(crate) fn name(team: u8) -> &'static str {
    match team {
        0 => text!("quiz.teams.yellow"),
        1 => text!("quiz.teams.green"),
        2 => text!("quiz.teams.blue"),
        3 => text!("quiz.teams.orange"),
        4 => text!("quiz.teams.purple"),
        _ => text!("quiz.teams.pink"),
    }
}

/// The teams that share the best score, if any has scored.
pub(crate) fn winners<'a>(ranking: &Ranking<'a>) -> &'a [TeamStanding] {
    let teams = ranking.teams();
    &teams[..teams.partition_point(|it| it.points > 0 && it.points == teams[0].points)]
}

/// Counts from 1. Teams with equal points share a place.
pub(crate) fn place(teams: &[TeamStanding], team: &TeamStanding) -> usize {
    teams.partition_point(|other| other.points > team.points) + 1
}

/// What the lobby's roster says of a member.
pub(crate) fn status(quiz: QuizContext, player: &PlayerId) -> Option<&'static str> {
    if quiz.is_presenter(player) {
        return Some(text!("quiz.night.presenter"));
    }
    Ranking::new(&quiz.view.read(), &quiz.extras.read(), Some(player)).own_team().map(name)
}

/// A button for each team, until the player has answered a question.
pub(crate) fn picker(quiz @ QuizContext { room, view, extras, .. }: QuizContext) -> AnyView {
    let own = Memo::new(move |_| {
        let (view, extras, you) = (view.read(), extras.read(), room.you.get());
        let ranking = Ranking::new(&view, &extras, you.as_ref());
        let has_answered = ranking.own?.1.has_answered()
            || view.question.as_ref().is_some_and(|open| open.given.is_some());
        ranking.own_team().filter(|_| room.is_member() && !has_answered)
    });
    let button = move |team| {
        view! {
            <button
                class="quiz-team"
                data-team=team
                aria-pressed=move || aria(own.get() == Some(team))
                on:click=move |_| room.play_extra(&ExtraCommand::JoinTeam { team })
            >
                {size(quiz, team)}
            </button>
        }
    };
    let may_choose = Memo::new(move |_| own.get().is_some());
    let panel =
        move || {
            may_choose.get().then(|| view! {
            <section class="panel quiz-picker">
                <h2>{text!("quiz.teams.choose")}</h2>
                <div class="quiz-team-list">{(0..count(quiz)).map(button).collect_view()}</div>
            </section>
        })
        };
    panel.into_any()
}

/// How many have joined each team, for the TV.
pub(crate) fn sizes(quiz: QuizContext) -> AnyView {
    let team = |team| view! { <p class="quiz-team" data-team=team>{size(quiz, team)}</p> };
    view! { <div class="quiz-team-list">{(0..count(quiz)).map(team).collect_view()}</div> }
        .into_any()
}

fn count(quiz: QuizContext) -> u8 {
    quiz.extras.read_untracked().night.as_ref().map_or(0, |night| night.settings.teams)
}

fn size(QuizContext { extras, .. }: QuizContext, team: u8) -> AnyView {
    let players = move || {
        let players =
            extras.read().night.as_ref()?.teams.iter().find(|it| it.team == team)?.players;
        Some(plural!("quiz.teams.players", count = players))
    };
    view! { <b>{name(team)}</b> " " <span>{players}</span> }.into_any()
}

/// The teams that have players, best first.
pub(crate) fn table(ranking: &Ranking) -> AnyView {
    let teams = ranking.teams();
    if teams.is_empty() {
        return ().into_any();
    }
    let row = |it: &TeamStanding| {
        let yours = (ranking.own_team() == Some(it.team))
            .then(|| view! { <span class="tag">{text!("quiz.teams.yours")}</span> });
        view! {
            <li value=place(teams, it) data-team=it.team>
                <span class="quiz-place" aria-hidden="true">{place(teams, it)}</span>
                <b>{text!("quiz.teams.name", team = name(it.team))}</b>
                {yours}
                <b class="quiz-score">{scores::points(it.points)} <span class="unseen">" " {plural!("quiz.scores.points", count = it.points)}</span></b>
            </li>
        }
    };
    let rows = teams.iter().filter(|team| team.players > 0).map(row).collect_view();
    view! { <ol class="quiz-teams" aria-label=text!("quiz.teams.label")>{rows}</ol> }.into_any()
}
