//! A returning player's pages: signing in, the profile and the leaderboards.

mod forms;
mod listing;
#[cfg(feature = "ssr")]
mod lists;
mod profile;
mod server_fns;

pub(crate) use forms::SignInPage;
use leptos::prelude::*;
use leptos_meta::Title;
use listing::{List, listing};
pub(crate) use profile::{Tab, profile_page};

use parlour_ui::{
    session::Visitor,
    widgets::{Amount, Avatar},
};

#[component]
pub(crate) fn BoardsPage() -> impl IntoView {
    view! {
        <Title text="Leaderboards" />
        <div class="page narrow">
            <h1>"Leaderboards"</h1>
            {listing(List::Boards)}
        </div>
    }
}

/// The masthead's way to the profile, or to signing in.
pub(crate) fn purse(visitor: Visitor) -> AnyView {
    match visitor.player {
        Some(player) => view! {
            <a class="purse" href="/profile">
                <span class="unseen">"Your profile: "</span>
                <Amount coins=player.balance />
                <Avatar name=player.name />
            </a>
        }
        .into_any(),
        None => view! { <a class="sign-in" href="/sign-in">"Sign in"</a> }.into_any(),
    }
}

/// A link that is one of a row of choices.
fn tab(label: &'static str, href: String, chosen: bool) -> AnyView {
    // The router marks links to the current path by itself, whatever their query, so not this.
    let state = chosen.then(|| view! { <span class="unseen">" (shown)"</span> });
    view! { <a class=if chosen { "chosen" } else { "" } href=href>{label} {state}</a> }.into_any()
}
