//! The finish: the ranking, and each bird once more.

use leptos::prelude::*;
use parlour_rules::{
    PlayerId, RoomId,
    quiz::{Record, Reveal, View, ordinal},
};

use super::{exhibit, help, pages::Sitting, scores, verdict};
use crate::{
    browser::{
        self,
        sound::{self, Sound},
    },
    room::Rematch,
    ui::{Confetti, Icon, use_notices},
};

pub(super) fn of_sitting(Sitting { room, view, multiplayer, .. }: Sitting) -> AnyView {
    let (view, you, notices) = (view.get(), room.you.get(), use_notices());
    let (heading, detail) = words(&view, you.as_ref());
    let best = view.standings.first().filter(|best| room.tv || Some(&best.player) == you.as_ref());
    let worthy = if multiplayer { 1 } else { (view.setup.length * 4).div_ceil(5) };
    let cheer = best.is_some_and(|best| best.score >= worthy);
    Effect::new(move || {
        notices.announce(format!("{heading}. {detail}"));
        sound::play(if cheer { Sound::Win } else { Sound::Pop });
        browser::scroll_to_top();
        browser::focus(".quiz-final h2");
    });
    let label = if multiplayer { "Rematch" } else { "Play again" };
    let page = match room.tv {
        true => summary(&view, None),
        false => page(room.id, &view, you.as_ref(), view! { <Rematch label /> }.into_any()),
    };
    view! { {page} {cheer.then(Confetti)} }.into_any()
}

pub(super) fn of_record(record: Record) -> AnyView {
    crate::session::use_session()
        .show(move |visitor| {
            let you = visitor.player.map(|player| player.id);
            let heading = view! { <h1 class="unseen">"A finished bird quiz"</h1> }.into_any();
            page(record.room, &record.view(you.as_ref()), you.as_ref(), heading)
        })
        .into_any()
}

/// The headline, and a sentence under it.
fn words(view: &View, you: Option<&PlayerId>) -> (String, String) {
    let Some(best) = view.standings.first().filter(|best| best.last_answer.is_some()) else {
        return ("No birds named".into(), "The quiz ended without an answer.".into());
    };
    let asked = view.progress();
    let own = view.standings.iter().position(|standing| Some(&standing.player) == you);
    let tally = |place: usize| format!("{} of {asked}", view.standings[place].score);
    if !view.setup.multiplayer {
        let remark = match best.score * 10 / asked.max(1) {
            _ if own.is_none() => return (tally(0), format!("Named by {}.", best.name)),
            10.. => "Not one got past you.",
            8.. => "Sharp eyes!",
            5.. => "A good morning’s birding.",
            _ => "Study the birds below, and go again.",
        };
        return (tally(0), remark.into());
    }
    let is_tied = view.standings.get(1).is_some_and(|second| second.score == best.score);
    let tie = if is_tied { " The earlier last answer broke the tie." } else { "" };
    match own {
        Some(0) => ("You won!".into(), format!("You named {}.{tie}", tally(0))),
        Some(place) => (
            format!("{} won", best.name),
            format!("You came {} with {}.{tie}", ordinal(place + 1), tally(place)),
        ),
        None => (format!("{} won", best.name), format!("With {}.{tie}", tally(0))),
    }
}

fn summary(view: &View, you: Option<&PlayerId>) -> AnyView {
    let (heading, detail) = words(view, you);
    let table = match view.standings.first() {
        Some(only) if !view.setup.multiplayer => scores::pips(&only.marks, 0),
        _ => scores::ranking(&view.standings, you),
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
                {summary(view, you)}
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
