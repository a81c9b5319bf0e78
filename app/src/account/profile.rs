use leptos::prelude::*;
use leptos_meta::Title;
use parlour_ui::{
    session::{Visitor, use_session},
    widgets::{Amount, Avatar},
};

use super::{List, forms, listing, tab};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tab {
    Games,
    Coins,
    Account,
}

pub(crate) fn profile_page(shown: Tab) -> AnyView {
    let session = use_session();
    let (title, body) = match shown {
        Tab::Games => ("Your games", listing(List::Games)),
        Tab::Coins => ("Your coins", listing(List::Coins)),
        Tab::Account => ("Your account", session.show(forms::account)),
    };
    view! {
        <Title text=title />
        <div class="page narrow">
            {session.show(move |visitor| head(visitor, shown))}
            {body}
        </div>
    }
    .into_any()
}

fn head(visitor: Visitor, shown: Tab) -> AnyView {
    let Some(player) = visitor.player else {
        return view! {
            <section class="panel">
                <h1>"Your profile"</h1>
                <p>"Your games and your coins appear here once you have played."</p>
                <a class="button gold" href="/">"Find a game"</a>
                <a class="button" href="/sign-in">"Sign in"</a>
            </section>
        }
        .into_any();
    };
    let tabs = [
        tab("Games", "/profile".into(), shown == Tab::Games),
        tab("Coins", "/profile/coins".into(), shown == Tab::Coins),
        tab("Account", "/profile/account".into(), shown == Tab::Account),
    ];
    let nudge = (player.login.is_none() && !visitor.outside && shown != Tab::Account).then(|| {
        view! {
            <p class="small soft">
                "You are a guest in this browser. "
                <a href="/profile/account">"Add a password"</a>
                " to keep your coins."
            </p>
        }
    });
    view! {
        <section class="panel stage profile-head">
            <Avatar name=player.name.clone() />
            <h1><bdi>{player.name.to_string()}</bdi></h1>
            <Amount coins=player.balance />
            {nudge}
        </section>
        <nav class="tabs" aria-label="Profile">{Vec::from(tabs)}</nav>
    }
    .into_any()
}
