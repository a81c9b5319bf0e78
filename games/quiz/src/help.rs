use leptos::prelude::*;
use parlour_rules::quiz::{Level, Media, RANKED_BIRDS, Setup};

use super::server_fns;

pub(super) fn rules() -> AnyView {
    view! {
        <ol>
            <li><b>"Look or listen."</b> " Each question is a picture, a recording or a video of one bird."</li>
            <li>
                <b>"Name it."</b>
                " Pick one of four birds, type the name, or tell five neighbours on the checklist apart. "
                "Case and accents do not matter, and the English and scientific names count too."
            </li>
            <li>
                <b>"Your first answer stands."</b>
                " With friends, the bird is revealed once everyone has answered or the clock runs out. "
                "Alone, take your time."
            </li>
            <li><b>"Most right answers wins."</b> " A tie goes to whoever stayed to the end and answered the last question first."</li>
        </ol>
        <p class="small soft">"The quiz is free. On a keyboard, 1 to 5 pick an option."</p>
        <p class="small soft">
            {format!("A solo game drawn from {RANKED_BIRDS} or more birds earns a leaderboard point for each different bird that you name.")}
        </p>
    }
    .into_any()
}

/// A level's name, and what it asks.
pub(super) fn level_words(level: Level) -> (&'static str, &'static str) {
    match level {
        Level::Beginner => ("Beginner", "Pick from four birds."),
        Level::Intermediate => ("Intermediate", "Type the name, with suggestions."),
        Level::Advanced => (
            "Advanced",
            "Pick from five neighbours on the checklist. The longer the list, the more alike they are.",
        ),
    }
}

pub(super) fn media_word(media: Media) -> &'static str {
    match media {
        Media::Images => "Pictures",
        Media::Sounds => "Sounds",
        Media::Videos => "Videos",
    }
}

/// A game's settings at a glance.
pub(super) fn setup_tags(setup: &Setup) -> AnyView {
    let plural = if setup.length == 1 { "" } else { "s" };
    let tag = |words: String| view! { <li class="tag">{words}</li> };
    // The server has the names of all countries and languages, which keeps them out of the WASM.
    let (country, language) = (setup.country.clone(), setup.language.clone());
    let names =
        Resource::new(|| (), move |()| server_fns::locale_names(country.clone(), language.clone()));
    let locale = move || {
        let (country, language) = names.get()?.ok()?;
        let language = language.map_or("Scientific names".into(), |it| format!("Names in {it}"));
        Some([country, language].map(tag))
    };
    let tags = [
        Some(format!("{} question{plural}", setup.length)),
        Some(level_words(setup.level).0.to_owned()),
        Some(media_word(setup.media).to_owned()),
        setup.tax_family.clone().or_else(|| setup.tax_order.clone()),
        setup.include_escapes.then(|| "With escapes".to_owned()),
        setup.repeat.then(|| "Birds may repeat".to_owned()),
    ];
    view! {
        <ul class="quiz-tags" aria-label="Settings">
            {tags.into_iter().flatten().map(tag).collect_view()}
            <Transition>{locale}</Transition>
        </ul>
    }
    .into_any()
}
