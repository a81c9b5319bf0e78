//! The finish: the ranking, and each bird once more.

use leptos::prelude::*;
use parlour_rules::{
    PlayerId, RoomId,
    quiz::{Record, Reveal, Standing, View, ordinal},
};
use parlour_ui::{
    browser::{
        self,
        sound::{self, Sound},
    },
    room::{Rematch, use_archive},
    widgets::{Confetti, Icon, use_notices},
};

use super::{exhibit, help, pages::Sitting, scores, verdict};

pub(super) fn of_sitting(Sitting { room, view, multiplayer, .. }: Sitting) -> AnyView {
    let (view, you, notices) = (view.get(), room.you.get(), use_notices());
    let (heading, detail) = words(&view, you.as_ref());
    let best = view.standings.first().filter(|best| room.tv || Some(&best.player) == you.as_ref());
    let worthy = if view.standings.len() > 1 { 1 } else { (view.setup.length * 4).div_ceil(5) };
    let cheer = best.is_some_and(|best| best.score >= worthy);
    Effect::new(move || {
        notices.announce(format!("{heading}. {detail}"));
        sound::play(if cheer { Sound::Win } else { Sound::Pop });
        browser::scroll_to_top();
        browser::focus(".quiz-final h2");
    });
    let label = if multiplayer { "Rematch" } else { "Play again" };
    let page = match room.tv {
        true => summary(&view, None, scores::TV_RANKING),
        false => page(room.id, &view, you.as_ref(), view! { <Rematch label /> }.into_any()),
    };
    view! { {page} {cheer.then(Confetti)} }.into_any()
}

pub(super) fn of_record(record: Record) -> AnyView {
    let you = use_archive().and_then(|archive| archive.you);
    let heading = view! { <h1 class="unseen">"A finished bird quiz"</h1> }.into_any();
    page(record.room, &record.view(you.as_ref()), you.as_ref(), heading)
}

/// The headline, and a sentence under it.
fn words(view: &View, you: Option<&PlayerId>) -> (String, String) {
    let standings = &view.standings;
    if !standings.iter().any(Standing::has_answered) {
        return ("No birds named".into(), "The quiz ended without an answer.".into());
    }
    let (best, asked) = (&standings[0], view.progress());
    let own = standings.iter().position(|standing| Some(&standing.player) == you);
    let tally = |place: usize| format!("{} of {asked}", standings[place].score);
    if standings.len() == 1 {
        let remark = match best.score * 10 / asked.max(1) {
            _ if own.is_none() => return (tally(0), format!("Named by {}.", best.name)),
            10.. => "Not one got past you.",
            8.. => "Sharp eyes!",
            5.. => "A good morning’s birding.",
            _ => "Study the birds below, and go again.",
        };
        return (tally(0), remark.into());
    }
    if best.score == 0 {
        return ("No winner".into(), "Nobody named a bird this time.".into());
    }
    let (heading, detail) = match own {
        Some(0) => ("You won!".into(), format!("You named {}.", tally(0))),
        Some(place) => (
            format!("{} won", best.name),
            format!("You came {} with {}.", ordinal(place + 1), tally(place)),
        ),
        None => (format!("{} won", best.name), format!("With {}.", tally(0))),
    };
    match tie_break(standings, own.unwrap_or(0)) {
        Some(reason) => (heading, format!("{detail} {reason}")),
        None => (heading, detail),
    }
}

/// What decided between the player at `place` and a neighbour with the same score, if any did.
fn tie_break(standings: &[Standing], place: usize) -> Option<&'static str> {
    let mut pairs = standings.windows(2).take(place + 1).skip(place.saturating_sub(1));
    let [ahead, behind] = pairs.find(|pair| pair[0].score == pair[1].score)? else { return None };
    match (ahead.last_answer, behind.last_answer) {
        _ if ahead.score == 0 => None,
        (Some(first), Some(second)) if first < second => {
            Some("The earlier last answer broke the tie.")
        }
        _ => Some("The tie went to whoever played on longer."),
    }
}

/// The result, and the ranking down to place `limit`.
fn summary(view: &View, you: Option<&PlayerId>, limit: usize) -> AnyView {
    let (heading, detail) = words(view, you);
    let table = match view.standings.first() {
        Some(only) if !view.setup.multiplayer => scores::pips(&only.marks, 0),
        _ => scores::ranking(&view.standings, you, limit),
    };
    view! {
        <section class="panel stage quiz-final">
            <h2 tabindex="-1">{heading}</h2>
            <p>{detail}</p>
            {table}
            {help::setup_tags(&view.setup)}
        </section>
    }
    .into_any()
}

fn page(room: RoomId, view: &View, you: Option<&PlayerId>, next: AnyView) -> AnyView {
    let played = view.standings.iter().any(|standing| Some(&standing.player) == you);
    let bird = |reveal: &Reveal| {
        let (class, icon, words) = verdict::outcome(reveal, played);
        let name = reveal.species.name.clone();
        view! {
            <li class=class>
                {exhibit::thumbnail(view.setup.media, reveal.url.clone(), name.clone())}
                <h3 lang=view.setup.language.clone()>{name}</h3>
                {verdict::taxonomy(reveal)}
                <p class="quiz-outcome">{icon.view()} <span>{words}</span></p>
                {exhibit::credit(reveal.credit.clone())}
            </li>
        }
    };
    view! {
        <div class="page quiz-results">
            <div class="stack">
                {summary(view, you, usize::MAX)}
                {next}
                <div class="row fill">
                    <a class="button" href="/quiz">"New quiz"</a>
                    <a class="button" href="/">"Back to the hall"</a>
                </div>
            </div>
            <section class="panel">
                <h2>"The birds"</h2>
                <ol class=format!("quiz-review {}", view.setup.media.as_str())>
                    {view.reveals.iter().map(bird).collect_view()}
                </ol>
                <a class="button compact" href=format!("/api/rooms/{room}/record") download=format!("quiz-{room}.json")>
                    {Icon::Download.view()}
                    "Download the record"
                </a>
            </section>
        </div>
    }
    .into_any()
}
