use leptos::prelude::*;

use super::Icon;
use crate::{
    browser::{self, storage},
    text,
};

#[component]
pub fn ThemeButton(#[prop(optional)] labelled: bool) -> impl IntoView {
    let switch = |_| {
        let dark = browser::page_data("theme").is_some_and(|theme| theme == "dark");
        let theme = if dark { "light" } else { "dark" };
        browser::set_page_data("theme", theme);
        storage::set("theme", theme);
    };
    view! {
        <button
            class=if labelled { "button compact" } else { "icon-button" }
            aria-label=text!("widgets.theme.description")
            on:click=switch
        >
            {Icon::Theme.view()}
            {labelled.then_some(text!("widgets.theme.label"))}
        </button>
    }
}
