//! The ways into a game of bingo, as the hall shows them.

use leptos::{prelude::*, server_fn::ServerFn};
use parlour_rules::{Coins, bingo::TIERS, format_coins};

use super::{
    doors::{HostBingo, JoinTier, PlayNow},
    help::{self, FALSE_CLAIM},
};
use crate::ui::{Amount, Form, NameField, choices};

#[component]
pub(crate) fn Hero() -> impl IntoView {
    let letter = |(at, letter): (usize, char)| {
        view! {
            <span class=format!("ball tens-{at}")>{letter}</span>
        }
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
            </Form>
            <p class="small soft">
                {format!("Against bots, for {} play coins. {FALSE_CLAIM}", format_coins(TIERS[0]))}
            </p>
        </section>
    }
}

#[component]
pub(crate) fn Tiers() -> impl IntoView {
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
pub(crate) fn HostForm() -> impl IntoView {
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
pub(crate) fn HowToPlay() -> impl IntoView {
    view! { <section class="panel prose"><h2>"How to play bingo"</h2> {help::rules()}</section> }
}

/// Another game like the last: in the same tier, or else against bots.
#[component]
pub(super) fn PlayAgain(tier: Option<Coins>) -> impl IntoView {
    view! {
        <Form action=if tier.is_some() { JoinTier::PATH } else { PlayNow::PATH }>
            {tier.map(|stake| view! { <input type="hidden" name="stake" value=stake /> })}
            <button class="button primary big">"Play again"</button>
        </Form>
    }
}
