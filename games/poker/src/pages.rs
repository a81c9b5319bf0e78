//! Poker's screens: the live table, the TV and a table that has closed.

use leptos::prelude::*;
use parlour_rules::{RoomId, poker::Poker};
use parlour_ui::{
    game::{Draw, GamePages},
    room::{GameRoom, Rematch, TvLobby, use_archive},
    text,
    widgets::{Sheet, Trouble},
};

use crate::{
    cards, controls::Controls, entrance, help, history::History, narrator, seating, table::Table,
    tile,
};

pub struct Pages;

impl GamePages for Pages {
    type Rules = Poker;

    const ENTRANCE: Option<Draw> = Some(entrance::page);
    const TILE: Option<Draw> = Some(tile::tile);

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
            // A TV lists no hands, because they would show everyone this browser's hole cards.
            Ok(_) if use_archive().is_some_and(|archive| archive.tv) => {
                let heading = view! { <h1>{text!("poker.closed.heading")}</h1> };
                view! { <div class="page narrow"><section class="panel">{heading}</section></div> }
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
    let Table { room, view, .. } = table;
    let (history, options) = (RwSignal::new(false), RwSignal::new(false));
    let four_colours = cards::four_colours();
    let my_turn = move || {
        view.read()
            .options
            .map(|_| view! { <p class="callout">{text!("poker.table.your_turn")}</p> })
    };
    let playing = move || {
        view! {
            <div class="poker">
                <div class="poker-strip">
                    <p class="small soft">{move || table.title()}</p>
                    <button class="link-button" on:click=move |_| history.set(true)>
                        {text!("poker.table.hands")}
                    </button>
                    <button class="link-button" on:click=move |_| options.set(true)>
                        {text!("poker.table.options")}
                    </button>
                </div>
                {table.felt()}
                <Controls table />
            </div>
            <Sheet open=history title=text!("poker.history.title")>
                {my_turn}
                {move || history.get().then(|| view! { <History table=room.id /> })}
            </Sheet>
            <Sheet open=options title=text!("poker.options.title")>
                {my_turn}
                {move || options.get().then(|| seating::options(table, four_colours))}
            </Sheet>
        }
        .into_any()
    };
    let stage = Memo::new(move |_| (room.lobby.read().ended, table.is_waiting_for_players()));
    let screen = move || match stage.get() {
        (true, _) => closed(room.id, view! { <Rematch /> }.into_any()),
        (_, true) => untrack(|| seating::waiting_for_players(table)),
        _ => untrack(playing),
    };
    // The buy-in form is outside `screen`, so that the first deal does not wipe what was typed.
    view! { {seating::join_prompt(table)} {screen} }.into_any()
}

fn tv(table: Table) -> AnyView {
    cards::four_colours();
    let waiting = Memo::new(move |_| table.is_waiting_for_players());
    let line = move || match table.room.lobby.read().ended {
        true => text!("poker.closed.tv_status").to_owned(),
        false => format!("{} · {}", table.title(), narrator::status(table)),
    };
    let screen = move || match waiting.get() {
        true => view! { <TvLobby /> }.into_any(),
        false => view! { <div class="poker-tv">{table.felt()} <p>{line}</p></div> }.into_any(),
    };
    screen.into_any()
}

fn closed(table: RoomId, offer: AnyView) -> AnyView {
    view! {
        <div class="page narrow">
            <section class="panel">
                <h2>{text!("poker.closed.heading")}</h2>
                <p class="soft">{text!("poker.closed.stacks_returned")}</p>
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
