//! Draws playing cards.

use leptos::prelude::*;
use parlour_rules::poker::{Card, Suit};
use parlour_ui::browser::{self, storage};

use crate::names;

/// A suit's sign as an SVG path, because fonts differ in these signs and some turn them into emoji.
fn pip(suit: Suit) -> &'static str {
    match suit {
        Suit::Clubs => {
            "M10 0a4.6 4.6 0 0 0-4 6.9A4.6 4.6 0 1 0 9 14l-2 6h6l-2-6\
             a4.6 4.6 0 1 0 3-7.1A4.6 4.6 0 0 0 10 0"
        }
        Suit::Diamonds => "M10 0l8 10-8 10-8-10z",
        Suit::Hearts => {
            "M10 19C3 13 .5 10 .5 6.3 .5 .5 8 0 10 5c2-5 9.5-4.5 9.5 1.3C19.5 10 17 13 10 19"
        }
        Suit::Spades => {
            "M10 0C4 6 1 8 1 11.5c0 4.5 6 5.5 8 2L7 20h6l-2-6.5c2 3.5 8 2.5 8-2C19 8 16 6 10 0"
        }
    }
}

/// A card, or the back of one. `class` is `best`, `spare` or empty.
pub(crate) fn card(card: Option<Card>, class: &str) -> AnyView {
    let Some(card) = card else {
        return view! { <span class="playing-card back"></span> }.into_any();
    };
    let face = match &card.code()[..1] {
        "T" => "10",
        face => face,
    };
    let class = format!("playing-card {} {class}", card.suit().name());
    view! {
        <span class=class role="img" aria-label=names::card(card)>
            <b>{face}</b>
            <svg viewBox="0 0 20 20">
                <path d=pip(card.suit())></path>
            </svg>
        </span>
    }
    .into_any()
}

/// A card on the table, lifted or dimmed if there are winning cards to point out.
pub(crate) fn on_table(one: Card, winning: &[Card]) -> AnyView {
    let class = match winning {
        [] => "",
        _ if winning.contains(&one) => "best",
        _ => "spare",
    };
    card(Some(one), class)
}

pub(crate) fn row(cards: &[Card]) -> AnyView {
    let cards = cards.iter().map(|one| card(Some(*one), "")).collect_view();
    view! { <span class="card-row">{cards}</span> }.into_any()
}

/// Applies the stored choice of a four-colour deck to the whole page, and returns its switch.
pub(crate) fn four_colours() -> RwSignal<bool> {
    let on = storage::switch("four-colours");
    Effect::new(move || browser::set_page_data("suits", if on.get() { "four" } else { "two" }));
    on
}
