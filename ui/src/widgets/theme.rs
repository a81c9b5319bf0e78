use leptos::prelude::*;

use super::Icon;
use crate::browser::{self, storage};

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
            aria-label="Theme: switch between light and dark"
            on:click=switch
        >
            {Icon::Theme.view()}
            {labelled.then_some("Theme")}
        </button>
    }
}
