//! Draws a ball, and a card that cannot be marked.

use leptos::prelude::*;
use parlour_rules::bingo::{Ball, Grid, Pattern};
use parlour_ui::text;

/// The CSS class for a ball's colour: one for 1 to 10, another for 11 to 20, and so on.
pub(crate) fn tint(ball: Ball) -> String {
    format!("tens-{}", (ball.number() - 1) / 10)
}

pub(crate) fn ball(ball: Ball) -> AnyView {
    view! { <span class=format!("ball {}", tint(ball))>{ball.to_string()}</span> }.into_any()
}

/// A read-only card, with the called numbers marked and a winning line highlighted.
pub(crate) fn static_card(grid: Grid, called: &[Ball], line: Option<Pattern>) -> AnyView {
    let cell = |(at, ball): (usize, Ball)| {
        let won = line.is_some_and(|line| line.cells().contains(&at));
        let (class, state) = match (won, called.contains(&ball)) {
            (true, _) => ("cell marked lined", format!(" {}", text!("bingo.card.winning"))),
            (false, true) => ("cell marked", format!(" {}", text!("bingo.card.called"))),
            (false, false) => ("cell", String::new()),
        };
        view! { <li class=class>{ball.to_string()} <span class="unseen">{state}</span></li> }
    };
    view! {
        <ol class="bingo-card">{grid.cells().into_iter().enumerate().map(cell).collect_view()}</ol>
    }
    .into_any()
}
