use leptos::prelude::*;
use leptos_router::hooks::use_location;
use parlour_service::language::CHOICE_PARAMETER;

use crate::{
    locale::{self, Language},
    text,
};

/// A link to this page in each language. They load the page anew, so they work before it hydrates.
#[component]
pub fn Languages(
    /// Shows codes in place of names, where there is little room.
    #[prop(optional)]
    short: bool,
) -> impl IntoView {
    let query = use_location().search;
    let link = move |language: Language| {
        let (code, name) = (language.code(), language.name());
        let href = move || match query.read().trim_start_matches('?') {
            "" => format!("?{CHOICE_PARAMETER}={code}"),
            query => format!("?{query}&{CHOICE_PARAMETER}={code}"),
        };
        let current = super::aria(language == locale::language());
        view! {
            <a href=href rel="external nofollow" lang=code aria-label=name aria-current=current>
                {if short { code } else { name }}
            </a>
        }
    };
    let links = Language::all().map(link).collect_view();
    view! { <nav class="languages" aria-label=text!("widgets.language.label")>{links}</nav> }
        .into_any()
}
