use leptos::prelude::*;
use parlour_rules::quiz::{Level, Media, Setup};

pub(super) fn rules() -> AnyView {
    view! {
        <ol>
            <li><b>"Look or listen."</b> " Each question is a picture, a recording or a video of one bird."</li>
            <li>
                <b>"Name it."</b>
                " Pick one of four birds, type the name, or tell five close relatives apart. "
                "Case and accents do not matter, and the scientific name counts."
            </li>
            <li>
                <b>"Your first answer stands."</b>
                " With friends, the bird is revealed once everyone has answered or the clock runs out. "
                "Alone, take your time."
            </li>
            <li><b>"Most right answers wins."</b> " A tie goes to whoever gave their last answer first."</li>
        </ol>
        <p class="small soft">"The quiz is free. On a keyboard, 1 to 5 pick an option."</p>
    }
    .into_any()
}

/// A level's name, and what it asks.
pub(super) fn level_words(level: Level) -> (&'static str, &'static str) {
    match level {
        Level::Beginner => ("Beginner", "Pick from four birds."),
        Level::Intermediate => ("Intermediate", "Type the name, with suggestions."),
        Level::Advanced => ("Advanced", "Pick from five close relatives."),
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
    let place = match setup.country.as_str() {
        "WORLD" => "Whole world".to_owned(),
        code => format!("{code} birds"),
    };
    let tags = [
        Some(format!("{} question{plural}", setup.length)),
        Some(level_words(setup.level).0.to_owned()),
        Some(media_word(setup.media).to_owned()),
        Some(place),
        setup.tax_family.clone().or_else(|| setup.tax_order.clone()),
        setup.include_escapes.then(|| "With escapes".to_owned()),
        setup.repeat.then(|| "Birds may repeat".to_owned()),
    ];
    let tags = tags.into_iter().flatten().map(|tag| view! { <li class="tag">{tag}</li> });
    view! { <ul class="quiz-tags" aria-label="Settings">{tags.collect_view()}</ul> }.into_any()
}
