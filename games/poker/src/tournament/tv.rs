//! The big screen before and during a tournament.

use leptos::prelude::*;
use parlour_rules::poker::Poker;
use parlour_ui::{
    room::{GameRoom, TvLobby},
    text,
};

use super::{
    Room,
    panels::{self, part},
};
use crate::{cards, narrator, table::Table};

pub(super) fn lobby(room: Room) -> AnyView {
    view! { <div class="tournament-tv-lobby"><TvLobby /> <p class="centred">{part(room, panels::terms)}</p></div> }
        .into_any()
}

pub(super) fn playing(room: Room) -> AnyView {
    cards::four_colours();
    let final_table = part(room, |it| it.tables.first().copied().filter(|_| it.tables.len() == 1));
    let felt = |table: GameRoom<Poker>| {
        let table = Table::new(table);
        let line =
            move || format!("{} · {}", text!("tournament.final_table"), narrator::status(table));
        view! { <div class="poker-tv">{table.felt()} <p>{line}</p></div> }.into_any()
    };
    let screen = move || {
        let final_table = final_table.get();
        untrack(|| {
            match final_table {
            Some(table) => view! {
                <div class="poker-tv-split">
                    <div class="poker-tv-main">{room.show_child(table, felt)}</div>
                    <div class="poker-tv-side">{panels::clock(room)} {panels::figures(room)} {panels::prizes(room, 3)}</div>
                </div>
            }
            .into_any(),
            None => view! {
                <div class="tournament-tv">
                    <div class="tournament-tv-middle">{panels::clock(room)} {panels::figures(room)}</div>
                    {panels::leaders(room)}
                    {panels::prizes(room, 9)}
                </div>
            }
            .into_any(),
        }
        })
    };
    screen.into_any()
}
