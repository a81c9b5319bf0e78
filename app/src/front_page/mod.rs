//! The front page.

mod server_fns;

use leptos::{prelude::*, server_fn::ServerFn};
use leptos_meta::{Meta, Title};
use parlour_rules::{Name, format_coins, room::Access};
use parlour_service::room_path;
use parlour_ui::{
    session::{Visitor, use_session},
    widgets::{Amount, Avatar, Form, Icon, TopUpOffer},
};
use server_fns::{FindRoom, SetName};

use crate::games;

const PITCH: &str = "Memory bingo, hold’em and a bird quiz, for play coins.";

#[component]
pub(crate) fn FrontPage() -> impl IntoView {
    let session = use_session();
    let main_game = games::offered().find(|game| game.feature.is_some());
    let feature = main_game.inspect(|game| game.chunk.prefetch()).and_then(|game| game.feature);
    let tiles = games::offered().filter_map(|game| game.tile).map(|tile| tile()).collect_view();
    view! {
        <Title text="Bingo, hold’em and a bird quiz" />
        <Meta property="og:title" content="Parlour" />
        <Meta name="description" content=PITCH />
        <Meta property="og:description" content=PITCH />
        <div class="page hall">
            {session.show(reminders)}
            <TopUpOffer />
            {feature.map(|it| (it.top)())}
            <div class="hall-side">
                <JoinBox />
                <section class="panel" aria-label="You">{session.show(identity)}</section>
            </div>
            <div class="hall-side">
                {feature.map(|it| (it.side)())}
                <nav class="other-games" aria-label="More games">{tiles}</nav>
            </div>
            {feature.map(|it| (it.bottom)())}
        </div>
    }
}

fn reminders(visitor: Visitor) -> AnyView {
    let signed_out = visitor.was_signed_out.then(|| {
        view! {
            <a class="callout resume signed-out" href="/sign-in">
                {Icon::Warning.view()}
                <span>"You have been signed out. Sign in again."</span>
            </a>
        }
    });
    let seats = visitor.seats.into_iter().filter_map(|seat| {
        let mut which = match seat.access {
            Access::Private { code } => format!("Room {code}"),
            Access::Matched { .. } => "Public".to_owned(),
            Access::Solo => "On your own".to_owned(),
        };
        if seat.coins > 0 {
            which += &format!(", {} coins in play", format_coins(seat.coins));
        }
        Some(view! {
            <a class="callout resume" href=room_path(seat.room)>
                {Icon::Play.view()}
                <span>"Back to your game: " {(games::by_kind(&seat.game)?.title)()} " " <small>{which}</small></span>
            </a>
        })
    });
    view! { {signed_out} {seats.collect_view()} }.into_any()
}

#[component]
fn JoinBox() -> impl IntoView {
    view! {
        <Form action=FindRoom::PATH class="panel">
            <h2>"Got a code?"</h2>
            <div class="inline-form">
                <input
                    class="input code-input"
                    name="code"
                    aria-label="Room code or link"
                    placeholder="Room code or link"
                    autocomplete="off"
                    autocapitalize="characters"
                    spellcheck="false"
                    required
                />
                <button class="button mint">"Join"</button>
            </div>
        </Form>
    }
}

fn identity(visitor: Visitor) -> AnyView {
    let name = visitor.player.as_ref().map(|player| player.name.to_string());
    let greeting = match visitor.player {
        None if visitor.outside => {
            return view! {
                <h2>"New here?"</h2>
                <a class="button gold" href="/sign-in">"Sign in to play"</a>
            }
            .into_any();
        }
        None => view! {
            <h2>"New here?"</h2>
            <p class="soft">
                "There is no sign-up. Your first game comes with "
                <Amount coins=visitor.starting_coins />
                " to play with."
            </p>
        }
        .into_any(),
        Some(player) => view! {
            <div class="greeting">
                <Avatar name=player.name.clone() />
                <h2>"Hello, " <bdi>{player.name.to_string()}</bdi></h2>
            </div>
        }
        .into_any(),
    };
    view! {
        {greeting}
        <Form action=SetName::PATH class="inline-form">
            <label class="field">
                "What should we call you?"
                <input
                    name="name"
                    value=name
                    maxlength=Name::MAX_CHARS
                    autocomplete="nickname"
                    required
                />
            </label>
            <button class="button">"Save"</button>
        </Form>
    }
    .into_any()
}
