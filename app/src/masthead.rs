use leptos::prelude::*;
use parlour_ui::{
    session::use_session,
    widgets::{Icon, ThemeButton},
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
