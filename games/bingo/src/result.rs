//! The finish: who won, every card, the order of the calls, and the check of the draw.

use leptos::prelude::*;
use parlour_rules::{
    PlayerId,
    bingo::{Pattern, Record, SeatRecord},
};
use parlour_ui::{
    browser,
    room::{Proof, Rematch, use_archive},
    session::use_session,
    widgets::{Icon, PlayerName},
};

use super::{
    ball::still_card,
    caller::standing_label,
    entrance::PlayAgain,
    fair::{self, Witness},
    marks::Marks,
    outcome::{fanfare, outcome, winning_line},
    pages::Table,
    replay::replay,
};

pub(super) fn of_table(table: Table) -> AnyView {
    let (view, room) = (table.view.get(), table.room);
    let Some(record) = view.record else { return ().into_any() };
    if view.instant {
        // The price of the next game depends on the balance, which this one may have changed.
        let session = use_session();
        Effect::new(move || untrack(|| session.renew()));
    }
    let next = if view.instant || view.matched {
        view! { <PlayAgain tier=view.matched.then_some(view.stake) /> }.into_any()
    } else {
        view! { <Rematch /> }.into_any()
    };
    let you = room.you.get();
    let fanfare = fanfare(table, &record, you.as_ref());
    view! { {page(record, you, table.marks, Some(next), table.witness)} {fanfare} }.into_any()
}

pub(super) fn of_record(record: Record) -> AnyView {
    let (marks, you) = (Marks::of(record.room), use_archive().and_then(|archive| archive.you));
    let page = page(record, you, marks, None, StoredValue::default());
    view! { <h1 class="unseen">"A finished game of memory bingo"</h1> {page} }.into_any()
}

/// Every player's card, with `line` lit on the winner's.
pub(super) fn cards(record: &Record, you: Option<&PlayerId>, line: Option<Pattern>) -> AnyView {
    let card = |seat: &SeatRecord| {
        let line = record.winner().filter(|(winner, _)| *winner == seat).and(line);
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
    marks: Marks,
    next: Option<AnyView>,
    witness: StoredValue<Witness>,
) -> AnyView {
    let (game, viewer) = (StoredValue::new(record.clone()), StoredValue::new(you.clone()));
    let line =
        Memo::new(move |_| winning_line(&game.read_value(), viewer.read_value().as_ref(), marks));
    let outcome = move || outcome(&game.read_value(), viewer.read_value().as_ref(), line.get());
    let played = (!record.calls.is_empty()).then(|| replay(record.clone(), you, line));
    let (room, commitment, seed) =
        (record.room, String::from(record.commitment), String::from(record.seed));
    let check = move || fair::check(&record, &witness.read_value());
    Effect::new(browser::scroll_to_top);
    view! {
        <div class="page bingo-result">
            <div class="stack">
                // It stakes coins, so it goes where the caller was and not where the card was.
                {next.map(|next| view! { <div class="next-game">{next}</div> })}
                {outcome}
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
