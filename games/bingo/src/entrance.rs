//! The ways into a game of bingo, as the hall shows them.

use leptos::{prelude::*, server_fn::ServerFn};
use parlour_rules::{Coins, bingo::TIERS, format_coins};
use parlour_ui::{
    game::Feature,
    session::use_session,
    widgets::{Amount, Form, NameField, TopUpOffer, choices},
};

use super::{
    help::{self, FALSE_CLAIM},
    server_fns::{HostBingo, JoinTier, PlayNow},
};

pub(super) const FEATURE: Feature = Feature {
    top: || view! { <Hero /> }.into_any(),
    side: || view! { <Tiers /> }.into_any(),
    bottom: || view! { <HostForm /> <HowToPlay /> }.into_any(),
};

/// What a game against bots costs a player with this balance.
pub(super) fn instant_stake(balance: Coins) -> Coins {
    if balance >= TIERS[0] { TIERS[0] } else { 0 }
}

/// The price of a game against bots, for the inside of its form.
fn instant_price(sentence: fn(Coins) -> String) -> AnyView {
    use_session().show(move |visitor| {
        let balance = visitor.player.map_or(visitor.starting_coins, |player| player.balance);
        let stake = instant_stake(balance);
        view! {
            <p class="small soft centred">{sentence(stake)}</p>
            {(stake == 0).then(|| view! { <input type="hidden" name="free" value="yes" /> })}
        }
        .into_any()
    })
}

fn next_price(stake: Coins) -> String {
    match stake {
        0 => "The next game is free.".to_owned(),
        stake => format!("The next game costs {} play coins.", format_coins(stake)),
    }
}

#[component]
fn Hero() -> impl IntoView {
    let letter = |(at, letter): (usize, char)| {
        view! {
            <span class=format!("ball tens-{at}")>{letter}</span>
        }
    };
    let terms = |stake| match stake {
        0 => {
            format!("Against bots, and free until you have {} play coins.", format_coins(TIERS[0]))
        }
        _ => format!("Against bots, for {} play coins. {FALSE_CLAIM}", format_coins(stake)),
    };
    view! {
        <section class="panel stage hero">
            <h1 aria-label="Memory bingo">
                <span class="hero-word">"Memory"</span>
                <span class="hero-balls">
                    {"BINGO".chars().enumerate().map(letter).collect_view()}
                </span>
            </h1>
            <p class="hero-pitch">"Nine numbers. Two balls in sight. Don’t blink."</p>
            <Form action=PlayNow::PATH>
                <button class="button gold big">"Play now"</button>
                {instant_price(terms)}
            </Form>
        </section>
    }
}

#[component]
fn Tiers() -> impl IntoView {
    let ticket = |(stake, name): (Coins, &'static str)| {
        view! {
            <Form action=JoinTier::PATH>
                <input type="hidden" name="stake" value=stake />
                <button class="ticket">
                    <small>{name}</small>
                    " "
                    <Amount coins=stake />
                </button>
            </Form>
        }
    };
    view! {
        <section class="panel">
            <h2>"Play other people"</h2>
            <p class="soft">"Choose a stake. Up to ten play, and the winner takes the pot."</p>
            <div class="tickets">
                {TIERS.into_iter().zip(["Matinee", "Evening", "Gala"]).map(ticket).collect_view()}
            </div>
        </section>
    }
}

#[component]
fn HostForm() -> impl IntoView {
    let stakes = [("0", "Free"), ("500", "500"), ("3500", "3,500"), ("17500", "17,500")];
    let paces = [("5000", "Gentle"), ("", "Classic"), ("2000", "Brisk"), ("1200", "Frantic")];
    view! {
        <Form action=HostBingo::PATH class="panel">
            <h2>"Host your friends"</h2>
            <p class="soft">"A private bingo room with a code, a link and a view for the TV."</p>
            {choices("Stake", "stake", &stakes, "0")}
            {choices("Pace", "pace_ms", &paces, "")}
            <NameField />
            <button class="button primary">"Open a room"</button>
        </Form>
    }
}

#[component]
fn HowToPlay() -> impl IntoView {
    view! { <section class="panel prose"><h2>"How to play bingo"</h2> {help::rules()}</section> }
}

/// Another game like the last: in the same tier, or else against bots.
#[component]
pub(super) fn PlayAgain(tier: Option<Coins>) -> impl IntoView {
    let session = use_session();
    Effect::new(move || session.refresh());
    let terms = move || match tier {
        Some(stake) => view! {
            <p class="small soft centred">{next_price(stake)}</p>
            <input type="hidden" name="stake" value=stake />
        }
        .into_any(),
        None => instant_price(next_price),
    };
    view! {
        <Form action=if tier.is_some() { JoinTier::PATH } else { PlayNow::PATH }>
            <button class="button primary big" data-costly="">"Play again"</button>
            {terms()}
        </Form>
        <TopUpOffer />
    }
}
