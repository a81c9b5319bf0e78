//! A game's settings as a row of tags, for the lobby and the results.

use leptos::prelude::*;
use parlour_rules::quiz::Setup;
use parlour_ui::{plural, text};

use crate::{labels, server_fns};

pub(crate) fn list(setup: &Setup) -> AnyView {
    let tag = |words: String| view! { <li class="tag">{words}</li> };
    if setup.set_title().is_some() {
        let tags = [
            plural!("quiz.tags.questions", count = setup.length),
            labels::set_level_name(setup.level).into(),
        ];
        return view! { <ul class="quiz-tags" aria-label=text!("quiz.tags.label")>{Vec::from(tags.map(tag))}</ul> }.into_any();
    }
    // The server has the names of all countries and languages, which keeps them out of the WASM.
    let (country, language) = (setup.country.clone(), setup.language.clone());
    let names =
        Resource::new(|| (), move |()| server_fns::locale_names(country.clone(), language.clone()));
    let locale = move || {
        let (country, language) = names.get()?.ok()?;
        let language = match language {
            Some(language) => text!("quiz.tags.language", language = language),
            None => text!("quiz.tags.scientific_names").to_owned(),
        };
        Some([country, language].map(tag))
    };
    let tags = [
        Some(plural!("quiz.tags.questions", count = setup.length)),
        Some(labels::level_name(setup.level).to_owned()),
        Some(labels::media_name(setup.media).to_owned()),
        setup.tax_family.clone().or_else(|| setup.tax_order.clone()),
        setup.include_escapes.then(|| text!("quiz.tags.escapes").to_owned()),
        setup.repeat.then(|| text!("quiz.tags.repeat").to_owned()),
    ];
    view! {
        <ul class="quiz-tags" aria-label=text!("quiz.tags.label")>
            {tags.into_iter().flatten().map(tag).collect_view()}
            <Transition>{locale}</Transition>
        </ul>
    }
    .into_any()
}
