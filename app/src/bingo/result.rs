//! The finish: who won, every card, the order of the calls, and the check of the draw.

use leptos::prelude::*;
use parlour_rules::{
    PlayerId,
    bingo::{Ball, Ending, Record, SeatRecord, Standing},
};

use super::{
    ball::{ball, list, still_card},
    caller::standing_label,
    entrance::PlayAgain,
    fair::{self, Witness},
    pages::Table,
    replay::replay,
};
use crate::{
    browser::{
        self,
        sound::{self, Sound},
    },
    room::{Proof, Rematch},
    ui::{Amount, Confetti, Icon, PlayerName},
};

pub(super) fn of_table(table: Table) -> AnyView {
    let view = table.view.get();
    let Some(record) = view.record else { return ().into_any() };
    let next = if view.instant || view.matched {
        view! { <PlayAgain tier=view.matched.then_some(view.stake) /> }.into_any()
    } else {
        view! { <Rematch /> }.into_any()
    };
    let you = table.room.you.get();
    let outcome = live_outcome(table, &record, you.as_ref(), view.missing_numbers);
    page(record, you, outcome, next, table.witness)
}

pub(super) fn of_record(record: Record) -> AnyView {
    let heading = view! { <h1 class="unseen">"A finished game of memory bingo"</h1> }.into_any();
    let outcome = outcome(&record, None, None);
    page(record, None, outcome, heading, StoredValue::default())
}

/// The headline, and a sentence under it.
fn words(record: &Record, you: Option<&PlayerId>) -> (String, String) {
    let own = record.seats.iter().find(|seat| Some(&seat.player) == you);
    let house = if record.pot > 0 { " The house keeps the pot." } else { "" };
    match (record.winner(), record.ending) {
        (Some((winner, line)), _) => {
            let heading = if own == Some(winner) {
                "Bingo! You won".to_owned()
            } else {
                format!("{}{} won", winner.name, if winner.bot { " (bot)" } else { "" })
            };
            (heading, format!("With {line}, on ball {}.", record.calls.len()))
        }
        (None, Ending::CalledOff) => {
            ("Called off".to_owned(), "Every stake has gone back.".to_owned())
        }
        (None, Ending::Deserted) => ("Nobody won".to_owned(), format!("Everyone is out.{house}")),
        (None, _) => {
            ("Nobody won".to_owned(), format!("All fifty balls went by unclaimed.{house}"))
        }
    }
}

/// The outcome with its fanfare, for a page that was there.
pub(super) fn live_outcome(
    table: Table,
    record: &Record,
    you: Option<&PlayerId>,
    missing: Option<Vec<Ball>>,
) -> AnyView {
    let (heading, detail) = words(record, you);
    let cheer = record.winner().is_some_and(|(seat, _)| table.room.tv || Some(&seat.player) == you);
    Effect::new(move || {
        table.notices.announce(format!("{heading}. {detail}"));
        sound::play(if cheer { Sound::Win } else { Sound::Wrong });
        sound::say(&heading);
    });
    view! { {outcome(record, you, missing)} {cheer.then(Confetti)} }.into_any()
}

fn outcome(record: &Record, you: Option<&PlayerId>, missing: Option<Vec<Ball>>) -> AnyView {
    let (heading, detail) = words(record, you);
    let winner = record.winner();
    let line = winner.and_then(|(seat, line)| {
        seat.grid.map(|grid| line.cells().map(|at| ball(grid.cells()[at])))
    });
    let own = record.seats.iter().find(|seat| Some(&seat.player) == you);
    let loser = own.filter(|seat| seat.standing == Standing::Playing && seat.paid == 0);
    let loser = loser.filter(|seat| winner.is_none_or(|(winner, _)| winner != *seat));
    let aside =
        match (missing, loser.and_then(|seat| seat.grid).map(|grid| grid.judge(&record.calls))) {
            (Some(missing), _) => {
                Some(format!("Your false claim put you out: it needed {}.", list(&missing)))
            }
            (None, Some(Ok(line))) => {
                Some(format!("You had {line}, but did not claim it in time."))
            }
            (None, Some(Err(missing))) => {
                Some(format!("Your closest line needed {}.", list(&missing)))
            }
            (None, None) => None,
        };
    let prize = winner.map(|(seat, _)| seat.paid).filter(|paid| *paid > 0);
    view! {
        <section class="panel stage outcome">
            {line.map(|balls| view! { <p class="winning-balls">{Vec::from(balls)}</p> })}
            <h2>{heading}</h2>
            {prize.map(|coins| view! { <p class="prize"><Amount coins /></p> })}
            <p>{detail}</p>
            {aside.map(|aside| view! { <p class="soft">{aside}</p> })}
        </section>
    }
    .into_any()
}

pub(super) fn cards(record: &Record, you: Option<&PlayerId>) -> AnyView {
    let card = |seat: &SeatRecord| {
        let line = record.winner().filter(|(winner, _)| *winner == seat).map(|(_, line)| line);
        let label = line.map(|_| ("tag gold", "winner"));
        let label = label.or(standing_label(seat.standing).map(|why| ("tag coral", why)));
        let card = still_card(seat.grid?, &record.calls, line);
        Some(view! {
            <li>
                <PlayerName name=seat.name.clone() bot=seat.bot you=Some(&seat.player) == you />
                {card}
                {label.map(|(class, label)| view! { <span class=class>{label}</span> })}
            </li>
        })
    };
    view! { <ul class="all-cards">{record.seats.iter().map(card).collect_view()}</ul> }.into_any()
}

fn page(
    record: Record,
    you: Option<PlayerId>,
    outcome: AnyView,
    next: AnyView,
    witness: StoredValue<Witness>,
) -> AnyView {
    let played = (!record.calls.is_empty()).then(|| replay(record.clone(), you));
    let (room, commitment, seed) =
        (record.room, String::from(record.commitment), String::from(record.seed));
    let check = move || fair::check(&record, &witness.read_value());
    Effect::new(browser::scroll_to_top);
    view! {
        <div class="page bingo-result">
            <div class="stack">
                {outcome}
                {next}
                <a class="button" href="/">"Back to the hall"</a>
            </div>
            <div class="stack">
                {played}
                <Proof check>
                    <details class="small">
                        <summary>"Commitment and seed"</summary>
                        <p>"Commitment " <code>{commitment}</code></p>
                        <p>"Seed " <code>{seed}</code></p>
                    </details>
                    <a
                        class="button compact"
                        href=format!("/api/rooms/{room}/record")
                        download=format!("bingo-{room}.json")
                    >
                        {Icon::Download.view()}
                        "Download the record"
                    </a>
                </Proof>
            </div>
        </div>
    }
    .into_any()
}
