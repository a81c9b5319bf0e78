//! The host's forms for paper: which cards to print, and which are in play.

use leptos::prelude::*;
use parlour_rules::classic_bingo::{DeckName, LAST_PAPER_CARD};
use parlour_ui::{plural, text, widgets::choices};

use crate::{entrance::ball_choices, night::Night};

pub(crate) const PRINT_PATH: &str = "/classic_bingo/print";
/// A card's QR code holds the hall's address, this, and the serial.
pub(crate) const SCAN_PATH: &str = "/classic_bingo/card/";
pub(crate) const MAX_PRINTED: usize = 600;

/// For printing days ahead, without a room.
pub(crate) fn print_form() -> AnyView {
    view! {
        <form class="panel" action=PRINT_PATH target="_blank">
            <h2>{text!("classic_bingo.print.heading")}</h2>
            <p class="soft">{text!("classic_bingo.print.intro")}</p>
            <label class="field">
                {text!("classic_bingo.paper.deck")}
                <input name="deck" value=DeckName::default().to_string() maxlength=DeckName::MAX_CHARS required />
            </label>
            {ball_choices()}
            {layout_fields()}
        </form>
    }
    .into_any()
}

fn layout_fields() -> AnyView {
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
        {choices(text!("classic_bingo.print.per_page"), "per_page", &sizes, "6")}
        <button class="button">{text!("classic_bingo.print.show")}</button>
    }
    .into_any()
}

pub(crate) fn in_play(night: Night) -> AnyView {
    let deck = night.part(|view| view.public.settings.deck.to_string());
    let list = night.part(|view| view.public.settings.paper.to_string());
    let count = move || match night.settings.read().paper.count() {
        0 => text!("classic_bingo.paper.none").to_owned(),
        count => plural!("classic_bingo.paper.count", count = count),
    };
    view! {
        <section class="panel">
            <h2>{text!("classic_bingo.paper.heading")}</h2>
            <div class="night-pair">
                <label class="field">
                    {text!("classic_bingo.paper.deck")}
                    <input
                        value=deck
                        prop:value=deck
                        maxlength=DeckName::MAX_CHARS
                        on:change=move |event| night.adjust(|it| it.deck = Some(event_target_value(&event)))
                    />
                </label>
                <label class="field">
                    {text!("classic_bingo.paper.list")}
                    <input
                        value=list
                        prop:value=list
                        placeholder=text!("classic_bingo.paper.example")
                        on:change=move |event| night.adjust(|it| it.paper = Some(event_target_value(&event)))
                    />
                </label>
            </div>
            <p class="small soft" role="status">{count}</p>
            <details>
                <summary>{text!("classic_bingo.print.heading")}</summary>
                <form class="stack" action=PRINT_PATH target="_blank">
                    <input type="hidden" name="deck" value=deck />
                    <input type="hidden" name="balls" value=night.settings.read().balls.count() />
                    {layout_fields()}
                </form>
            </details>
        </section>
    }
    .into_any()
}
