use leptos::prelude::*;
use parlour_rules::bingo::{Ball, Grid, Pattern};

/// The class that gives a number the colour of its ten.
pub(super) fn tint(ball: Ball) -> String {
    format!("tens-{}", (ball.number() - 1) / 10)
}

pub(super) fn ball(ball: Ball) -> AnyView {
    view! { <span class=format!("ball {}", tint(ball))>{ball.to_string()}</span> }.into_any()
}

/// "the number 4", or "the numbers 4, 8 and 15".
pub(super) fn list(balls: &[Ball]) -> String {
    let mut words: Vec<String> = balls.iter().map(Ball::to_string).collect();
    let last = words.pop().unwrap_or_default();
    match words.join(", ").as_str() {
        "" => format!("the number {last}"),
        others => format!("the numbers {others} and {last}"),
    }
}

/// A card to look at, with the called numbers daubed and a winning line lit.
pub(super) fn still_card(grid: Grid, called: &[Ball], line: Option<Pattern>) -> AnyView {
    let cell = |(at, ball): (usize, Ball)| {
        let won = line.is_some_and(|line| line.cells().contains(&at));
        let (class, state) = match (won, called.contains(&ball)) {
            (true, _) => ("cell marked lined", " winning"),
            (false, true) => ("cell marked", " called"),
            (false, false) => ("cell", ""),
        };
        view! { <li class=class>{ball.to_string()} <span class="unseen">{state}</span></li> }
    };
    view! {
        <ol class="bingo-card">{grid.cells().into_iter().enumerate().map(cell).collect_view()}</ol>
    }
    .into_any()
}
