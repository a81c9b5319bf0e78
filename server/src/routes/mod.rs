//! The REST API. Each handler is a thin door onto one operation, and describes itself for OpenAPI.

mod accounts;
mod bingo;
mod boards;
mod openapi;
mod players;
mod poker;
mod quiz;
mod rooms;
mod table;

use std::sync::LazyLock;

pub use accounts::HANDOVER_PATH;
use axum::{Json, Router, extract::State};
use openapi::GameSchemas;
use parlour_app::{Problem, backend::Backend};
use parlour_rules::{bingo::Bingo, poker::Poker, quiz::Quiz};
use serde::Serialize;
pub use table::Routes;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::http::extract::RawJson;

/// What every handler returns.
pub type Reply<T> = Result<Json<T>, Problem>;

pub fn router() -> Router<Backend> {
    all().split().0
}

fn all() -> Routes {
    Routes::new()
        .routes(routes!(health))
        .routes(routes!(document))
        .merge(players::routes())
        .merge(accounts::routes())
        .merge(boards::routes())
        .merge(rooms::routes())
        .merge(bingo::routes())
        .merge(quiz::routes())
        .merge(poker::routes())
}

fn game_schemas() -> Vec<GameSchemas> {
    vec![GameSchemas::of::<Bingo>(), GameSchemas::of::<Poker>(), GameSchemas::of::<Quiz>()]
}

/// This document.
#[utoipa::path(get, path = "/api/openapi.json", tag = "hall",
    security(()), responses((status = OK, body = Object)))]
async fn document() -> RawJson {
    static DOCUMENT: LazyLock<String> = LazyLock::new(|| {
        let games = game_schemas();
        openapi::document(openapi::describe(all(), &games), &games).to_string()
    });
    RawJson(DOCUMENT.clone())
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
