//! The routes of the game of the day.

use axum::{Json, extract::State, http::StatusCode};
use parlour_service::{
    Backend, Problem,
    api::{
        Reply, Routes,
        extract::{Player, Viewer},
    },
};
use utoipa_axum::routes;

use super::service::{self, Daily};
use crate::api::{Game, created};

pub(crate) fn routes() -> Routes {
    Routes::new().routes(routes!(standing, play))
}

/// Today's board, and the caller's result and streak.
#[utoipa::path(get, path = "/api/quiz/daily", tag = "quiz", operation_id = "quiz_daily_board",
    security(()), responses((status = OK, body = Daily)))]
async fn standing(State(backend): State<Backend>, Viewer(viewer): Viewer) -> Reply<Daily> {
    Ok(Json(Daily::of(&backend, viewer.as_ref()).await?))
}

/// The caller's game of the day. Asked again on the same day, it is the same game.
#[utoipa::path(post, path = "/api/quiz/daily", tag = "quiz", operation_id = "quiz_daily",
    responses((status = CREATED, body = Game)))]
async fn play(
    State(backend): State<Backend>,
    Player(caller): Player,
) -> Result<(StatusCode, Json<Game>), Problem> {
    let room = service::open(&backend, &caller).await?;
    created(backend, caller, room).await
}
