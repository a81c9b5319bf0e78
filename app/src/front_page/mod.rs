//! The front page.

mod server_fns;

use leptos::{prelude::*, server_fn::ServerFn};
use leptos_meta::{Meta, Title};
use parlour_rules::{Name, room::Access};
use parlour_service::room_path;
use parlour_ui::{
    hall, locale, plural, queues, rich,
    room::HostButton,
    session::{Visitor, use_session},
    text,
    widgets::{Amount, Avatar, Form, Icon, TopUpOffer},
};
use server_fns::{FindRoom, SetName};

use crate::games;

#[component]
pub(crate) fn FrontPage() -> impl IntoView {
    let session = use_session();
    let main_game = games::offered().find(|game| game.feature.is_some());
    let feature = main_game.inspect(|game| game.chunk.prefetch()).and_then(|game| game.feature);
    let tiles = games::offered().filter_map(|game| game.tile).map(|tile| tile()).collect_view();
    view! {
        <Title text=text!("front_page.title") />
        <Meta property="og:title" content=hall::name() />
        <Meta name="description" content=text!("front_page.pitch") />
        <Meta property="og:description" content=text!("front_page.pitch") />
        <div class="page hall">
            {session.show(reminders)}
            <TopUpOffer />
            {feature.map(|it| (it.top)())}
            <div class="hall-side">
                <section class="panel host-or-join">{host_a_night()} <JoinBox /></section>
                {queues::board(None)}
                <section class="panel" aria-label=text!("front_page.you.label")>{session.show(identity)}</section>
            </div>
            <div class="hall-side">
                {feature.map(|it| (it.side)())}
                <nav class="other-games" aria-label=text!("front_page.more_games")>{tiles}</nav>
            </div>
            {feature.map(|it| (it.bottom)())}
        </div>
    }
}

/// Links back to the rooms where the visitor has a seat, or to sign in if their session has ended.
fn reminders(visitor: Visitor) -> AnyView {
    let signed_out = visitor.was_signed_out.then(|| {
        view! {
            <a class="callout resume signed-out" href="/sign-in">
                {Icon::Warning.view()}
                <span>{text!("front_page.reminders.signed_out")}</span>
            </a>
        }
    });
    let seats = visitor.seats.into_iter().filter_map(|seat| {
        let mut which = match seat.access {
            Access::Private { code } => text!("front_page.reminders.private", code = code),
            Access::Matched { .. } => text!("front_page.reminders.public").to_owned(),
            Access::Solo => text!("front_page.reminders.solo").to_owned(),
        };
        if seat.coins > 0 {
            let coins = locale::number(seat.coins);
which = plural!("front_page.reminders.with_coins", count = seat.coins, room = which, coins = coins);
        }
        let game = (games::by_kind(&seat.game)?.title)();
Some(view! {
            <a class="callout resume" href=room_path(seat.room)>
                {Icon::Play.view()}
                <span>{text!("front_page.reminders.back", game = game)} " " <small>{which}</small></span>
            </a>
        })
    });
    view! { {signed_out} {seats.collect_view()} }.into_any()
}

fn host_a_night() -> Option<AnyView> {
    let party = games::offered().find(|game| game.kind == "party")?;
    let button = view! {
        <HostButton game=party.kind>
            {text!("front_page.host.button")} " " <small>{text!("front_page.host.pitch")}</small>
        </HostButton>
    };
    Some(button.into_any())
}

#[component]
fn JoinBox() -> impl IntoView {
    view! {
        <Form action=FindRoom::PATH class="stack join-box">
            <h2>{text!("front_page.join.heading")}</h2>
            <div class="inline-form">
                <input
                    class="input code-input"
                    name="code"
                    aria-label=text!("front_page.join.field")
                    placeholder=text!("front_page.join.field")
                    autocomplete="off"
                    autocapitalize="characters"
                    spellcheck="false"
                    required
                />
                <button class="button mint">{text!("front_page.join.button")}</button>
            </div>
        </Form>
    }
}

fn identity(visitor: Visitor) -> AnyView {
    let name = visitor.player.as_ref().map(|player| player.name.to_string());
    let greeting = match visitor.player {
        None if visitor.outside => {
            return view! {
                <h2>{text!("front_page.you.new")}</h2>
                <a class="button gold" href="/sign-in">{text!("front_page.you.sign_in")}</a>
            }
            .into_any();
        }
        None => {
            let coins = view! { <Amount coins=visitor.starting_coins /> };
            view! {
                <h2>{text!("front_page.you.new")}</h2>
                <p class="soft">{rich!("front_page.you.no_sign_up", coins = coins)}</p>
            }
            .into_any()
        }
        Some(player) => {
            let name = view! { <bdi>{player.name.to_string()}</bdi> };
            view! {
                <div class="greeting">
                    <Avatar name=player.name />
                    <h2>{rich!("front_page.you.hello", name = name)}</h2>
                </div>
            }
            .into_any()
        }
    };
    view! {
        {greeting}
        <Form action=SetName::PATH class="inline-form">
            <label class="field">
                {text!("front_page.you.name")}
                <input
                    name="name"
                    value=name
                    maxlength=Name::MAX_CHARS
                    autocomplete="nickname"
                    required
                />
            </label>
            <button class="button">{text!("front_page.you.save")}</button>
        </Form>
    }
    .into_any()
}
