//! Poker over plain requests: enough for a client that only polls.

mod downloads;
mod hands;

use axum::{Json, extract::State};
use parlour_engine::Hall;
use parlour_rules::{
    Coins, PlayerId, RoomId,
    poker::{Command, Poker, Reveal, Stakes, View},
    room::RoomCommand,
    wire::Ack,
};
use parlour_service::{
    Backend, Problem,
    api::{
        Reply, Routes,
        extract::{Body, Key, Player, RawJson, RoomPath, Viewer},
    },
    socket::{ack, action_id_of},
};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::service;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(open))
        .routes(routes!(play_now))
        .routes(routes!(join_public))
        .routes(routes!(join))
        .routes(routes!(leave))
        .routes(routes!(act))
        .routes(routes!(state))
        .merge(hands::routes())
        .merge(downloads::routes())
}

/// Refuses a room of another game. A `viewer`, if given, is marked as present at the table.
async fn expect_table(
    hall: &Hall,
    table: RoomId,
    viewer: Option<&PlayerId>,
) -> Result<(), Problem> {
    hall.rooms().look(table, viewer).await?.room::<Poker>()?;
    Ok(())
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct TableLink {
    table_id: RoomId,
    /// Set for a private table.
    code: Option<String>,
}

impl TableLink {
    async fn to(hall: &Hall, table_id: RoomId) -> Reply<Self> {
        let code = hall.rooms().look(table_id, None).await?.lobby().code().map(ToString::to_string);
        Ok(Json(Self { table_id, code }))
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct NewTable {
    small_blind: Coins,
    big_blind: Coins,
    /// From 2 to 9.
    seats: usize,
    #[serde(default)]
    ante: Coins,
    #[serde(default)]
    reveal: Reveal,
}

/// Open an empty private table. The first player to join it is its host.
#[utoipa::path(post, path = "/api/tables", operation_id = "open_table", tag = "poker",
    request_body = NewTable, responses((status = OK, body = TableLink)))]
async fn open(
    State(backend): State<Backend>,
    Player(caller): Player,
    Key(key): Key,
    Body(table): Body<NewTable>,
) -> Reply<TableLink> {
    let stakes = Stakes::new(table.small_blind, table.big_blind, table.ante, table.seats)?;
    let table = service::open_private(&backend, &caller, &key, stakes, table.reveal).await?;
    TableLink::to(&backend.hall, table).await
}

/// Sit down at a new table of bots.
#[utoipa::path(post, path = "/api/tables/instant", operation_id = "open_bot_table", tag = "poker",
    responses((status = OK, body = TableLink)))]
async fn play_now(
    State(backend): State<Backend>,
    Player(caller): Player,
    Key(key): Key,
) -> Reply<TableLink> {
    TableLink::to(&backend.hall, service::play_now(&backend, &caller, &key, false).await?).await
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct PublicSeat {
    /// 10, 50 or 200.
    big_blind: Coins,
    /// Left out, 100 big blinds or what the wallet holds.
    buy_in: Option<Coins>,
}

/// Sit down at a public table.
#[utoipa::path(post, path = "/api/tables/public", operation_id = "join_public_table", tag = "poker",
    request_body = PublicSeat, responses((status = OK, body = TableLink)))]
async fn join_public(
    State(backend): State<Backend>,
    Player(caller): Player,
    Key(key): Key,
    Body(seat): Body<PublicSeat>,
) -> Reply<TableLink> {
    let joined = service::join_public(&backend, &caller, &key, seat.big_blind, seat.buy_in).await?;
    TableLink::to(&backend.hall, joined.room).await
}

/// A body may name its sender, who must then be the token's subject.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct TableSender {
    player_id: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct BuyIn {
    /// From 20 to 200 big blinds, unless the host has set a range. Left out, 100.
    buy_in: Option<Coins>,
    player_id: Option<String>,
}

/// Sit down. Hands start by themselves once two are seated.
#[utoipa::path(post, path = "/api/tables/{id}/join", operation_id = "join_table", tag = "poker",
    params(("id" = RoomId, Path)), request_body = BuyIn, responses((status = OK, body = Ack)))]
async fn join(
    State(Backend { hall, .. }): State<Backend>,
    Player(caller): Player,
    RoomPath(table): RoomPath,
    Key(key): Key,
    Body(body): Body<BuyIn>,
) -> Reply<Ack> {
    body.player_id.map_or(Ok(()), |id| caller.must_be(&id))?;
    // Checked before the wallet is, so that too large a buy-in is not blamed on too few coins.
    let snapshot = hall.rooms().look(table, None).await?;
    let room = snapshot.room::<Poker>()?;
    body.buy_in.map_or(Ok(()), |buy_in| room.check_buy_in(buy_in))?;
    Ok(Json(ack(&key, hall.rooms().join(table, &caller, &key, body.buy_in).await?)))
}

/// Cash out. A hand in progress is folded, unless it is all-in.
#[utoipa::path(post, path = "/api/tables/{id}/leave", operation_id = "leave_table", tag = "poker",
    params(("id" = RoomId, Path)), request_body = TableSender,
    responses((status = OK, body = Ack)))]
async fn leave(
    State(Backend { hall, .. }): State<Backend>,
    Player(caller): Player,
    RoomPath(table): RoomPath,
    Key(key): Key,
    Body(body): Body<TableSender>,
) -> Reply<Ack> {
    body.player_id.map_or(Ok(()), |id| caller.must_be(&id))?;
    expect_table(&hall, table, None).await?;
    Ok(Json(ack(&key, hall.rooms().ask(table, &caller, &key, RoomCommand::Leave).await?)))
}

/// Make a move. Sending the same `actionId` again is harmless, and gets the first answer.
#[utoipa::path(post, path = "/api/tables/{id}/actions", operation_id = "act_at_table",
    tag = "poker", params(("id" = RoomId, Path)), request_body = Command,
    responses((status = OK, body = Ack)))]
async fn act(
    State(Backend { hall, .. }): State<Backend>,
    Player(caller): Player,
    RoomPath(table): RoomPath,
    Key(key): Key,
    Body(command): Body<Box<RawValue>>,
) -> Reply<Ack> {
    let key = action_id_of(command.get())?.unwrap_or(key);
    expect_table(&hall, table, Some(&caller.id)).await?;
    Ok(Json(ack(&key, hall.rooms().act(table, &caller, &key, command.get()).await?)))
}

/// The table as the caller may see it, beside the envelope that every room's view has.
#[utoipa::path(get, path = "/api/tables/{id}/state", operation_id = "table_state", tag = "poker",
    params(("id" = RoomId, Path)), security(()), responses((status = OK, body = View)))]
async fn state(
    State(Backend { hall, .. }): State<Backend>,
    viewer: Viewer,
    RoomPath(table): RoomPath,
) -> Result<RawJson, Problem> {
    let snapshot = hall.rooms().look(table, viewer.id()).await?;
    snapshot.room::<Poker>()?;
    Ok(RawJson(snapshot.message(viewer.id(), hall.now_ms(), None)?))
}
