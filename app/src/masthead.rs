use leptos::prelude::*;
use parlour_ui::{
    session::{Visitor, use_session},
    text,
    widgets::{Amount, Avatar, Icon, ThemeButton},
};

/// The bar above every page but a live room's.
#[component]
pub(crate) fn Masthead() -> impl IntoView {
    let profile_link = use_session().show(profile_link);
    view! {
        <header class="masthead">
            <a class="wordmark" href="/" aria-label="Parlour">
                <span class="ball">"P"</span>
                "arlour"
            </a>
            {profile_link}
            <a class="icon-button" href="/leaderboards" aria-label=text!("shell.leaderboards")>{Icon::Trophy.view()}</a>
            <ThemeButton />
        </header>
    }
}

/// A link to the profile that shows the player's balance, or else a link to sign in.
fn profile_link(visitor: Visitor) -> AnyView {
    match visitor.player {
        Some(player) => view! {
            <a class="purse" href="/profile">
                <span class="unseen">{text!("shell.profile_prefix")}</span>
                <Amount coins=player.balance />
                <Avatar name=player.name />
            </a>
        }
        .into_any(),
        None => {
            view! { <a class="sign-in" href="/sign-in">{text!("shell.sign_in")}</a> }.into_any()
        }
    }
}
