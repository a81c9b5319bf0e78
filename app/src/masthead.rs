use leptos::prelude::*;
use parlour_service::DEFAULT_HALL_NAME;
use parlour_ui::{
    hall,
    session::{Visitor, use_session},
    text,
    widgets::{Amount, Avatar, Icon, ThemeButton},
};

/// The bar above every page but a live room's.
#[component]
pub(crate) fn Masthead() -> impl IntoView {
    let profile_link = use_session().show(profile_link);
    let name = hall::name();
    // In Parlour's own wordmark the ball is the first letter.
    let (class, words) = match name == DEFAULT_HALL_NAME && hall::fact("logo").is_none() {
        true => ("wordmark", name[1..].to_owned()),
        false => ("wordmark named", name.clone()),
    };
    view! {
        <header class="masthead">
            <a class=class href="/" aria-label=name>{hall::mark()} <bdi>{words}</bdi></a>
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
