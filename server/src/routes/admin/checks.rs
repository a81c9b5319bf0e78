//! The hall's overview, its audit and its backup.

use std::{fs, path::PathBuf};

use anyhow::Context;
use axum::{
    Json,
    body::Body,
    extract::{Request, State},
    http::header::CONTENT_DISPOSITION,
    response::{IntoResponse, Response},
};
use parlour_engine::{Audit, Operator, Overview};
use parlour_service::{
    Backend, Problem,
    api::{Reply, Routes, extract::Admin},
};
use tokio::{runtime::Handle, sync::Semaphore, task::spawn_blocking};
use tower_http::services::ServeFile;
use utoipa_axum::routes;

use crate::backup;

/// The data folder, whose packs go into a backup.
#[derive(Clone)]
pub struct BackupFolder(pub PathBuf);

pub fn routes() -> Routes {
    Routes::new().routes(routes!(overview)).routes(routes!(audit)).routes(routes!(download))
}

/// The hall's counts, its storage, and its last audit and backup.
#[utoipa::path(get, path = "/api/admin/overview", tag = "operator",
    responses((status = OK, body = Overview)))]
async fn overview(Admin(operator): Admin) -> Reply<Overview> {
    Ok(Json(operator.overview().await?))
}

/// Check the books. They balance if there are no `differences`.
#[utoipa::path(post, path = "/api/admin/audit", tag = "operator",
    responses((status = OK, body = Audit)))]
async fn audit(Admin(operator): Admin) -> Reply<Audit> {
    Ok(Json(operator.audit().await?))
}

/// Make a backup and download it. Play waits while it is copied.
#[utoipa::path(post, path = "/api/admin/backup", tag = "operator",
    responses((status = OK, content_type = "application/octet-stream")))]
async fn download(
    State(backend): State<Backend>,
    Admin(operator): Admin,
) -> Result<Response, Problem> {
    static TURN: Semaphore = Semaphore::const_new(1);
    let busy = |_| Problem::new(409, "backup_running", "A backup is being made. Wait for it.");
    let turn = TURN.try_acquire().map_err(busy)?;
    let (folder, runtime) = (backend.resource::<BackupFolder>().clone(), Handle::current());
    // On a thread of its own it cannot stall rooms with its file writes. It also runs to its end if
    // the browser goes away, so Redis is never left paused.
    let made = spawn_blocking(move || (runtime.block_on(make(&operator, &folder)), turn).0);
    let file = made.await.map_err(|_| Problem::internal())?.map_err(|error| {
        Problem::new(503, "backup_failed", format!("The backup failed: {error:#}."))
    })?;
    let now = jiff::Timestamp::from_millisecond(backend.hall.now_ms() as i64).unwrap_or_default();
    let name = format!("attachment; filename=parlour-{}.backup", now.strftime("%Y-%m-%d-%H%M"));
    Ok(([(CONTENT_DISPOSITION, name)], file).into_response())
}

/// The file is deleted before this returns. The response holds it open until it has been sent.
async fn make(
    operator: &Operator,
    BackupFolder(data_dir): &BackupFolder,
) -> anyhow::Result<Response> {
    let drafts = fs::create_dir_all(data_dir)
        .and_then(|()| tempfile::TempDir::with_prefix_in(".download-", data_dir))
        .context("the node cannot write in its data folder")?;
    let (dump, path) = (operator.begin_backup().await?, drafts.path().join("backup"));
    backup::save(&dump, data_dir, &path).await?;
    Ok(ServeFile::new(path).try_call(Request::new(Body::empty())).await?.into_response())
}
