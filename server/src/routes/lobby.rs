//! The public queues, for anyone to read.

use std::time::Duration;

use axum::extract::State;
use parlour_service::{
    Backend, Problem,
    api::{Routes, extract::RawJson},
    queues::PublicLobby,
};
use utoipa_axum::routes;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(lobby))
}

/// Who is waiting in each public queue, and which public games are being played.
#[utoipa::path(get, path = "/api/lobby", tag = "hall",
    security(()), responses((status = OK, body = PublicLobby)))]
async fn lobby(State(backend): State<Backend>) -> Result<RawJson, Problem> {
    let lobby = backend.public_lobby(Duration::ZERO).await?;
    Ok(RawJson(serde_json::to_string(&*lobby).map_err(parlour_engine::Error::from)?))
}
