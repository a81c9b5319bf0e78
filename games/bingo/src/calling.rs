//! The game itself: the balls, the card to mark, and the button to claim.

use leptos::prelude::*;
use parlour_rules::bingo::{Ball, Grid};
use parlour_ui::{
    browser::{
        self,
        sound::{self, Sound},
    },
    plural, text,
    widgets::aria,
};
use wasm_bindgen::JsCast;
use web_sys::KeyboardEvent;

use crate::{
    arranger::step_focus,
    ball::static_card,
    caller::{Caller, Rivals},
    claim::ClaimButton,
    table::Table,
    words,
};

#[component]
pub(crate) fn Calling(table: Table) -> impl IntoView {
    let grid = Memo::new(move |_| table.seat.read().as_ref()?.grid);
    let missing = table.part(|view| view.missing_numbers.clone());
    let hand = move || match (grid.get(), missing.get()) {
        (Some(grid), None) => view! { <Card table grid /> }.into_any(),
        (Some(grid), Some(missing)) => view! { <Kicked table grid missing /> }.into_any(),
        (None, _) => view! {
            <p class="panel centred">{text!("bingo.calling.watching")}</p>
        }
        .into_any(),
    };
    // A long set-up page may have been scrolled, and the first ball must not be missed.
    Effect::new(browser::scroll_to_top);
    view! {
        <div class="page bingo-calling">
            <Caller table />
            <div class="hand">{hand}</div>
            <Rivals table />
        </div>
    }
}

#[component]
fn Card(table: Table, grid: Grid) -> impl IntoView {
    let marks = table.marks;
    let toggle = move |cell: usize| {
        marks.toggle(cell);
        sound::play(Sound::Tap);
    };
    browser::listen("keydown", move |event| {
        let event: KeyboardEvent = event.unchecked_into();
        if browser::is_shortcut(&event)
            && let [digit @ b'1'..=b'9'] = event.key().as_bytes()
        {
            toggle(usize::from(digit - b'1'));
        }
    });

    let cell = move |(cell, ball): (usize, Ball)| {
        let lined = move || marks.lines().any(|line| line.cells().contains(&cell));
        view! {
            <button
                class="cell"
                class:marked=move || marks.has(cell)
                class:lined=lined
                data-cell=cell
                aria-pressed=move || aria(marks.has(cell))
                on:click=move |_| toggle(cell)
                on:keydown=move |event| step_focus(&event, cell)
            >
                {ball.to_string()}
            </button>
        }
    };
    view! {
        <div class="bingo-card" role="group" aria-label=text!("bingo.card.yours")>
            {grid.cells().into_iter().enumerate().map(cell).collect_view()}
        </div>
        <ClaimButton table />
    }
}

#[component]
fn Kicked(table: Table, grid: Grid, missing: Vec<Ball>) -> impl IntoView {
    let needed =
        plural!("bingo.kicked.needed", count = missing.len(), numbers = words::numbers(&missing));
    let spoken = text!("bingo.kicked.spoken", needed = needed);
    Effect::new(move || {
        sound::play(Sound::Wrong);
        table.notices.announce(spoken.clone());
    });
    view! {
        <section class="panel kicked">
            <h2>{text!("bingo.kicked.heading")}</h2>
            <p>{text!("bingo.kicked.advice", needed = needed)}</p>
            {static_card(grid, &[], None)}
            <a class="button" href="/">{text!("bingo.back_to_hall")}</a>
        </section>
    }
}
