//! The card that reveals the bird and says how the viewer did.

use leptos::{prelude::*, task::spawn_local};
use parlour_rules::quiz::{Command, Reveal};
use parlour_ui::{
    browser::{
        self,
        sound::{self, Sound},
    },
    plural, text,
    widgets::{Icon, use_notices},
};

use crate::{context::QuizContext, media, round::Round};

/// Longer than the gap in an accidental double press of a key.
const FOCUS_DELAY_MS: u32 = 450;

/// How the viewer did with a bird: a CSS class, an icon and a few words.
pub(crate) fn outcome(reveal: &Reveal, played: bool) -> (&'static str, Icon, String) {
    match &reveal.answer {
        Some(answer) if answer.correct => {
            ("right", Icon::Check, text!("quiz.verdict.right").into())
        }
        Some(answer) if answer.name.is_empty() => {
            ("missed", Icon::Help, text!("quiz.verdict.passed").into())
        }
        Some(answer) => ("wrong", Icon::Close, text!("quiz.verdict.wrong", name = answer.name)),
        None if played => ("missed", Icon::Help, text!("quiz.verdict.no_answer").into()),
        None if reveal.right == 0 => ("missed", Icon::Help, text!("quiz.verdict.nobody").into()),
        None => ("right", Icon::Check, plural!("quiz.verdict.got_it", count = reveal.right)),
    }
}

/// The scientific name and the family. A set's answer has neither.
pub(crate) fn taxonomy(reveal: &Reveal) -> AnyView {
    if reveal.species.scientific_name.is_empty() {
        return ().into_any();
    }
    let family = (!reveal.family.is_empty()).then(|| format!(" · {}", reveal.family));
    view! { <p class="small"><i lang="la">{reveal.species.scientific_name.clone()}</i> {family}</p> }.into_any()
}

/// The answer, the media's credit, and the button that leads to the next question.
pub(crate) fn card(round: Round, reveal: Reveal) -> AnyView {
    let quiz @ QuizContext { room, view, seen, .. } = round.quiz;
    let (class, icon, words) = outcome(&reveal, quiz.is_playing());
    let words = match reveal.answer.is_none() && quiz.is_playing() {
        true if round.is_out_of_time() => text!("quiz.verdict.time_ran_out").into(),
        true => text!("quiz.verdict.not_in_time").into(),
        false => words,
    };
    let (notices, name) = (use_notices(), reveal.species.name.clone());
    let spoken = text!("quiz.verdict.spoken", outcome = words, name = name);
    Effect::new(move || {
        notices.announce(spoken.clone());
        sound::play(if class == "right" { Sound::Right } else { Sound::Wrong });
        // Only a solo game focuses the button: a host's stray Enter would skip ahead for everyone.
        if !quiz.multiplayer {
            spawn_local(async {
                // The Enter that sent a typed answer may come twice, and would skip this card.
                browser::sleep(FOCUS_DELAY_MS).await;
                browser::focus(".quiz-verdict .button");
            });
        }
    });
    let (sequence, setup) = (round.sequence, view.get().setup);
    let is_last = sequence >= setup.length;
    let go_on = move |_| match quiz.multiplayer && !is_last {
        true => round.skip(Command::Next { sequence }),
        false => seen.set(sequence),
    };
    let may_go_on = move || !room.tv && (is_last || quiz.is_self_paced() || room.is_host());
    let label = if is_last { text!("quiz.verdict.results") } else { text!("quiz.verdict.next") };
    view! {
        <section class=format!("quiz-verdict {class}") aria-label=text!("quiz.verdict.label")>
            <p class="quiz-outcome">{icon.view()} <span>{words}</span></p>
            <div>
                <h3 lang=setup.language>{name}</h3>
                {taxonomy(&reveal)}
            </div>
            <Show when=may_go_on>
                <button class="button" on:click=go_on>{label}</button>
            </Show>
            {media::credit(reveal.credit)}
        </section>
    }
    .into_any()
}
