//! Who won and with which line, and what became of the viewer's own card.

use leptos::prelude::*;
use parlour_rules::{
    PlayerId,
    bingo::{Ending, Pattern, Record, SeatRecord, Standing},
};
use parlour_ui::{
    browser::sound::{self, Sound},
    widgets::{Amount, Confetti},
};

use super::{
    ball::{ball, list},
    marks::Marks,
    pages::Table,
};

/// The line to show as the winning one. A record names the first line that had been called, but
/// the winner may have marked another, and that is the one they claimed with.
pub(super) fn winning_line(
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
fn words(record: &Record, you: Option<&PlayerId>, line: Option<Pattern>) -> (String, String) {
    if let Some(((winner, _), line)) = record.winner().zip(line) {
        let heading = match (Some(&winner.player) == you, winner.bot) {
            (true, _) => "Bingo! You won".to_owned(),
            (false, true) => format!("{} (bot) won", winner.name),
            (false, false) => format!("{} won", winner.name),
        };
        return (heading, format!("With {line}, on ball {}.", record.calls.len()));
    }
    let (heading, detail) = match (record.ending, record.stake > 0) {
        (Ending::CalledOff, true) => ("Called off", "Every stake has gone back."),
        (Ending::CalledOff, false) => ("Called off", "The game was not played to its end."),
        (Ending::Deserted, true) => ("Nobody won", "Everyone is out. The house keeps the pot."),
        (Ending::Deserted, false) => ("Nobody won", "Everyone is out."),
        (_, true) => ("Nobody won", "All fifty balls went by unclaimed. The house keeps the pot."),
        (_, false) => ("Nobody won", "All fifty balls went by unclaimed."),
    };
    (heading.to_owned(), detail.to_owned())
}

/// A sentence about the viewer's own card.
fn aside(record: &Record, you: &PlayerId, line: Option<Pattern>) -> Option<String> {
    let number = record.seats.iter().position(|seat| seat.player == *you)?;
    let SeatRecord { grid, standing, .. } = record.seats[number];
    let claim = record.claims.iter().find(|claim| claim.seat == number);
    let called = claim.map_or(Some(&record.calls[..]), |claim| record.calls.get(..claim.calls))?;
    match (standing, claim.is_some(), grid?.judge(called)) {
        (_, true, Ok(recorded)) => (Some(recorded) != line)
            .then(|| format!("You also had {recorded}, which is the line in the record.")),
        (_, true, Err(missing)) => {
            Some(format!("Your false claim put you out: it needed {}.", list(&missing)))
        }
        _ if record.ending == Ending::CalledOff => None,
        (Standing::Playing, _, Ok(line)) => {
            Some(format!("You had {line}, but did not claim it in time."))
        }
        (Standing::Playing, _, Err(missing)) => {
            Some(format!("Your closest line needed {}.", list(&missing)))
        }
        _ => None,
    }
}

/// The sound and the confetti, for a page that was there.
pub(super) fn fanfare(table: Table, record: &Record, you: Option<&PlayerId>) -> AnyView {
    let (heading, detail) = words(record, you, winning_line(record, you, table.marks));
    let cheer = record.winner().is_some_and(|(seat, _)| table.room.tv || Some(&seat.player) == you);
    Effect::new(move || {
        table.notices.announce(format!("{heading}. {detail}"));
        sound::play(if cheer { Sound::Win } else { Sound::Wrong });
        sound::say(&heading);
    });
    cheer.then(Confetti).into_any()
}

pub(super) fn outcome(record: &Record, you: Option<&PlayerId>, line: Option<Pattern>) -> AnyView {
    let (heading, detail) = words(record, you, line);
    let winner = record.winner().map(|(seat, _)| seat);
    let balls = winner
        .and_then(|seat| seat.grid)
        .zip(line)
        .map(|(grid, line)| Vec::from(line.cells().map(|cell| ball(grid.cells()[cell]))));
    let prize = winner.map(|seat| seat.paid).filter(|paid| *paid > 0);
    let aside = you.and_then(|you| aside(record, you, line));
    view! {
        <section class="panel stage outcome">
            {balls.map(|balls| view! { <p class="winning-balls">{balls}</p> })}
            <h2>{heading}</h2>
            {prize.map(|coins| view! { <p class="prize"><Amount coins /></p> })}
            <p>{detail}</p>
            {aside.map(|aside| view! { <p class="soft">{aside}</p> })}
        </section>
    }
    .into_any()
}
