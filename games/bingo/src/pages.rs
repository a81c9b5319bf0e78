//! What the hall's pages need from bingo, and which screen a room shows.

use leptos::prelude::*;
use parlour_rules::bingo::{Bingo, Record, Status};
use parlour_ui::{
    game::{Feature, GamePages},
    room::GameRoom,
    text,
    widgets::Trouble,
};

use crate::{calling::Calling, entrance, help, result, setup::Setup, table::Table, tv, warm_up};

pub struct Pages;

impl GamePages for Pages {
    type Rules = Bingo;

    const FEATURE: Option<Feature> = Some(entrance::FEATURE);
    const SEATS: usize = parlour_rules::bingo::MAX_PLAYERS;

    fn title() -> &'static str {
        text!("bingo.title")
    }

    fn pitch() -> &'static str {
        text!("bingo.pitch")
    }

    fn leaving() -> &'static str {
        text!("bingo.leaving.general")
    }

    fn unseated() -> &'static str {
        text!("bingo.unseated")
    }

    fn help() -> AnyView {
        help::rules()
    }

    fn settings() -> AnyView {
        view! { <entrance::HostForm /> }.into_any()
    }

    fn room(room: GameRoom<Bingo>) -> AnyView {
        let table = Table::new(room);
        if room.view.read_untracked().matched { warm_up::public_room(table) } else { screen(table) }
    }

    fn tv(room: GameRoom<Bingo>) -> AnyView {
        tv::screen(Table::new(room))
    }

    fn history_line(result: &parlour_rules::bingo::PlayerResult) -> String {
        crate::history_line::words(result)
    }

    fn archive(json: &str) -> AnyView {
        match serde_json::from_str::<Record>(json) {
            Ok(record) => result::archived(record),
            Err(_) => {
                let message = text!("bingo.result.unreadable");
                view! { <Trouble status=500 message /> }.into_any()
            }
        }
    }
}

pub(crate) fn screen(table: Table) -> AnyView {
    // Forming and arranging share a screen, so a half-made card survives the change.
    let status = Memo::new(move |_| match table.status.get() {
        Status::Arranging => Status::Forming,
        status => status,
    });
    let screen = move || match status.get() {
        Status::Forming | Status::Arranging => view! { <Setup table /> }.into_any(),
        Status::Active => view! { <Calling table /> }.into_any(),
        Status::Finished => untrack(|| result::live(table)),
    };
    screen.into_any()
}
