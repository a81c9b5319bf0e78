//! Poker's screens: the live table, the TV and a table that has closed.

use leptos::prelude::*;
use parlour_rules::{RoomId, poker::Poker};
use parlour_service::room_path;
use parlour_ui::{
    game::{Draw, GamePages},
    room::{GameRoom, Rematch, TvLobby, use_archive},
    text,
    widgets::{Sheet, Trouble, use_notices},
};

use crate::{
    cards, controls::Controls, entrance, help, history::History, ledger, narrator, seating,
    table::Table, tile,
};

pub struct Pages;

impl GamePages for Pages {
    type Rules = Poker;

    const ENTRANCE: Option<Draw> = Some(entrance::page);
    const TILE: Option<Draw> = Some(tile::tile);
    const SEATS: usize = 9;

    fn title() -> &'static str {
        text!("poker.title")
    }

    fn pitch() -> &'static str {
        text!("poker.pitch")
    }

    fn leaving() -> &'static str {
        text!("poker.leaving")
    }

    fn unseated() -> &'static str {
        text!("poker.unseated")
    }

    fn help() -> AnyView {
        help::rules()
    }

    fn settings() -> AnyView {
        entrance::host_form()
    }

    fn room(room: GameRoom<Poker>) -> AnyView {
        screen(Table::new(room))
    }

    fn tv(room: GameRoom<Poker>) -> AnyView {
        tv(Table::new(room))
    }

    fn history_line(result: &parlour_rules::poker::PlayerResult) -> String {
        crate::history_line::words(result)
    }

    fn archive(table: &str) -> AnyView {
        cards::four_colours();
        match table.parse() {
            Ok(table) if use_archive().is_some_and(|archive| archive.tv) => {
                view! { <div class="room tv stage"><h1 class="unseen">{Self::title()}</h1> {closed_on_tv(table)}</div> }
                    .into_any()
            }
            Ok(table) => {
                let page = closed(table, ().into_any());
                view! { <h1 class="unseen">{Self::title()}</h1> {page} }.into_any()
            }
            Err(_) => {
                view! { <Trouble status=500 message=text!("poker.closed.unreadable") /> }.into_any()
            }
        }
    }
}

fn screen(table: Table) -> AnyView {
    let room = table.room;
    if let Some(tournament) = table.extras.get_untracked().tournament {
        let link =
            view! { <p><a href=room_path(tournament)>{text!("poker.table.to_tournament")}</a></p> };
        return playing(table, link.into_any());
    }
    let title = move || view! { <p class="small soft">{move || table.title()}</p> }.into_any();
    let stage = Memo::new(move |_| (room.lobby.read().ended, table.is_waiting_for_players()));
    let screen = move || match stage.get() {
        (true, _) => untrack(|| closed(room.id, view! { <Rematch /> }.into_any())),
        (_, true) => untrack(|| seating::waiting_for_players(table)),
        _ => untrack(|| playing(table, title())),
    };
    // The buy-in form is outside `screen`, so that the first deal does not wipe what was typed.
    view! { {seating::join_prompt(table)} {screen} }.into_any()
}

/// The felt and the viewer's controls, under a line that begins with `title`.
pub(crate) fn playing(table: Table, title: AnyView) -> AnyView {
    let Table { room, view, .. } = table;
    let [history, books, options] = [false; 3].map(RwSignal::new);
    let notices = use_notices();
    let is_ending = Memo::new(move |_| table.extras.read().night.ending);
    let announce_last_hand = move |is_ending: &bool, _: Option<&bool>, _| {
        if *is_ending {
            options.set(false);
            notices.toast(text!("poker.night.last_hand_notice"));
        }
    };
    Effect::watch(move || is_ending.get(), announce_last_hand, false);
    let four_colours = cards::four_colours();
    let my_turn = move || {
        view.read()
            .options
            .map(|_| view! { <p class="callout">{text!("poker.table.your_turn")}</p> })
    };
    let opener = |label: &'static str, sheet: RwSignal<bool>| {
        view! { <button class="link-button" on:click=move |_| sheet.set(true)>{label}</button> }
    };
    view! {
        <div class="poker">
            <div class="poker-strip">
                {title}
                {opener(text!("poker.table.hands"), history)}
                {is_private(table).then(|| opener(text!("poker.ledger.title"), books))}
                {opener(text!("poker.table.options"), options)}
            </div>
            {table.felt()}
            <Controls table />
        </div>
        <Sheet open=history title=text!("poker.history.title")>
            {my_turn}
            {move || history.get().then(|| view! { <History table=room.id /> })}
        </Sheet>
        <Sheet open=books title=text!("poker.ledger.title")>
            {move || books.get().then(|| (my_turn, ledger::live(table), ledger::download(room.id)))}
        </Sheet>
        <Sheet open=options title=text!("poker.options.title")>
            {my_turn}
            {move || options.get().then(|| seating::options(table, four_colours))}
        </Sheet>
    }
    .into_any()
}

fn is_private(table: Table) -> bool {
    table.room.lobby.read_untracked().code.is_some()
}

fn tv(table: Table) -> AnyView {
    cards::four_colours();
    let stage = Memo::new(move |_| (table.room.lobby.read().ended, table.is_waiting_for_players()));
    let line = move || format!("{} · {}", table.title(), narrator::status(table));
    let felt = move || view! { <div class="poker-tv">{table.felt()} <p>{line}</p></div> };
    let screen = move || {
        match stage.get() {
        (_, true) => view! { <TvLobby /> }.into_any(),
        (true, _) => closed_on_tv(table.room.id),
        _ if is_private(table) => view! {
            <div class="poker-tv-split">
                <div class="poker-tv-main">{felt()}</div>
                <div class="poker-tv-side"><h2 class="unseen">{text!("poker.ledger.title")}</h2> {ledger::live(table)}</div>
            </div>
        }
        .into_any(),
        _ => felt().into_any(),
    }
    };
    screen.into_any()
}

/// A TV lists no hands, because they would show everyone this browser's hole cards.
fn closed_on_tv(table: RoomId) -> AnyView {
    let heading = view! { <h2>{text!("poker.closed.heading")}</h2> };
    view! { <div class="poker-tv-end">{heading} {ledger::last(table)}</div> }.into_any()
}

fn closed(table: RoomId, offer: AnyView) -> AnyView {
    view! {
        <div class="page narrow">
            <section class="panel">
                <h2>{text!("poker.closed.heading")}</h2>
                <p class="soft">{text!("poker.closed.stacks_returned")}</p>
                {ledger::last(table)}
                {ledger::download(table)}
                {offer}
                <div class="row fill">
                    <a class="button gold" href="/poker">{text!("poker.closed.find_another")}</a>
                    <a class="button" href=format!("/api/rooms/{table}/record") download=format!("table-{table}.json")>
                        {text!("poker.closed.record")}
                    </a>
                </div>
            </section>
            <section class="panel">
                <h2>{text!("poker.history.title")}</h2>
                <History table />
            </section>
        </div>
    }
    .into_any()
}
