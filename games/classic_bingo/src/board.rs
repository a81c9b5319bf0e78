//! Draws the balls, and the board of all that have been called.

use leptos::prelude::*;
use parlour_rules::classic_bingo::Balls;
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

pub(crate) fn board(night: Night) -> AnyView {
    let balls = night.settings.read_untracked().balls;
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
            <h2>{text!("classic_bingo.board.title")}</h2>
            {board(night)}
        </section>
    }
    .into_any()
}
