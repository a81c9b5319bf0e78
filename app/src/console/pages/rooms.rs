//! The live rooms.

use leptos::prelude::*;
use parlour_engine::{LiveRoom, Page, Result};
use parlour_rules::{Game, Name, tournament::Tournament};
use parlour_service::room_path;
use parlour_ui::{locale, text};

use super::{
    Desk,
    parts::{Action, cards, game_title, pager},
};
use crate::account::lists::ago;

pub(super) async fn list(desk: &Desk<'_>) -> Result<AnyView> {
    let Page { items, next } = desk.operator.rooms(desk.after).await?;
    let rooms = items.into_iter().map(|room| card(desk, room)).collect();
    let rooms = cards(text!("console.rooms.heading"), rooms, text!("console.rooms.none"));
    Ok((rooms, pager(desk, "/admin/rooms?", next)).into_any())
}

pub(super) fn card(desk: &Desk, live: LiveRoom) -> AnyView {
    let LiveRoom { room, game, code, queue, people, names, coins, opened_at_ms } = live;
    let is_in_tournament = queue.as_deref() == Some(Tournament::KIND);
    let title = match code {
        _ if is_in_tournament => text!("console.rooms.tournament_table").to_owned(),
        Some(code) => text!("console.rooms.private", game = game_title(game), code = code),
        None => game_title(game).to_owned(),
    };
    let listed = Vec::from_iter(names.iter().map(Name::as_str)).join(", ");
    let who = match people - names.len() {
        _ if people == 0 => text!("console.rooms.empty").to_owned(),
        0 => listed,
        more => text!("console.rooms.and_more", names = listed, count = more),
    };
    let when = ago(desk.hall.now_ms(), opened_at_ms);
    let note = match coins {
        0 => when,
        _ => text!("console.rooms.with_coins", when = when, coins = locale::number(coins)),
    };
    let cost = match is_in_tournament {
        true => text!("console.rooms.tournament_cost"),
        false => text!("console.rooms.cost"),
    };
    let ask = (text!("console.rooms.ask", room = title), cost);
    view! {
        <article class="panel">
            <div>
                <h3>{title}</h3>
                <p><bdi>{who}</bdi></p>
                <p class="small soft">{note}</p>
            </div>
            <div class="row fill">
                <a class="button compact" href=room_path(room)>{text!("console.rooms.watch")}</a>
                <Action to=format!("/api/admin/rooms/{room}/void") button="button compact danger" label=text!("console.rooms.void") ask done=text!("console.rooms.done") />
            </div>
        </article>
    }
    .into_any()
}
