//! Shows the prizes, and the cards that won them.

use leptos::prelude::*;
use parlour_rules::{
    Coins,
    classic_bingo::{Balls, Judge, Prize, Settings, Win, Winner},
};
use parlour_ui::{plural, text, widgets::Amount};

use crate::{card, faces::Faces, night::Night, words};

fn coins(coins: Coins) -> impl IntoView {
    (coins > 0).then(|| view! { <Amount coins /> })
}

fn describe(prize: &Prize, balls: Balls, worth: impl IntoView + 'static) -> AnyView {
    view! {
        <p class="night-prize">
            {card::pattern(prize.pattern, balls)}
            <span>
                <b>{words::pattern(prize.pattern)}</b>
                {prize.name.clone().map(|name| view! { <bdi>{name}</bdi> })}
            </span>
            {worth}
        </p>
    }
    .into_any()
}

/// One prize of a live game, with what it is worth now.
pub(crate) fn line(night: Night, number: usize) -> Option<AnyView> {
    let settings = night.settings.read();
    let worth = Memo::new(move |_| night.room.view.read().public.worth.get(number).copied());
    Some(describe(settings.prizes.get(number)?, settings.balls, move || worth.get().map(coins)))
}

pub(crate) fn list(night: Night) -> AnyView {
    let lines = move || {
        let numbers = 0..night.settings.read().prizes.len();
        numbers.map(|number| view! { <li>{line(night, number)}</li> }).collect_view()
    };
    view! { <ol class="night-prizes" aria-label=text!("classic_bingo.prizes.heading")>{lines}</ol> }
        .into_any()
}

/// The cards that have won the open prize so far.
pub(crate) fn open_winners(night: Night) -> Option<AnyView> {
    Some(winning_cards(&night.open_win.get()?, &night.faces.read_value(), &night.called.read()))
}

/// The latest cards that won a prize, each checked again in this browser.
fn winning_cards(win: &Win, faces: &Faces, called: &[u8]) -> AnyView {
    let card = |Winner { name, card, coins: won, .. }: &Winner| {
        let called = called.get(..win.calls).unwrap_or(called);
        let verdict = Judge::new(win.prize, card.rows.balls(), called).verdict(&card.rows);
        let name = name.as_ref().map_or(text!("classic_bingo.card.paper"), |name| name.as_str());
        card::judged(card, faces, verdict, view! { <bdi>{name.to_owned()}</bdi> {coins(*won)} })
    };
    let more = win.count.saturating_sub(win.winners.len());
    view! {
        <div class="night-winners">{win.winners.iter().map(card).collect_view()}</div>
        {(more > 0).then(|| view! { <p class="soft centred">{plural!("classic_bingo.prizes.more", count = more)}</p> })}
    }
    .into_any()
}

/// Every prize of a finished game, with its winners.
pub(crate) fn results(settings: &Settings, faces: &Faces, wins: &[Win], called: &[u8]) -> AnyView {
    let result = |(number, prize): (usize, &Prize)| {
        let win = wins.get(number);
        let verdict = win.map_or(text!("classic_bingo.prizes.unwon").to_owned(), |win| {
            text!("classic_bingo.prizes.on_call", winners = words::winners(win), call = win.calls)
        });
        view! {
            <li class="panel">
                {describe(prize, settings.balls, ())}
                <p class="night-verdict">{verdict}</p>
                {win.map(|win| winning_cards(win, faces, called))}
            </li>
        }
    };
    let results = settings.prizes.iter().enumerate().map(result).collect_view();
    view! { <ol class="night-results" aria-label=text!("classic_bingo.prizes.heading")>{results}</ol> }.into_any()
}
