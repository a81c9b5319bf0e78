//! Draws the balls, and the board of all that have been called.

use leptos::prelude::*;
use parlour_rules::classic_bingo::{Balls, Style};
use parlour_ui::text;

use crate::{night::Night, words};

/// The class that colours a number: by its letter with 75 balls, and otherwise by its row on the board.
fn tint(number: u8, balls: Balls) -> String {
    let row_length = if balls == Balls::SEVENTY_FIVE { 15 } else { 10 };
    format!("tens-{}", number.saturating_sub(1) / row_length % 5)
}

pub(crate) fn ball(number: u8, balls: Balls) -> AnyView {
    let letter = words::letter(number, balls).map(|letter| view! { <small>{letter}</small> });
    view! { <span class=format!("ball {}", tint(number, balls))><span>{letter} {number}</span></span> }.into_any()
}

/// Every item in alphabetical order, with those that have been called lit.
fn item_board(night: Night, balls: Balls) -> AnyView {
    let faces = night.faces.read_value();
    let mut numbers = Vec::from_iter(balls.numbers());
    numbers.sort_by_cached_key(|number| faces.name(*number).to_lowercase());
    let square = |number: u8| {
        let is_called = move || night.called.read().contains(&number);
        view! {
            <li
                class:called=is_called
                class:latest=move || night.called.read().last() == Some(&number)
                aria-hidden=move || (!is_called()).then_some("true")
            >
                {faces.face(number)}
            </li>
        }
    };
    // On a TV the board is about as wide as it is high, and words want wide squares.
    let across = if faces.style() == Some(Style::Pictures) {
        numbers.len() * 5 / 4 + 2
    } else {
        numbers.len() * 2 / 3
    }
    .isqrt();
    let shape = format!("--across:{across};--down:{}", numbers.len().div_ceil(across));
    view! {
        <div class="night-board">
            <ul class="night-items" style=shape aria-label=title(night)>{numbers.into_iter().map(square).collect_view()}</ul>
        </div>
    }
    .into_any()
}

pub(crate) fn title(night: Night) -> &'static str {
    match night.faces.read_value().items {
        Some(_) => text!("classic_bingo.board.items"),
        None => text!("classic_bingo.board.title"),
    }
}

pub(crate) fn credits(night: Night) -> Option<AnyView> {
    let credits = night.faces.read_value().credits()?;
    Some(view! { <details><summary>{text!("classic_bingo.items.credits")}</summary> {credits}</details> }.into_any())
}

pub(crate) fn board(night: Night) -> AnyView {
    let balls = night.settings.read_untracked().balls;
    if balls.are_items() {
        return item_board(night, balls);
    }
    let square = |number: u8| {
        let is_called = move || night.called.read().contains(&number);
        let letter = words::letter(number, balls).filter(|_| number % 15 == 1);
        view! {
            {letter.map(|letter| view! { <li class=format!("letter {}", tint(number, balls)) aria-hidden="true">{letter}</li> })}
            <li
                class=tint(number, balls)
                class:called=is_called
                class:latest=move || night.called.read().last() == Some(&number)
                aria-hidden=move || (!is_called()).then_some("true")
            >
                {number}
            </li>
        }
    };
    view! {
        <div class="night-board">
            <ul class=format!("balls-{}", balls.count()) aria-label=text!("classic_bingo.board.title")>
                {(1..=balls.count()).map(square).collect_view()}
            </ul>
        </div>
    }
    .into_any()
}

pub(crate) fn panel(night: Night) -> AnyView {
    view! {
        <section class="panel">
            <h2>{title(night)}</h2>
            {board(night)}
            {credits(night)}
        </section>
    }
    .into_any()
}
