//! What a set's question shows: its words, and its picture or sound if it has one.

use leptos::prelude::*;
use parlour_rules::quiz::{Extras, Media, Prompt, Reveal, Setup};
use parlour_ui::text;

use crate::media;

/// A question of this many characters is set in smaller type.
const LONG_CHARS: usize = 110;

/// `None` in a quiz on birds.
pub(crate) fn of(extras: &Extras, sequence: u16) -> Option<Prompt> {
    extras.prompts.iter().find(|prompt| prompt.sequence == sequence).cloned()
}

/// What a question's `url` leads to.
pub(crate) fn media_of(setup: &Setup, prompt: Option<&Prompt>) -> Option<Media> {
    prompt.map_or(Some(setup.media), |prompt| prompt.media)
}

/// All that a player names the answer from.
pub(crate) fn clue(setup: &Setup, prompt: Option<Prompt>, url: String) -> AnyView {
    let Some(prompt) = prompt else {
        return media::question(setup.media, url, text!("quiz.clip.label"));
    };
    let media = prompt.media.map(|media| media::question(media, url, text!("quiz.set.clip")));
    let is_long = prompt.text.chars().count() > LONG_CHARS;
    let words = match prompt {
        Prompt { is_scrambled: true, text, .. } => view! {
            <div class="quiz-words">
                <p class="soft small">{text!("quiz.set.unscramble")}</p>
                <p class="quiz-letters">{text.chars().map(|letter| view! { <b>{letter}</b> }).collect_view()}</p>
            </div>
        }
        .into_any(),
        Prompt { text, .. } if text.is_empty() => ().into_any(),
        Prompt { text, .. } => view! { <div class="quiz-words"><p dir="auto">{text}</p></div> }.into_any(),
    };
    view! { <div class="quiz-clue" class:long=is_long>{words} {media}</div> }.into_any()
}

/// A question's clue as the results show it: small, and without autoplay.
pub(crate) fn thumbnail(setup: &Setup, extras: &Extras, reveal: &Reveal) -> AnyView {
    let prompt = of(extras, reveal.sequence);
    let media = media_of(setup, prompt.as_ref())
        .map(|media| media::thumbnail(media, reveal.url.clone(), reveal.species.name.clone()));
    let words = prompt.map(|prompt| prompt.text).filter(|words| !words.is_empty());
    (media, words.map(|words| view! { <p class="quiz-asked" dir="auto">{words}</p> })).into_any()
}
