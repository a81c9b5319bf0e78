//! The ways into a room from a page.

use leptos::{prelude::*, server_fn::codec::Json};
use parlour_rules::{RoomCode, RoomId, classic_bingo::Calling};
use parlour_service::Problem;
#[cfg(feature = "ssr")]
use parlour_ui::server::{backend, form, session};

#[server(endpoint = "page/classic_bingo/host")]
pub(crate) async fn host_night(
    balls: u64,
    calling: Calling,
    cards_each: u64,
    host_plays: bool,
    price: Option<String>,
    name: Option<String>,
    key: Option<String>,
) -> Result<String, Problem> {
    use parlour_service::{game::GameService, room_path};

    let mut options = parlour_rules::classic_bingo::Options::default();
    (options.balls, options.calling) = (Some(balls), Some(calling));
    (options.cards_each, options.host_plays) = (Some(cards_each), Some(host_plays));
    options.price = form::number(price, parlour_ui::text!("classic_bingo.host.price_field"))?;
    let (key, caller) = (form::key(key)?, form::player(name).await?);
    form::go(room_path(crate::Service::host(&backend(), &caller, &key, options).await?))
}

/// Finds the game that has the code now, and takes a seat there if that is free.
#[server(endpoint = "page/classic_bingo/follow", input = Json)]
pub(crate) async fn follow(code: RoomCode, join: bool) -> Result<RoomId, Problem> {
    let hall = backend().hall;
    let room = hall.rooms().room_by_code(&code).await?;
    if join && let Some(caller) = session::visitor().await? {
        // Whatever stops the join, such as a ticket's price, the room's own page explains.
        _ = hall.rooms().join(room, &caller, &form::key(None)?, Some(0)).await;
    }
    Ok(room)
}
