//! The routes that do not belong to one game. Each handler carries its own OpenAPI description.

mod accounts;
mod admin;
mod boards;
mod hall;
mod lobby;
mod openapi;
mod players;
mod room_socket;
mod rooms;
mod sets;

use std::sync::OnceLock;

pub use accounts::HANDOVER_PATH;
pub use admin::{BackupFolder, LOGO_PATH, MAX_LOGO_BYTES};
use axum::{Json, Router, extract::State};
use parlour_service::{
    Backend, Problem,
    api::{GameSchemas, Reply, Routes, extract::RawJson},
    game::ConfiguredGames,
};
use serde::Serialize;
pub use sets::{drained_on_drop, reads_own_body};
use utoipa::ToSchema;
use utoipa_axum::routes;

pub fn router(games: &ConfiguredGames) -> Router<Backend> {
    all(games).split().0
}

fn all(games: &ConfiguredGames) -> Routes {
    let own = Routes::new()
        .routes(routes!(health))
        .routes(routes!(document))
        .merge(players::routes())
        .merge(accounts::routes())
        .merge(admin::routes())
        .merge(hall::routes())
        .merge(lobby::routes())
        .merge(boards::routes())
        .merge(rooms::routes())
        .merge(sets::routes());
    games.offered().fold(own, |routes, game| routes.merge((game.routes)()))
}

fn game_schemas(games: &ConfiguredGames) -> Vec<GameSchemas> {
    games.offered().map(|game| (game.schemas)()).collect()
}

/// This document.
#[utoipa::path(get, path = "/api/openapi.json", tag = "hall",
    security(()), responses((status = OK, body = Object)))]
async fn document(State(Backend { games, .. }): State<Backend>) -> RawJson {
    static DOCUMENT: OnceLock<String> = OnceLock::new();
    let write = || {
        let schemas = game_schemas(&games);
        openapi::document(openapi::describe(all(&games), &schemas), &schemas).to_string()
    };
    RawJson(DOCUMENT.get_or_init(write).clone())
}

#[derive(Serialize, ToSchema)]
struct Health {
    status: &'static str,
}

/// Whether this node can serve. It is 503 while Redis is away or refuses writes.
#[utoipa::path(get, path = "/health", tag = "hall",
    security(()), responses((status = OK, body = Health)))]
async fn health(State(backend): State<Backend>) -> Reply<Health> {
    backend.hall.ping().await?;
    if let Some(cause) = backend.hall.write_refusal().await {
        return Err(Problem::new(503, "unavailable", format!("{cause}.")));
    }
    Ok(Json(Health { status: "ok" }))
}
