//! A returning player's pages: signing in, the profile and the leaderboards.

mod forms;
mod links;
#[cfg(feature = "ssr")]
pub(crate) mod lists;
mod profile;
mod server_fns;
mod server_list;

pub(crate) use forms::SignInPage;
use leptos::prelude::*;
use leptos_meta::Title;
pub(crate) use links::{claim_page, reset_page};
use parlour_ui::text;
pub(crate) use profile::{Tab, profile_page};
use server_list::{List, server_list};

#[component]
pub(crate) fn BoardsPage() -> impl IntoView {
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
