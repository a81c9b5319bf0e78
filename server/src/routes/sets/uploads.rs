//! The pictures and sounds that members upload for their sets.

use axum::{Json, body::Body, extract::State, http::HeaderMap, response::Response};
use parlour_engine::background;
use parlour_packs::sets::prepare_upload;
use parlour_rules::sets::FileId;
use parlour_service::{
    Backend, Problem,
    api::{
        Reply, Routes,
        extract::{Path, Player},
    },
};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::body;
use crate::routes::accounts::Done;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(upload)).routes(routes!(read, discard))
}

#[derive(Serialize, ToSchema)]
struct Upload {
    /// For an item's `picture` or `sound`.
    file: FileId,
    /// Its size as it is stored.
    bytes: usize,
}

/// Upload a picture or a sound. It is deleted after a week unless a set uses it.
#[utoipa::path(post, path = "/api/uploads", tag = "sets",
    request_body(content_type = "application/octet-stream"),
    responses((status = OK, body = Upload)))]
async fn upload(
    State(Backend { hall, .. }): State<Backend>,
    Player(caller): Player,
    body: Body,
) -> Reply<Upload> {
    hall.sets().may_upload(&caller).await?;
    let prepare =
        async |file: Vec<u8>| Ok(background::run(move || Ok(prepare_upload(&file)?)).await?);
    let (format, bytes) = body::with(&caller, body, hall.options().sets.file_mb, prepare).await?;
    let file = hall.sets().upload(&caller, format.mime(), &bytes).await?;
    Ok(Json(Upload { file, bytes: bytes.len() }))
}

/// One of the caller's own files. Players get it through their game, which hides its name.
#[utoipa::path(get, path = "/api/uploads/{file}", tag = "sets", operation_id = "read_upload",
    params(("file" = String, Path)), responses((status = OK, content_type = "*/*")))]
async fn read(
    State(backend): State<Backend>,
    Player(caller): Player,
    Path(file): Path<String>,
    request: HeaderMap,
) -> Result<Response, Problem> {
    let file = file.parse()?;
    if !backend.hall.sets().has_uploaded(&caller.id, &file).await? {
        return Err(FileId::not_found().into());
    }
    backend.media(&file, &request).await
}

/// Give up a file that no set uses, so that it no longer counts against the caller's limit.
#[utoipa::path(delete, path = "/api/uploads/{file}", tag = "sets", operation_id = "discard_upload",
    params(("file" = String, Path)), responses((status = OK, body = Done)))]
async fn discard(
    State(backend): State<Backend>,
    Player(caller): Player,
    Path(file): Path<String>,
) -> Reply<Done> {
    backend.hall.sets().discard(&caller, &file.parse()?).await?;
    Ok(Json(Done {}))
}
