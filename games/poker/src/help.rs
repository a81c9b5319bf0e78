use leptos::prelude::*;

use super::cards;

const STEPS: [(&str, &str); 4] = [
    (
        "Make the best five cards.",
        " Use your own two and the five on the board, which come three, one and one.",
    ),
    (
        "Bet before each.",
        " In turn, fold, match the bet or raise it, up to all your chips. \
         Two blinds start the pot.",
    ),
    (
        "Win the pot",
        " with the best hand, or when everyone else folds. All-in, you win only what you matched.",
    ),
    (
        "Mind the clock.",
        " If it runs out you check or fold. Leave at any time, and your chips go to your wallet.",
    ),
];

const HANDS: [(&str, &str); 9] = [
    ("Straight flush", "9h 8h 7h 6h 5h"),
    ("Four of a kind", "Qc Qd Qh Qs 4d"),
    ("Full house", "Tc Td Ts 6h 6s"),
    ("Flush", "Ad Jd 8d 5d 2d"),
    ("Straight", "8c 7d 6s 5h 4s"),
    ("Three of a kind", "7c 7h 7s Kd 2c"),
    ("Two pair", "Jh Js 4c 4d Ac"),
    ("Pair", "Kc Kh 9s 6d 3c"),
    ("High card", "As Qd 9c 5h 3s"),
];

pub(super) fn rules() -> AnyView {
    let step = |(lead, rest)| view! { <li><b>{lead}</b> {rest}</li> };
    let hand = |(name, example): (&'static str, &str)| {
        let example = example.split(' ').map(|code| cards::card(code.parse().ok(), ""));
        view! {
            <li>
                {name} <span class="card-row" aria-hidden="true">{example.collect_view()}</span>
            </li>
        }
    };
    view! {
        <ol>{Vec::from(STEPS.map(step))}</ol>
        <details>
            <summary>"The hands, from best to worst"</summary>
            <ol class="hand-ranks">{Vec::from(HANDS.map(hand))}</ol>
        </details>
        <p class="small soft">
            "On a keyboard: F folds, C checks or calls, 1 to 5 choose a size, R bets or raises, \
             and N asks for the next hand."
        </p>
    }
    .into_any()
}
