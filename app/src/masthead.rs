use leptos::prelude::*;

use crate::{
    browser::{self, storage},
    session::use_session,
    ui::Icon,
};

/// The bar above every page but a live room's.
#[component]
pub(crate) fn Masthead() -> impl IntoView {
    let purse = use_session().show(crate::account::purse);
    view! {
        <header class="masthead">
            <a class="wordmark" href="/" aria-label="Parlour">
                <span class="ball">"P"</span>
                "arlour"
            </a>
            {purse}
            <a class="icon-button" href="/leaderboards" aria-label="Leaderboards">{Icon::Trophy.view()}</a>
            <ThemeButton />
        </header>
    }
}

#[component]
pub(crate) fn ThemeButton(#[prop(optional)] labelled: bool) -> impl IntoView {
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
