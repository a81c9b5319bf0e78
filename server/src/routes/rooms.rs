//! The routes that work for a room of any game.

use axum::{Json, extract::State, http::header, response::IntoResponse};
use parlour_rules::{
    Coins, RoomId,
    wire::{Ack, ChatLine, MemberPage},
};
use parlour_service::{
    Backend, Problem,
    api::{
        Reply, RoomLink, Routes,
        extract::{Body, Key, Path, Player, Query, RawJson, RoomPath, Viewer},
    },
    bird_names::LanguageQuery,
    socket::{ack, action_id_of},
};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::room_socket;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(host))
        .routes(routes!(view))
        .routes(routes!(members))
        .routes(routes!(act))
        .routes(routes!(join))
        .routes(routes!(rebuy))
        .routes(routes!(rematch))
        .routes(routes!(chat, say))
        .routes(routes!(record))
        .routes(routes!(by_code))
        .routes(routes!(room_socket::connect))
}

#[derive(Deserialize)]
struct NewRoom {
    game: String,
    settings: Option<Box<RawValue>>,
}

/// Open a private room of any game, and take a seat in it as its host.
#[utoipa::path(post, path = "/api/rooms", tag = "rooms",
    request_body(content = ref("#/components/schemas/NewRoom")),
    responses((status = OK, body = RoomLink)))]
async fn host(
    State(backend): State<Backend>,
    Player(caller): Player,
    Key(key): Key,
    Body(NewRoom { game, settings }): Body<NewRoom>,
) -> Reply<RoomLink> {
    let settings = settings.as_deref().map_or("{}", RawValue::get);
    RoomLink::to(&backend, backend.host(&game, &caller, &key, settings).await?).await
}

/// The room as the caller may see it: an envelope, and beside it the fields of the game's view.
#[utoipa::path(get, path = "/api/rooms/{id}", tag = "rooms", params(("id" = RoomId, Path), LanguageQuery),
    security(()), responses((status = OK, body = ref("#/components/schemas/RoomView"))))]
async fn view(
    State(backend): State<Backend>,
    viewer: Viewer,
    RoomPath(room): RoomPath,
    Query(LanguageQuery { language }): Query<LanguageQuery>,
) -> Result<RawJson, Problem> {
    let room = backend.hall.rooms().look(room, viewer.id()).await?;
    Ok(RawJson(backend.view_message(&room, viewer.id(), language.as_deref()).await?))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Search {
    /// Part of a name, in any case.
    name: Option<String>,
    /// The `next` of the page before.
    skip: Option<usize>,
}

/// A page of the room's members. Above 100, a view lists only some of them.
#[utoipa::path(get, path = "/api/rooms/{id}/members", tag = "rooms",
    params(("id" = RoomId, Path), Search), security(()), responses((status = OK, body = MemberPage)))]
async fn members(
    State(backend): State<Backend>,
    RoomPath(room): RoomPath,
    Query(search): Query<Search>,
) -> Reply<MemberPage> {
    let snapshot = backend.hall.rooms().look(room, None).await?;
    let name = search.name.unwrap_or_default();
    Ok(Json(MemberPage::of(snapshot.lobby(), &name, search.skip.unwrap_or(0))))
}

/// Send any command that the socket takes. Its `actionId` outranks an `Idempotency-Key`.
#[utoipa::path(post, path = "/api/rooms/{id}/actions", tag = "rooms",
    params(("id" = RoomId, Path), LanguageQuery),
    request_body(content = ref("#/components/schemas/RoomAction")),
    responses((status = OK, body = Ack)))]
async fn act(
    State(backend): State<Backend>,
    Player(caller): Player,
    RoomPath(room): RoomPath,
    Key(key): Key,
    Query(LanguageQuery { language }): Query<LanguageQuery>,
    Body(command): Body<Box<RawValue>>,
) -> Reply<Ack> {
    let key = action_id_of(command.get())?.unwrap_or(key);
    let accepted = backend.act(room, &caller, &key, command.get()).await?;
    let names = match language.as_deref() {
        None => None,
        tag => backend.translation(&*backend.hall.rooms().look(room, None).await?, tag).await,
    };
    Ok(Json(ack(&key, accepted.translated(names.as_ref().map(|it| it as _)))))
}

#[derive(Deserialize, ToSchema)]
struct Stake {
    /// Left out, the room's usual stake.
    stake: Option<Coins>,
}

/// Take a seat, paying the stake from the wallet.
#[utoipa::path(post, path = "/api/rooms/{id}/join", tag = "rooms", params(("id" = RoomId, Path)),
    request_body = Stake, responses((status = OK, body = Ack)))]
async fn join(
    State(backend): State<Backend>,
    Player(caller): Player,
    RoomPath(room): RoomPath,
    Key(key): Key,
    Body(body): Body<Stake>,
) -> Reply<Ack> {
    Ok(Json(ack(&key, backend.hall.rooms().join(room, &caller, &key, body.stake).await?)))
}

#[derive(Deserialize, ToSchema)]
struct Rebuy {
    stake: Coins,
}

/// Bring more coins to a seat, in a game that allows it.
#[utoipa::path(post, path = "/api/rooms/{id}/rebuy", tag = "rooms", params(("id" = RoomId, Path)),
    request_body = Rebuy, responses((status = OK, body = Ack)))]
async fn rebuy(
    State(backend): State<Backend>,
    Player(caller): Player,
    RoomPath(room): RoomPath,
    Key(key): Key,
    Body(body): Body<Rebuy>,
) -> Reply<Ack> {
    let accepted = backend.hall.rooms().rebuy(room, &caller, &key, body.stake).await?;
    Ok(Json(ack(&key, accepted)))
}

/// As the host of a finished game, open the next one and take a seat in it.
#[utoipa::path(post, path = "/api/rooms/{id}/rematch", tag = "rooms", params(("id" = RoomId, Path)),
    responses((status = OK, body = RoomLink)))]
async fn rematch(
    State(backend): State<Backend>,
    Player(caller): Player,
    RoomPath(room): RoomPath,
) -> Reply<RoomLink> {
    RoomLink::to(&backend, backend.rematch(room, &caller).await?).await
}

#[derive(Serialize, ToSchema)]
struct Chat {
    lines: Vec<ChatLine>,
}

/// The room's last 50 chat lines, oldest first.
#[utoipa::path(get, path = "/api/rooms/{id}/chat", tag = "rooms", params(("id" = RoomId, Path)),
    security(()), responses((status = OK, body = Chat)))]
async fn chat(State(backend): State<Backend>, RoomPath(room): RoomPath) -> Reply<Chat> {
    backend.hall.rooms().look(room, None).await?;
    Ok(Json(Chat { lines: backend.hall.rooms().chat(room).await? }))
}

#[derive(Deserialize, ToSchema)]
struct Say {
    text: String,
}

/// Say something in the room's chat.
#[utoipa::path(post, path = "/api/rooms/{id}/chat", tag = "rooms", params(("id" = RoomId, Path)),
    request_body = Say, responses((status = OK, body = Chat)))]
async fn say(
    State(backend): State<Backend>,
    Player(caller): Player,
    RoomPath(room): RoomPath,
    Key(key): Key,
    Body(body): Body<Say>,
) -> Reply<Chat> {
    backend.hall.rooms().say(room, &caller, &key, &body.text).await?;
    Ok(Json(Chat { lines: backend.hall.rooms().chat(room).await? }))
}

/// A finished game's record, for `parlour verify`. By default it is kept for 30 days.
#[utoipa::path(get, path = "/api/rooms/{id}/record", tag = "rooms", params(("id" = RoomId, Path)),
    security(()), responses((status = OK, body = Object)))]
async fn record(
    State(backend): State<Backend>,
    viewer: Viewer,
    RoomPath(room): RoomPath,
) -> Result<impl IntoResponse, Problem> {
    let file = format!("attachment; filename=\"parlour-{room}.json\"");
    Ok((
        [(header::CONTENT_DISPOSITION, file)],
        RawJson(backend.hall.rooms().record(room, viewer.id()).await?),
    ))
}

/// Find a private room by its code, in any case.
#[utoipa::path(get, path = "/api/codes/{code}", tag = "rooms", params(("code" = String, Path)),
    security(()), responses((status = OK, body = RoomLink)))]
async fn by_code(State(backend): State<Backend>, Path(code): Path<String>) -> Reply<RoomLink> {
    RoomLink::to(&backend, backend.hall.rooms().room_by_code(&code.parse()?).await?).await
}
