//! Bingo over plain requests: enough for a client that only polls.

mod status;

use axum::{
    Json,
    extract::State,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use parlour_engine::Caller;
use parlour_rules::{
    Coins, Millis, Refusal, RoomId,
    bingo::{self, Ball, Bingo, Command, Grid, Pattern, Selection, Status},
    fair::Entropy,
    format_coins,
    room::RoomCommand,
};
use parlour_service::{
    Backend, Problem,
    api::{
        Reply, RoomLink, Routes,
        extract::{Body, Key, Player, RoomPath},
    },
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::service;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(join_lobby))
        .routes(routes!(play_now))
        .routes(routes!(open_private))
        .routes(routes!(select))
        .routes(routes!(arrange))
        .routes(routes!(ready))
        .routes(routes!(status::status))
        .routes(routes!(claim))
        .routes(routes!(leave_lobby))
}

/// The id that a body may claim for its sender. It must be the token's subject.
#[derive(Deserialize, ToSchema)]
struct AlienId(String);

fn check_sender(caller: &Caller, claimed: Option<AlienId>) -> Result<(), Refusal> {
    claimed.map_or(Ok(()), |AlienId(id)| caller.must_be(&id))
}

fn key_reused() -> Problem {
    Refusal::key_reused().into()
}

#[derive(Deserialize, ToSchema)]
struct Sender {
    alien_id: Option<AlienId>,
}

#[derive(Serialize, ToSchema)]
struct Success {
    success: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    verified: Option<bool>,
    message: &'static str,
}

impl Success {
    fn saying(message: &'static str) -> Self {
        Self { success: true, verified: None, message }
    }
}

#[derive(Deserialize, ToSchema)]
struct JoinLobby {
    alien_id: Option<AlienId>,
    /// 3500, 7000 or 17500.
    buy_in_amount: Coins,
}

#[derive(Serialize, ToSchema)]
struct JoinedLobby {
    lobby_id: RoomId,
    status: Status,
    player_count: usize,
    pot: Coins,
}

/// Join a lobby of one of the tiers. Already waiting in one is a 409 with its `lobby_id`.
#[utoipa::path(post, path = "/api/game/join", tag = "bingo", request_body = JoinLobby,
    responses((status = OK, body = JoinedLobby)))]
async fn join_lobby(
    State(backend): State<Backend>,
    Player(caller): Player,
    Key(key): Key,
    Body(body): Body<JoinLobby>,
) -> Reply<JoinedLobby> {
    check_sender(&caller, body.alien_id)?;
    let accepted = service::join_tier(&backend, &caller, &key, body.buy_in_amount).await?;
    let bingo::Reply::Joined { status, player_count, pot } = accepted.reply()? else {
        return Err(key_reused());
    };
    Ok(Json(JoinedLobby { lobby_id: accepted.room, status, player_count, pot }))
}

/// Start a game against bots at once.
#[utoipa::path(post, path = "/api/game/play-now", tag = "bingo",
    responses((status = OK, body = RoomLink)))]
async fn play_now(
    State(backend): State<Backend>,
    Player(caller): Player,
    Key(key): Key,
) -> Reply<RoomLink> {
    RoomLink::to(&backend, service::play_now(&backend, &caller, &key).await?).await
}

#[derive(Deserialize, ToSchema)]
struct PrivateBingo {
    /// 0 for a free game.
    stake: Coins,
    /// 1000 to 15000. Left out, the hall's pace.
    call_interval_ms: Option<Millis>,
}

/// Open a private room, and take a seat in it as its host.
#[utoipa::path(post, path = "/api/game/private", tag = "bingo", request_body = PrivateBingo,
    responses((status = OK, body = RoomLink)))]
async fn open_private(
    State(backend): State<Backend>,
    Player(caller): Player,
    Key(key): Key,
    Body(body): Body<PrivateBingo>,
) -> Reply<RoomLink> {
    let room =
        service::open_private(&backend, &caller, &key, body.stake, body.call_interval_ms).await?;
    RoomLink::to(&backend, room).await
}

#[derive(Deserialize, ToSchema)]
struct SelectNumbers {
    alien_id: Option<AlienId>,
    numbers: Selection,
}

/// Pick nine different numbers from 1 to 50.
#[utoipa::path(post, path = "/api/game/{lobby_id}/numbers/select", tag = "bingo",
    params(("lobby_id" = RoomId, Path)), request_body = SelectNumbers,
    responses((status = OK, body = Success)))]
async fn select(
    State(backend): State<Backend>,
    Player(caller): Player,
    RoomPath(room): RoomPath,
    Key(key): Key,
    Body(body): Body<SelectNumbers>,
) -> Reply<Success> {
    check_sender(&caller, body.alien_id)?;
    let command = Command::Select { numbers: body.numbers };
    backend.hall.rooms().play::<Bingo>(room, &caller, &key.step("select"), command).await?;
    Ok(Json(Success::saying("Numbers selected. Now arrange your grid.")))
}

#[derive(Deserialize, ToSchema)]
struct ArrangeGrid {
    alien_id: Option<AlienId>,
    grid: Grid,
    /// 64 hex digits of the player's own, to stir into the draw.
    entropy: Option<Entropy>,
}

/// Place the picked numbers in three rows of three.
#[utoipa::path(post, path = "/api/game/{lobby_id}/numbers/arrange", tag = "bingo",
    params(("lobby_id" = RoomId, Path)), request_body = ArrangeGrid,
    responses((status = OK, body = Success)))]
async fn arrange(
    State(backend): State<Backend>,
    Player(caller): Player,
    RoomPath(room): RoomPath,
    Key(key): Key,
    Body(body): Body<ArrangeGrid>,
) -> Reply<Success> {
    check_sender(&caller, body.alien_id)?;
    let command = Command::Arrange { grid: body.grid, entropy: body.entropy };
    backend.hall.rooms().play::<Bingo>(room, &caller, &key.step("arrange"), command).await?;
    Ok(Json(Success { verified: Some(true), ..Success::saying("Grid arrangement verified") }))
}

#[derive(Deserialize, ToSchema)]
struct Ready {
    alien_id: Option<AlienId>,
    entropy: Option<Entropy>,
}

/// Offer to stop waiting. The wait ends when two or more are present and all are ready.
#[utoipa::path(post, path = "/api/game/{lobby_id}/ready", tag = "bingo",
    params(("lobby_id" = RoomId, Path)), request_body = Ready,
    responses((status = OK, body = Success)))]
async fn ready(
    State(backend): State<Backend>,
    Player(caller): Player,
    RoomPath(room): RoomPath,
    Key(key): Key,
    Body(body): Body<Ready>,
) -> Reply<Success> {
    check_sender(&caller, body.alien_id)?;
    let command = Command::Ready { entropy: body.entropy };
    backend.hall.rooms().play::<Bingo>(room, &caller, &key.step("ready"), command).await?;
    Ok(Json(Success::saying("You are ready.")))
}

#[derive(Serialize, ToSchema)]
struct ValidClaim {
    valid: bool,
    winner: bool,
    pot: Coins,
    message: String,
    pattern: Pattern,
}

#[derive(Serialize, ToSchema)]
struct FalseClaim {
    valid: bool,
    kicked: bool,
    message: &'static str,
    /// What the closest line lacked.
    missing_numbers: Vec<Ball>,
}

/// Claim the pot. A false claim ends the game for the caller; a claim after the win is a 409.
#[utoipa::path(post, path = "/api/game/{lobby_id}/claim", tag = "bingo",
    params(("lobby_id" = RoomId, Path)), request_body = Sender,
    responses((status = OK, body = ValidClaim), (status = BAD_REQUEST, body = FalseClaim)))]
async fn claim(
    State(backend): State<Backend>,
    Player(caller): Player,
    RoomPath(room): RoomPath,
    Key(key): Key,
    Body(body): Body<Sender>,
) -> Result<Response, Problem> {
    check_sender(&caller, body.alien_id)?;
    match backend
        .hall
        .rooms()
        .play::<Bingo>(room, &caller, &key.step("claim"), Command::Claim)
        .await?
    {
        bingo::Reply::Won { pot, pattern } => {
            let message = format!("🎉 YOU WON! +{} Alien coins", format_coins(pot));
            Ok(Json(ValidClaim { valid: true, winner: true, pot, message, pattern })
                .into_response())
        }
        bingo::Reply::Kicked { missing_numbers } => {
            let message = "Invalid claim. You've been removed from the game.";
            let body = FalseClaim { valid: false, kicked: true, message, missing_numbers };
            Ok((StatusCode::BAD_REQUEST, Json(body)).into_response())
        }
        _ => Err(key_reused()),
    }
}

/// Leave. The buy-in is refunded while the lobby is forming, and forfeited after.
#[utoipa::path(post, path = "/api/game/{lobby_id}/leave", tag = "bingo",
    params(("lobby_id" = RoomId, Path)), request_body = Sender,
    responses((status = OK, body = Success)))]
async fn leave_lobby(
    State(backend): State<Backend>,
    Player(caller): Player,
    RoomPath(room): RoomPath,
    Key(key): Key,
    Body(body): Body<Sender>,
) -> Reply<Success> {
    check_sender(&caller, body.alien_id)?;
    backend.hall.rooms().look(room, None).await?.room::<Bingo>()?;
    backend.hall.rooms().ask(room, &caller, &key.step("leave"), RoomCommand::Leave).await?;
    Ok(Json(Success::saying("You have left the game.")))
}
