//! The front page.

mod doors;

use doors::{FindRoom, SetName};
use leptos::{prelude::*, server_fn::ServerFn};
use leptos_meta::{Meta, Title};
use parlour_rules::{Name, format_coins, room::Access};

use crate::{
    bingo::entrance::{Hero, HostForm, HowToPlay, Tiers},
    games, room,
    session::{Visitor, use_session},
    ui::{Amount, Avatar, Form, Icon, TopUpOffer},
};

const PITCH: &str = "Memory bingo, hold’em and a bird quiz, for play coins.";

#[component]
pub(crate) fn HallPage() -> impl IntoView {
    let session = use_session();
    if let Some(bingo) = games::by_kind("bingo") {
        bingo.part.expect();
    }
    view! {
        <Title text="Bingo, hold’em and a bird quiz" />
        <Meta property="og:title" content="Parlour" />
        <Meta name="description" content=PITCH />
        <Meta property="og:description" content=PITCH />
        <div class="page hall">
            {session.show(reminders)}
            <TopUpOffer />
            <Hero />
            <div class="hall-side">
                <JoinBox />
                <section class="panel" aria-label="You">{session.show(identity)}</section>
            </div>
            <div class="hall-side">
                <Tiers />
                <OtherGames />
            </div>
            <HostForm />
            <HowToPlay />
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
            <a class="callout resume" href=room::path(seat.room)>
                {Icon::Play.view()}
                <span>"Back to your game: " {games::by_kind(&seat.game)?.title} " " <small>{which}</small></span>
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

#[component]
fn OtherGames() -> impl IntoView {
    view! {
        <nav class="other-games" aria-label="More games">
            <a class="panel game-poker" href="/poker">
                <span class="game-art" aria-hidden="true"><i>"A♠"</i> <i>"K♥"</i></span>
                <h2>"Hold’em"</h2>
                <p class="small">"No-limit poker with friends or bots"</p>
            </a>
            <a class="panel game-quiz" href="/quiz">
                <svg class="game-art" viewBox="0 0 96 64" aria-hidden="true">
                    <path d="M44 52v9M54 52v9M30 61h40" fill="none"></path>
                    <path d="M72 17l12 4-11 5z" fill="#ffc83d"></path>
                    <path
                        d="M8 22l24 8c6-3 11-8 14-16 4-12 26-12 27 6 2 20-8 33-25 33-12 0-19-7-22-14z"
                        fill="#fffaf0"
                    >
                    </path>
                    <path d="M73 22c1 12-3 21-10 26-8-6-10-20-3-24z" fill="#ff8f70"></path>
                    <path d="M24 36c10-1 18-8 24-8 7 3 4 16-7 16-6 0-12-3-17-8z" fill="#c5a3ff">
                    </path>
                    <path d="M63 16v1" stroke-width="5"></path>
                </svg>
                <h2>"Bird quiz"</h2>
                <p class="small">"Name the bird, alone or in a race"</p>
            </a>
        </nav>
    }
}
