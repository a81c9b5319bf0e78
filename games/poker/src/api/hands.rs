//! Hands, finished or in progress, each as the caller saw it. Without a token that is as a spectator.

use axum::{Json, extract::State, http::header, response::IntoResponse};
use parlour_rules::{
    Game, RoomId,
    poker::{HandLog, Poker, Proof, View, phh},
};
use parlour_service::{
    Backend, Problem,
    api::{
        Reply, Routes,
        extract::{Path, Query, RoomPath, Viewer},
    },
};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use crate::service;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(history))
        .routes(routes!(log))
        .routes(routes!(state))
        .routes(routes!(export))
        .routes(routes!(proof))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Paging {
    /// Only hands with a lower number than this.
    before: Option<u16>,
}

/// The table's last 20 finished hands, newest first.
#[utoipa::path(get, path = "/api/tables/{id}/hands", operation_id = "table_hands", tag = "poker",
    params(("id" = RoomId, Path), Paging),
    security(()), responses((status = OK, body = Vec<HandLog>)))]
async fn history(
    State(backend): State<Backend>,
    viewer: Viewer,
    RoomPath(table): RoomPath,
    Query(paging): Query<Paging>,
) -> Reply<Vec<HandLog>> {
    Ok(Json(service::history(&backend.hall, table, paging.before, viewer.id()).await?))
}

/// A hand's set-up and actions.
#[utoipa::path(get, path = "/api/hands/{id}/log", operation_id = "hand_log", tag = "poker",
    params(("id" = String, Path)), security(()), responses((status = OK, body = HandLog)))]
async fn log(
    State(backend): State<Backend>,
    viewer: Viewer,
    Path(id): Path<String>,
) -> Reply<HandLog> {
    Ok(Json(service::log(&backend.hall, &id, viewer.id()).await?))
}

#[derive(Serialize, ToSchema)]
struct ReplayedState {
    #[serde(rename = "type")]
    view_type: &'static str,
    #[serde(flatten)]
    view: View,
}

/// The table after one of the log's actions, counted from 0.
#[utoipa::path(get, path = "/api/hands/{id}/state/{actionIndex}", operation_id = "hand_state",
    tag = "poker", params(("id" = String, Path), ("actionIndex" = usize, Path)),
    security(()), responses((status = OK, body = ReplayedState)))]
async fn state(
    State(backend): State<Backend>,
    viewer: Viewer,
    Path((id, index)): Path<(String, usize)>,
) -> Reply<ReplayedState> {
    let view = service::log(&backend.hall, &id, viewer.id()).await?.state(index)?;
    Ok(Json(ReplayedState { view_type: Poker::VIEW_TYPE, view }))
}

/// The hand as a PHH file, for `parlour replay` and other tools.
#[utoipa::path(get, path = "/api/hands/{id}/phh", operation_id = "hand_phh", tag = "poker",
    params(("id" = String, Path)),
    security(()), responses((status = OK, body = String, content_type = "text/plain")))]
async fn export(
    State(backend): State<Backend>,
    viewer: Viewer,
    Path(id): Path<String>,
) -> Result<impl IntoResponse, Problem> {
    let log = service::log(&backend.hall, &id, viewer.id()).await?;
    let file = format!("attachment; filename=\"parlour-{}.phh\"", log.hand_id);
    Ok(([(header::CONTENT_DISPOSITION, file)], phh::write(&log)))
}

/// The hand's commitments and the cards that open them, for `parlour verify`.
#[utoipa::path(get, path = "/api/hands/{id}/proof", operation_id = "hand_proof", tag = "poker",
    params(("id" = String, Path)), security(()), responses((status = OK, body = Proof)))]
async fn proof(
    State(backend): State<Backend>,
    viewer: Viewer,
    Path(id): Path<String>,
) -> Reply<Proof> {
    Ok(Json(service::proof(&backend.hall, &id, viewer.id()).await?))
}
