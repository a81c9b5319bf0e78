//! The REST API. Each handler is a thin door onto one operation, and describes itself for OpenAPI.

mod bingo;
mod players;
mod poker;
mod quiz;
mod rooms;

use axum::{Json, Router, extract::State, routing::get};
use parlour_app::{Problem, backend::Backend};
use serde::Serialize;
use utoipa::{OpenApi, ToSchema};
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::http::extract::RawJson;

/// What every handler returns.
pub type Reply<T> = Result<Json<T>, Problem>;
pub type Routes = OpenApiRouter<Backend>;

#[derive(OpenApi)]
#[openapi(info(title = "Parlour"))]
struct Api;

pub fn router() -> Router<Backend> {
    let (router, api) = OpenApiRouter::with_openapi(Api::openapi())
        .routes(routes!(health))
        .merge(players::routes())
        .merge(rooms::routes())
        .merge(bingo::routes())
        .merge(quiz::routes())
        .merge(poker::routes())
        .split_for_parts();
    let api = api.to_json().expect("an OpenAPI document is plain data");
    router.route("/api/openapi.json", get(async move || RawJson(api)))
}

#[derive(Serialize, ToSchema)]
struct Health {
    status: &'static str,
}

/// Whether this node can serve. It is 503 while Redis is away.
#[utoipa::path(get, path = "/health", tag = "hall", responses((status = OK, body = Health)))]
async fn health(State(backend): State<Backend>) -> Reply<Health> {
    backend.hall.ping().await?;
    Ok(Json(Health { status: "ok" }))
}
