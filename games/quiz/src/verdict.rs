use leptos::{prelude::*, task::spawn_local};
use parlour_rules::quiz::{Command, Reveal};
use parlour_ui::{
    browser::{
        self,
        sound::{self, Sound},
    },
    widgets::{Icon, use_notices},
};

use super::{exhibit, pages::Sitting, round::Round};

/// Longer than the gap between two presses of a key that was meant to be pressed once.
const FOCUS_DELAY_MS: u32 = 450;

/// How the viewer did with a bird: a class, an icon and a few words.
pub(super) fn outcome(reveal: &Reveal, played: bool) -> (&'static str, Icon, String) {
    match &reveal.answer {
        Some(answer) if answer.correct => ("right", Icon::Check, "Right!".into()),
        Some(answer) if answer.name.is_empty() => ("missed", Icon::Help, "You passed".into()),
        Some(answer) => ("wrong", Icon::Close, format!("You said {}", answer.name)),
        None if played => ("missed", Icon::Help, "No answer".into()),
        None if reveal.right == 0 => ("missed", Icon::Help, "Nobody got it".into()),
        None => ("right", Icon::Check, format!("{} got it", reveal.right)),
    }
}

/// The scientific name and the family.
pub(super) fn taxonomy(reveal: &Reveal) -> AnyView {
    let family = (!reveal.family.is_empty()).then(|| format!(" · {}", reveal.family));
    view! { <p class="small"><i lang="la">{reveal.species.scientific_name.clone()}</i> {family}</p> }.into_any()
}

/// The answer, its credit, and the way on.
pub(super) fn card(round: Round, reveal: Reveal) -> AnyView {
    let sitting @ Sitting { room, view, seen, .. } = round.sitting;
    let (class, icon, words) = outcome(&reveal, room.is_member());
    let words = match reveal.answer.is_none() && room.is_member() {
        true if round.is_out_of_time() => "Time ran out before you answered".into(),
        true => "No answer in time".into(),
        false => words,
    };
    let (notices, name) = (use_notices(), reveal.species.name.clone());
    let spoken = format!("{words}. The bird is: {name}.");
    Effect::new(move || {
        notices.announce(spoken.clone());
        sound::play(if class == "right" { Sound::Right } else { Sound::Wrong });
        // A multiplayer game moves on by itself, and a stray Enter must not rush the others.
        if !sitting.multiplayer {
            spawn_local(async {
                // The Enter that sent a typed answer may come twice, and would skip this card.
                browser::sleep(FOCUS_DELAY_MS).await;
                browser::focus(".quiz-verdict .button");
            });
        }
    });
    let (sequence, setup) = (round.sequence, view.get().setup);
    let is_last = sequence >= setup.length;
    let go_on = move |_| match sitting.multiplayer && !is_last {
        true => round.skip(Command::Next { sequence }),
        false => seen.set(sequence),
    };
    let may_go_on = move || !room.tv && (is_last || sitting.sets_the_pace() || room.is_host());
    view! {
        <section class=format!("quiz-verdict {class}") aria-label="The answer">
            <p class="quiz-outcome">{icon.view()} <span>{words}</span></p>
            <div>
                <h3 lang=setup.language>{name}</h3>
                {taxonomy(&reveal)}
            </div>
            <Show when=may_go_on>
                <button class="button" on:click=go_on>{if is_last { "Results" } else { "Next" }}</button>
            </Show>
            {exhibit::credit(reveal.credit)}
        </section>
    }
    .into_any()
}
