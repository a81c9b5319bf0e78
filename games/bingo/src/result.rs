//! The finish: who won, every card, the order of the calls, and the check of the draw.

use leptos::prelude::*;
use parlour_rules::{
    PlayerId,
    bingo::{Pattern, Record, SeatRecord},
};
use parlour_ui::{
    browser, rich,
    room::{Proof, Rematch, use_archive},
    session::use_session,
    text,
    widgets::{Icon, PlayerName},
};

use crate::{
    ball::static_card,
    entrance::PlayAgain,
    fair::{self, Observations},
    marks::Marks,
    outcome::{announce_outcome, outcome, winning_line},
    replay::replay,
    table::Table,
    warm_up::WarmingUp,
    words,
};

/// The finish of a game whose room is still open.
pub(crate) fn live(table: Table) -> AnyView {
    let (view, room) = (table.view.get(), table.room);
    let Some(record) = view.record else { return ().into_any() };
    if view.instant {
        // The price of the next game depends on the balance, which this one may have changed.
        let session = use_session();
        Effect::new(move || untrack(|| session.renew()));
    }
    let next = if let Some(WarmingUp(warm_up)) = use_context() {
        warm_up.again_button()
    } else if view.instant || view.matched {
        view! { <PlayAgain tier=view.matched.then_some(view.stake) /> }.into_any()
    } else {
        view! { <Rematch /> }.into_any()
    };
    let you = room.you.get();
    let announcement = announce_outcome(table, &record, you.as_ref());
    view! { {page(record, you, table.marks, Some(next), table.observations)} {announcement} }
        .into_any()
}

/// The finish of a game whose room has closed.
pub(crate) fn archived(record: Record) -> AnyView {
    let (marks, you) = (Marks::of(record.room), use_archive().and_then(|archive| archive.you));
    let page = page(record, you, marks, None, StoredValue::default());
    view! { <h1 class="unseen">{text!("bingo.result.archive_heading")}</h1> {page} }.into_any()
}

/// Every player's card, with `line` highlighted on the winner's.
pub(crate) fn cards(record: &Record, you: Option<&PlayerId>, line: Option<Pattern>) -> AnyView {
    let card = |seat: &SeatRecord| {
        let line = record.winner().filter(|(winner, _)| *winner == seat).and(line);
        let label = line.map(|_| ("tag gold", text!("bingo.standing.winner")));
        let label = label.or(words::standing(seat.standing).map(|why| ("tag coral", why)));
        let card = static_card(seat.grid?, &record.calls, line);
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
    observations: StoredValue<Observations>,
) -> AnyView {
    let (game, viewer) = (StoredValue::new(record.clone()), StoredValue::new(you.clone()));
    let line =
        Memo::new(move |_| winning_line(&game.read_value(), viewer.read_value().as_ref(), marks));
    let outcome = move || outcome(&game.read_value(), viewer.read_value().as_ref(), line.get());
    let played = (!record.calls.is_empty()).then(|| replay(record.clone(), you, line));
    let (room, commitment, seed) =
        (record.room, String::from(record.commitment), String::from(record.seed));
    let check = move || fair::check(&record, &observations.read_value());
    let code = |digits: String| view! { <code>{digits}</code> };
    Effect::new(browser::scroll_to_top);
    view! {
        <div class="page bingo-result">
            <div class="stack">
                // The next game costs coins, so its button is kept away from where the card was,
                // where a late tap could land on it.
                {next.map(|next| view! { <div class="next-game">{next}</div> })}
                {outcome}
                <a class="button" href="/">{text!("bingo.back_to_hall")}</a>
            </div>
            <div class="stack">
                {played}
                <Proof check>
                    <details class="small">
                        <summary>{text!("bingo.result.commitment_and_seed")}</summary>
                        <p>{rich!("bingo.result.commitment", digits = code(commitment))}</p>
                        <p>{rich!("bingo.result.seed", digits = code(seed))}</p>
                    </details>
                    <a
                        class="button compact"
                        href=format!("/api/rooms/{room}/record")
                        download=format!("bingo-{room}.json")
                    >
                        {Icon::Download.view()}
                        {text!("bingo.result.download")}
                    </a>
                </Proof>
            </div>
        </div>
    }
    .into_any()
}
