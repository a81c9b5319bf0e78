//! How to play.

use leptos::prelude::*;
use parlour_ui::{rich, text};

use crate::cards;

fn steps() -> [AnyView; 4] {
    let bold = |lead: &'static str| view! { <b>{lead}</b> };
    [
        rich!("poker.help.cards", lead = bold(text!("poker.help.cards_lead"))),
        rich!("poker.help.bet", lead = bold(text!("poker.help.bet_lead"))),
        rich!("poker.help.win", lead = bold(text!("poker.help.win_lead"))),
        rich!("poker.help.clock", lead = bold(text!("poker.help.clock_lead"))),
    ]
}

/// Each kind of hand with an example, from best to worst.
fn hands() -> [(&'static str, &'static str); 9] {
    [
        (text!("poker.help.hand.straight_flush"), "9h 8h 7h 6h 5h"),
        (text!("poker.help.hand.four_of_a_kind"), "Qc Qd Qh Qs 4d"),
        (text!("poker.help.hand.full_house"), "Tc Td Ts 6h 6s"),
        (text!("poker.help.hand.flush"), "Ad Jd 8d 5d 2d"),
        (text!("poker.help.hand.straight"), "8c 7d 6s 5h 4s"),
        (text!("poker.help.hand.three_of_a_kind"), "7c 7h 7s Kd 2c"),
        (text!("poker.help.hand.two_pair"), "Jh Js 4c 4d Ac"),
        (text!("poker.help.hand.pair"), "Kc Kh 9s 6d 3c"),
        (text!("poker.help.hand.high_card"), "As Qd 9c 5h 3s"),
    ]
}

pub(crate) fn rules() -> AnyView {
    let step = |step: AnyView| view! { <li>{step}</li> };
    view! { <ol>{Vec::from(steps().map(step))}</ol> {hands_and_keys()} }.into_any()
}

/// The part that also holds in a tournament.
pub(crate) fn hands_and_keys() -> AnyView {
    let hand = |(name, example): (&'static str, &str)| {
        let example = example.split(' ').map(|code| cards::card(code.parse().ok(), ""));
        view! {
            <li>
                {name} <span class="card-row" aria-hidden="true">{example.collect_view()}</span>
            </li>
        }
    };
    view! {
        <details>
            <summary>{text!("poker.help.hands")}</summary>
            <ol class="hand-ranks">{Vec::from(hands().map(hand))}</ol>
        </details>
        <p class="small soft">{text!("poker.help.keyboard")}</p>
    }
    .into_any()
}
