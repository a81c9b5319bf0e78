//! A bingo view in the shape that polling clients read.

use std::collections::BTreeMap;

use axum::{Json, extract::State};
use parlour_rules::{
    Coins, Millis, Name, PlayerId, RoomId,
    bingo::{Ball, Bingo, Grid, SeatView, Selection, Standing, Status},
    fair::Digest,
};
use parlour_service::{
    Backend,
    api::{
        Reply,
        extract::{Player, RoomPath},
    },
};
use serde::Serialize;
use utoipa::ToSchema;

#[derive(Serialize, ToSchema)]
pub struct LobbyStatus {
    lobby_id: RoomId,
    status: Status,
    buy_in_amount: Coins,
    pot: Coins,
    player_count: usize,
    players: BTreeMap<PlayerId, LobbyPlayer>,
    latest_number: Option<Ball>,
    previous_number: Option<Ball>,
    winner: Option<PlayerId>,
    /// Seconds since calling began, or until then since the lobby opened.
    time_elapsed: u64,
    /// The hash of the draw's seed. Note it before sending entropy.
    commitment: Digest,
}

#[derive(Serialize, ToSchema)]
struct LobbyPlayer {
    alien_id: PlayerId,
    name: Name,
    bot: bool,
    /// Null for other players until the finish.
    numbers: Option<Selection>,
    /// Null for other players until the finish.
    grid: Option<Grid>,
    active: bool,
    joined_at: String,
}

/// The lobby as the caller may see it. Polling this counts as being present.
#[utoipa::path(get, path = "/api/game/{lobby_id}/status", tag = "bingo",
    params(("lobby_id" = RoomId, Path)), responses((status = OK, body = LobbyStatus)))]
pub async fn status(
    State(Backend { hall, .. }): State<Backend>,
    Player(caller): Player,
    RoomPath(room): RoomPath,
) -> Reply<LobbyStatus> {
    let view = hall.rooms().look(room, Some(&caller.id)).await?.view::<Bingo>(Some(&caller.id))?;
    Ok(Json(LobbyStatus {
        lobby_id: room,
        status: view.status,
        buy_in_amount: view.stake,
        pot: view.pot,
        player_count: view.seats.len(),
        latest_number: view.latest,
        previous_number: view.previous,
        winner: view.winner().cloned(),
        time_elapsed: view.elapsed_ms(hall.now_ms()) / 1000,
        commitment: view.commitment,
        players: view.seats.into_iter().map(|seat| (seat.player.clone(), seat.into())).collect(),
    }))
}

impl From<SeatView> for LobbyPlayer {
    fn from(seat: SeatView) -> Self {
        Self {
            alien_id: seat.player,
            name: seat.name,
            bot: seat.bot,
            numbers: seat.numbers,
            grid: seat.grid,
            active: seat.standing == Standing::Playing,
            joined_at: iso_8601(seat.joined_at_ms),
        }
    }
}

fn iso_8601(at_ms: Millis) -> String {
    jiff::Timestamp::from_second((at_ms / 1000) as i64).unwrap_or_default().to_string()
}
