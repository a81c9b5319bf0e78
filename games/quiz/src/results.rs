//! The results: the ranking, and a review of the birds that were asked.

use leptos::prelude::*;
use parlour_rules::{
    RoomId,
    quiz::{Extras, Reveal, Standing, View},
};
use parlour_ui::{
    browser::{
        self,
        sound::{self, Sound},
    },
    room::{Rematch, use_archive},
    text,
    widgets::{Confetti, Icon, use_notices},
};

use crate::{
    context::QuizContext, media, podium, prompt, ranking::Ranking, scores, setup_tags, teams,
    verdict,
};

/// A closed room as one viewer sees it. The record itself can run to megabytes.
#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) struct Archive {
    pub room: RoomId,
    pub view: View,
    pub extras: Extras,
}

/// The results in a room that is still open.
pub(crate) fn live(QuizContext { room, view, extras, multiplayer, .. }: QuizContext) -> AnyView {
    let (view, you, notices) = (view.get(), room.you.get(), use_notices());
    let extras = extras.get();
    let ranking = Ranking::new(&view, &extras, you.as_ref());
    let (heading, detail) = words(&view, &ranking);
    let best = view.standings.first().filter(|best| room.tv || Some(&best.player) == you.as_ref());
    let score_to_celebrate =
        if view.standings.len() > 1 { 1 } else { (view.setup.length * 4).div_ceil(5) };
    let celebrates = best.is_some_and(|best| best.score >= score_to_celebrate)
        || teams::winners(&ranking).iter().any(|it| Some(it.team) == ranking.own_team());
    Effect::new(move || {
        notices.announce(text!("quiz.results.spoken", heading = heading, detail = detail));
        sound::play(if celebrates { Sound::Win } else { Sound::Pop });
        browser::scroll_to_top();
        browser::focus(".quiz-final h2");
    });
    let label =
        if multiplayer { text!("quiz.results.rematch") } else { text!("quiz.results.play_again") };
    let page = match room.tv {
        true => summary(&view, &ranking, scores::TV_RANKING, podium::of(&ranking)),
        false => page(room.id, &view, &extras, &ranking, view! { <Rematch label /> }.into_any()),
    };
    view! { {page} {celebrates.then(Confetti)} }.into_any()
}

/// The results of a room that has closed.
pub(crate) fn archived(Archive { room, view, extras }: Archive) -> AnyView {
    let you = use_archive().and_then(|archive| archive.you);
    let heading = view! { <h1 class="unseen">{text!("quiz.results.archived")}</h1> }.into_any();
    page(room, &view, &extras, &Ranking::new(&view, &extras, you.as_ref()), heading)
}

/// The headline, and a sentence under it.
fn words(view: &View, ranking: &Ranking) -> (String, String) {
    let standings = &view.standings;
    if !standings.iter().any(Standing::has_answered) {
        return (
            text!("quiz.results.unanswered.heading").into(),
            text!("quiz.results.unanswered.detail").into(),
        );
    }
    let (best, asked) = (&standings[0], view.progress());
    let own = ranking.own.map(|(place, _)| place - 1);
    if standings.len() == 1 {
        let remark = match best.score * 10 / asked.max(1) {
            _ if own.is_none() => text!("quiz.results.solo.named_by", name = best.name),
            10.. => text!("quiz.results.solo.perfect").into(),
            8.. => text!("quiz.results.solo.great").into(),
            5.. if view.setup.set_title().is_some() => text!("quiz.set.good").into(),
            _ if view.setup.set_title().is_some() => text!("quiz.set.poor").into(),
            5.. => text!("quiz.results.solo.good").into(),
            _ => text!("quiz.results.solo.poor").into(),
        };
        return (text!("quiz.results.solo.score", right = best.score, asked = asked), remark);
    }
    if best.score == 0 {
        return (
            text!("quiz.results.no_winner.heading").into(),
            text!("quiz.results.no_winner.detail").into(),
        );
    }
    let heading = match (teams::winners(ranking), own) {
        ([winner], _) => text!("quiz.teams.winner", team = teams::name(winner.team)),
        ([_, _, ..], _) => text!("quiz.teams.draw").into(),
        (_, Some(0)) => text!("quiz.results.you_won").into(),
        _ => text!("quiz.results.winner", name = best.name),
    };
    let right = ranking.own.map_or(best, |(_, standing)| standing).score;
    let detail = match own {
        Some(0) => text!("quiz.results.you_named", right = right, asked = asked),
        Some(index) => {
            let place = parlour_ui::locale::ordinal(index + 1);
            text!("quiz.results.you_came", place = place, right = right, asked = asked)
        }
        None if !ranking.teams().is_empty() => {
            text!("quiz.teams.best_player", name = best.name, right = right, asked = asked)
        }
        None => text!("quiz.results.winner_named", right = right, asked = asked),
    };
    match tie_break(standings, own.unwrap_or(0)).filter(|_| !ranking.night().speed_points) {
        Some(reason) => (heading, format!("{detail} {reason}")),
        None => (heading, detail),
    }
}

/// If the player at index `place` has the same score as the one above or below, why they are
/// ranked in that order.
fn tie_break(standings: &[Standing], place: usize) -> Option<&'static str> {
    let mut pairs = standings.windows(2).take(place + 1).skip(place.saturating_sub(1));
    let [ahead, behind] = pairs.find(|pair| pair[0].score == pair[1].score)? else { return None };
    match (ahead.last_answer, behind.last_answer) {
        _ if ahead.score == 0 => None,
        (Some(first), Some(second)) if first < second => {
            Some(text!("quiz.results.tie.earlier_answer"))
        }
        _ => Some(text!("quiz.results.tie.played_longer")),
    }
}

/// The result, and the ranking down to place `limit`. `lead` stands above the ranking, which can be
/// several screens long.
fn summary(view: &View, ranking: &Ranking, limit: usize, lead: AnyView) -> AnyView {
    let (heading, detail) = words(view, ranking);
    let table = match view.standings.first() {
        Some(only) if !view.setup.multiplayer => scores::pips(&only.marks, 0),
        _ => scores::ranking(ranking, limit),
    };
    view! {
        <section class="panel stage quiz-final">
            <h2 tabindex="-1">{heading}</h2>
            <p>{detail}</p>
            {lead}
            <div class="quiz-rankings">{teams::table(ranking)} {table}</div>
            {setup_tags::list(&view.setup)}
        </section>
    }
    .into_any()
}

fn page(room: RoomId, view: &View, extras: &Extras, ranking: &Ranking, next: AnyView) -> AnyView {
    let played = ranking.own.is_some();
    let bird = |reveal: &Reveal| {
        let (class, icon, words) = verdict::outcome(reveal, played);
        let name = reveal.species.name.clone();
        view! {
            <li class=class>
                {prompt::thumbnail(&view.setup, extras, reveal)}
                <h3 lang=view.setup.language.clone()>{name}</h3>
                {verdict::taxonomy(reveal)}
                <p class="quiz-outcome">{icon.view()} <span>{words}</span></p>
                {media::credit(reveal.credit.clone())}
            </li>
        }
    };
    view! {
        <div class="page quiz-results">
            <div class="stack">
                {summary(view, ranking, usize::MAX, next)}
                <div class="row fill">
                    <a class="button" href="/quiz">{text!("quiz.results.new_quiz")}</a>
                    <a class="button" href="/">{text!("quiz.results.back")}</a>
                </div>
            </div>
            <section class="panel">
                <h2>{if view.setup.set_title().is_some() { text!("quiz.set.answers") } else { text!("quiz.results.birds") }}</h2>
                <ol class=format!("quiz-review {}", view.setup.media.as_str())>
                    {view.reveals.iter().map(bird).collect_view()}
                </ol>
                <a class="button compact" href=format!("/api/rooms/{room}/record") download=format!("quiz-{room}.json")>
                    {Icon::Download.view()}
                    {text!("quiz.results.download")}
                </a>
            </section>
        </div>
    }
    .into_any()
}
