//! The forms for printing cards.

use leptos::prelude::*;
use parlour_rules::classic_bingo::{DeckName, LAST_PAPER_CARD};
use parlour_ui::{text, widgets::choices};

use crate::{entrance::ball_choices, picked::Picked};

pub(crate) const PRINT_PATH: &str = "/classic_bingo/print";
/// A card's QR code holds the hall's address, this, and the serial.
pub(crate) const SCAN_PATH: &str = "/classic_bingo/card/";
pub(crate) const MAX_PRINTED: usize = 600;

/// For printing days ahead, without a room.
pub(crate) fn print_form(picked: Option<Picked>) -> AnyView {
    let numbers = || {
        view! {
            <label class="field">
                {text!("classic_bingo.paper.deck")}
                <input name="deck" value=DeckName::default().to_string() maxlength=DeckName::MAX_CHARS required />
            </label>
            {ball_choices()}
        }
        .into_any()
    };
    view! {
        <form class="panel" action=PRINT_PATH target="_blank">
            <h2>{text!("classic_bingo.print.heading")}</h2>
            <p class="soft">{text!("classic_bingo.print.intro")}</p>
            {picked.map_or_else(numbers, |picked| picked.hidden_fields(str::to_owned))}
            {layout_fields(picked.is_some())}
        </form>
    }
    .into_any()
}

pub(crate) fn layout_fields(has_items: bool) -> AnyView {
    let sizes = [("1", text!("classic_bingo.print.one_large")), ("2", "2"), ("4", "4"), ("6", "6")];
    view! {
        <div class="night-pair">
            <label class="field">
                {text!("classic_bingo.print.first")}
                <input name="first" type="number" value="1" min="1" max=LAST_PAPER_CARD required />
            </label>
            <label class="field">
                {text!("classic_bingo.print.count")}
                <input name="count" type="number" value="24" min="1" max=MAX_PRINTED required />
            </label>
        </div>
        {choices(text!("classic_bingo.print.per_page"), "per_page", &sizes, if has_items { "4" } else { "6" })}
        <button class="button">{text!("classic_bingo.print.show")}</button>
    }
    .into_any()
}
