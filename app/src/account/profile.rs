use leptos::prelude::*;
use leptos_meta::Title;
use parlour_ui::{
    rich,
    session::{Visitor, use_session},
    text,
    widgets::{Amount, Avatar},
};

use super::{List, forms, server_list, tab};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tab {
    Games,
    Coins,
    Account,
}

pub(crate) fn profile_page(shown: Tab) -> AnyView {
    let session = use_session();
    let (title, body) = match shown {
        Tab::Games => (text!("account.profile.games_title"), server_list(List::Games)),
        Tab::Coins => (text!("account.profile.coins_title"), server_list(List::Coins)),
        Tab::Account => (text!("account.profile.account_title"), session.show(forms::account)),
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
                <h1>{text!("account.profile.title")}</h1>
                <p>{text!("account.profile.empty")}</p>
                <a class="button gold" href="/">{text!("account.profile.find_game")}</a>
                <a class="button" href="/sign-in">{text!("account.profile.sign_in")}</a>
            </section>
        }
        .into_any();
    };
    let tabs = [
        tab(text!("account.profile.games_tab"), "/profile".into(), shown == Tab::Games),
        tab(text!("account.profile.coins_tab"), "/profile/coins".into(), shown == Tab::Coins),
        tab(text!("account.profile.account_tab"), "/profile/account".into(), shown == Tab::Account),
    ];
    let guest_hint =
        (player.login.is_none() && !visitor.outside && shown != Tab::Account).then(|| {
            let link =
                view! { <a href="/profile/account">{text!("account.profile.guest_link")}</a> };
            view! { <p class="small soft">{rich!("account.profile.guest", link = link)}</p> }
        });
    view! {
        <section class="panel stage profile-head">
            <Avatar name=player.name.clone() />
            <h1><bdi>{player.name.to_string()}</bdi></h1>
            <Amount coins=player.balance />
            {guest_hint}
        </section>
        <a class="button compact" href="/sets">{text!("sets.list.title")}</a>
        <nav class="tabs" aria-label=text!("account.profile.tabs")>{Vec::from(tabs)}</nav>
    }
    .into_any()
}
