//! Who won and with which line, and what became of the viewer's own card.

use leptos::prelude::*;
use parlour_rules::{
    PlayerId,
    bingo::{Ending, Pattern, Record, SeatRecord, Standing},
};
use parlour_ui::{
    browser::sound::{self, Sound},
    plural, text,
    widgets::{Amount, Confetti},
};

use crate::{ball::ball, marks::Marks, table::Table, words};

/// The line to show as the winning one. A record names the first line that had been called, but
/// the winner may have marked another, and that is the one they claimed with.
pub(crate) fn winning_line(
    record: &Record,
    you: Option<&PlayerId>,
    marks: Marks,
) -> Option<Pattern> {
    let (winner, recorded) = record.winner()?;
    let Some(grid) = winner.grid.filter(|_| Some(&winner.player) == you) else {
        return Some(recorded);
    };
    let was_called = |cell: usize| record.calls.contains(&grid.cells()[cell]);
    marks.lines().find(|line| line.cells().into_iter().all(was_called)).or(Some(recorded))
}

/// The headline, and a sentence under it.
fn summary(record: &Record, you: Option<&PlayerId>, line: Option<Pattern>) -> (String, String) {
    if let Some(((winner, _), line)) = record.winner().zip(line) {
        let heading = match (Some(&winner.player) == you, winner.bot) {
            (true, _) => text!("bingo.outcome.you_won").to_owned(),
            (false, true) => text!("bingo.outcome.bot_won", name = winner.name),
            (false, false) => text!("bingo.outcome.player_won", name = winner.name),
        };
        let (line, call) = (words::line(line), record.calls.len());
        return (heading, text!("bingo.outcome.won_with", line = line, call = call));
    }
    let (heading, detail) = match (record.ending, record.stake > 0) {
        (Ending::CalledOff, true) => {
            (text!("bingo.outcome.called_off"), text!("bingo.outcome.called_off_staked"))
        }
        (Ending::CalledOff, false) => {
            (text!("bingo.outcome.called_off"), text!("bingo.outcome.called_off_free"))
        }
        (Ending::Deserted, true) => {
            (text!("bingo.outcome.nobody_won"), text!("bingo.outcome.deserted_staked"))
        }
        (Ending::Deserted, false) => {
            (text!("bingo.outcome.nobody_won"), text!("bingo.outcome.deserted_free"))
        }
        (_, true) => (text!("bingo.outcome.nobody_won"), text!("bingo.outcome.unclaimed_staked")),
        (_, false) => (text!("bingo.outcome.nobody_won"), text!("bingo.outcome.unclaimed_free")),
    };
    (heading.to_owned(), detail.to_owned())
}

/// A sentence about the viewer's own card.
fn own_card_remark(record: &Record, you: &PlayerId, line: Option<Pattern>) -> Option<String> {
    let number = record.seats.iter().position(|seat| seat.player == *you)?;
    let SeatRecord { grid, standing, .. } = record.seats[number];
    let claim = record.claims.iter().find(|claim| claim.seat == number);
    let called = claim.map_or(Some(&record.calls[..]), |claim| record.calls.get(..claim.calls))?;
    match (standing, claim.is_some(), grid?.judge(called)) {
        (_, true, Ok(recorded)) => (Some(recorded) != line)
            .then(|| text!("bingo.own_card.other_line", line = words::line(recorded))),
        (_, true, Err(missing)) => {
            let numbers = words::numbers(&missing);
            Some(plural!("bingo.own_card.false_claim", count = missing.len(), numbers = numbers))
        }
        _ if record.ending == Ending::CalledOff => None,
        (Standing::Playing, _, Ok(line)) => {
            Some(text!("bingo.own_card.unclaimed", line = words::line(line)))
        }
        (Standing::Playing, _, Err(missing)) => {
            let numbers = words::numbers(&missing);
            Some(plural!("bingo.own_card.needed", count = missing.len(), numbers = numbers))
        }
        _ => None,
    }
}

/// Speaks the outcome, with a sound, and with confetti for the winner and the TV. An archived game
/// has none of these.
pub(crate) fn announce_outcome(table: Table, record: &Record, you: Option<&PlayerId>) -> AnyView {
    let (heading, detail) = summary(record, you, winning_line(record, you, table.marks));
    let cheer = record.winner().is_some_and(|(seat, _)| table.room.tv || Some(&seat.player) == you);
    Effect::new(move || {
        table.notices.announce(text!("bingo.outcome.spoken", heading = heading, detail = detail));
        sound::play(if cheer { Sound::Win } else { Sound::Wrong });
        sound::say(&heading);
    });
    cheer.then(Confetti).into_any()
}

pub(crate) fn outcome(record: &Record, you: Option<&PlayerId>, line: Option<Pattern>) -> AnyView {
    let (heading, detail) = summary(record, you, line);
    let winner = record.winner().map(|(seat, _)| seat);
    let balls = winner
        .and_then(|seat| seat.grid)
        .zip(line)
        .map(|(grid, line)| Vec::from(line.cells().map(|cell| ball(grid.cells()[cell]))));
    let prize = winner.map(|seat| seat.paid).filter(|paid| *paid > 0);
    let remark = you.and_then(|you| own_card_remark(record, you, line));
    view! {
        <section class="panel stage outcome">
            {balls.map(|balls| view! { <p class="winning-balls">{balls}</p> })}
            <h2>{heading}</h2>
            {prize.map(|coins| view! { <p class="prize"><Amount coins /></p> })}
            <p>{detail}</p>
            {remark.map(|remark| view! { <p class="soft">{remark}</p> })}
        </section>
    }
    .into_any()
}
