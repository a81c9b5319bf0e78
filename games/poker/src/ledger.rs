//! A cash table's ledger. It is fetched when it may have changed, and is not part of every view.

use leptos::{prelude::*, task::spawn_local};
use parlour_rules::{RoomId, poker::LedgerLine};
use parlour_ui::{
    browser, locale, request, text,
    widgets::{PlayerName, gain},
};

use crate::{history, table::Table};

const RETRY_MS: u32 = 2_000;

pub(crate) fn live(table: Table) -> AnyView {
    // Bets change neither the sum of the chips nor the ledger. A payout shows as an empty pot.
    let books = Memo::new(move |_| {
        let view = table.view.read();
        let chips = view.pot + view.players.iter().map(|player| player.stack).sum::<u64>();
        (chips, view.players.len(), view.hand_number(), view.pot == 0)
    });
    // The hall's ledger would give away an all-in whose board is still being turned over.
    let is_settled = move || table.view.with_untracked(|it| it.pot == 0 || it.to_act.is_some());
    lines(table.room.id, move || {
        _ = books.get();
        is_settled()
    })
}

pub(crate) fn last(table: RoomId) -> AnyView {
    lines(table, || true)
}

pub(crate) fn download(table: RoomId) -> AnyView {
    history::download(table, "ledger.csv", text!("poker.ledger.download"))
}

/// `should_fetch` runs again whenever a signal that it reads changes.
fn lines(table: RoomId, should_fetch: impl Fn() -> bool + 'static) -> AnyView {
    let (lines, newest) = (RwSignal::new(None::<Vec<LedgerLine>>), StoredValue::new(0u32));
    Effect::new(move || {
        if !should_fetch() {
            return;
        }
        let number = newest.get_value() + 1;
        newest.set_value(number);
        let is_newest = move || newest.try_get_value() == Some(number);
        spawn_local(async move {
            while is_newest() {
                match request::get(&format!("/api/rooms/{table}/ledger")).await {
                    Some(found) if is_newest() => return lines.set(Some(found)),
                    _ => browser::sleep(RETRY_MS).await,
                }
            }
        });
    });
    let row = |line: LedgerLine| {
        let [bought, cashed_out, stack] =
            [line.bought, line.cashed_out, line.stack].map(locale::number);
        let sums = match line.stack {
            0 => text!("poker.ledger.settled", bought = bought, cashed_out = cashed_out),
            _ => text!(
                "poker.ledger.playing",
                bought = bought,
                cashed_out = cashed_out,
                stack = stack
            ),
        };
        view! {
            <li>
                <span><PlayerName name=line.name bot=line.bot /> <small>{sums}</small></span>
                {gain(line.net)}
            </li>
        }
    };
    let list = move || match lines.get() {
        None => view! { <p class="soft">{text!("poker.history.loading")}</p> }.into_any(),
        Some(lines) if lines.is_empty() => {
            view! { <p class="soft">{text!("poker.ledger.empty")}</p> }.into_any()
        }
        Some(lines) => {
            view! { <ol class="poker-list ledger">{lines.into_iter().map(row).collect_view()}</ol> }
                .into_any()
        }
    };
    list.into_any()
}
