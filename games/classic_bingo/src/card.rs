//! Draws cards and patterns.

use leptos::prelude::*;
use parlour_rules::classic_bingo::{Balls, Card, Grid, Pattern, Verdict};
use parlour_ui::text;

use crate::{faces::Faces, words};

/// What the stylesheets call a size of card.
pub(crate) fn size_name(balls: Balls) -> String {
    if balls.are_items() {
        format!("items size-{}", balls.rows())
    } else {
        balls.count().to_string()
    }
}

/// A card's squares. `square` draws one that has a number, from its place and that number.
pub(crate) fn grid(grid: &Grid, square: impl Fn(usize, u8) -> AnyView) -> AnyView {
    let has_letters = grid.balls() == Balls::SEVENTY_FIVE;
    let letter = |(column, letter): (usize, char)| {
        view! { <span class=format!("letter tens-{column}") aria-hidden="true">{letter}</span> }
    };
    let letters = words::letters().enumerate().filter(|_| has_letters).map(letter).collect_view();
    let squares = grid.squares().iter().enumerate().map(|(at, number)| match number {
        Some(number) => square(at, *number),
        None if grid.balls().has_free_centre() => {
            view! { <span class="free">"★"</span> }.into_any()
        }
        None => view! { <span class="blank"></span> }.into_any(),
    });
    let class = format!("night-grid balls-{}", size_name(grid.balls()));
    view! { <div class=class>{letters} {squares.collect_view()}</div> }.into_any()
}

/// A card that has been checked, with its winning squares or the ones that it lacks.
pub(crate) fn judged(
    card: &Card,
    faces: &Faces,
    verdict: Verdict,
    caption: impl IntoView + 'static,
) -> AnyView {
    let square = |at: usize, number: u8| {
        let (class, state) = if verdict.missing.contains(at) {
            ("missing", text!("classic_bingo.card.missing"))
        } else if verdict.is_win() && verdict.closest.contains(at) {
            ("marked winning", text!("classic_bingo.card.winning"))
        } else if verdict.called.contains(at) {
            ("marked", text!("classic_bingo.card.called"))
        } else {
            ("", "")
        };
        view! { <span class=class>{faces.face(number)} <span class="unseen">{state}</span></span> }
            .into_any()
    };
    view! {
        <figure class="night-card">
            {grid(&card.rows, square)}
            <figcaption>{caption} <span class="serial">{card.serial.to_string()}</span></figcaption>
        </figure>
    }
    .into_any()
}

/// A small picture of one way to complete a pattern.
pub(crate) fn pattern(pattern: Pattern, balls: Balls) -> AnyView {
    let shape = pattern.shapes(balls).first().copied().unwrap_or_default();
    let dots =
        (0..balls.rows() * balls.columns()).map(|at| view! { <i class:on=shape.contains(at)></i> });
    let class = format!("night-pattern balls-{}", size_name(balls));
    view! { <span class=class aria-hidden="true">{dots.collect_view()}</span> }.into_any()
}
