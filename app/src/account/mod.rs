//! A returning player's pages: signing in, the profile and the leaderboards. They are a chunk
//! of their own.

mod forms;
mod links;
#[cfg(feature = "ssr")]
pub(crate) mod lists;
mod profile;
mod server_fns;
mod server_list;

use leptos::prelude::*;
use leptos_meta::Title;
use leptos_router::hooks::use_location;
pub(crate) use links::{claim_page, reset_page};
use parlour_ui::{chunk, chunks::Chunk, game::Screen, text};
use profile::{Tab, profile_page};
use server_list::{List, server_list};

pub(crate) static CHUNK: Chunk = chunk!(account, by_path);

pub(crate) fn page() -> AnyView {
    CHUNK.show(Screen::Entrance)
}

fn by_path(_: Screen) -> AnyView {
    match use_location().pathname.read_untracked().as_str() {
        "/sign-in" => forms::SignInPage().into_any(),
        "/leaderboards" => BoardsPage().into_any(),
        "/profile/coins" => profile_page(Tab::Coins),
        "/profile/account" => profile_page(Tab::Account),
        _ => profile_page(Tab::Games),
    }
}

#[component]
fn BoardsPage() -> impl IntoView {
    view! {
        <Title text=text!("account.boards.title") />
        <div class="page narrow">
            <h1>{text!("account.boards.title")}</h1>
            {server_list(List::Boards)}
        </div>
    }
}

/// A link that is one of a row of choices.
fn tab(label: &'static str, href: String, chosen: bool) -> AnyView {
    // The router sets `aria-current` on every link to the current path, whatever its query. That
    // cannot tell these tabs apart, so hidden text marks the chosen one.
    let state = chosen.then(|| view! { <span class="unseen">{text!("account.tab_suffix")}</span> });
    view! { <a class=if chosen { "chosen" } else { "" } href=href>{label} {state}</a> }.into_any()
}
