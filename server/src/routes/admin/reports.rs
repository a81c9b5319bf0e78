//! What an operator reads: players' reports, the collusion report, and the operators' own log.

use axum::Json;
use parlour_engine::{LogEntry, Page, Report, SharedOrigin};
use parlour_service::api::{
    Reply, Routes,
    extract::{Admin, Path, Query},
};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{Acted, Paging};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(reports))
        .routes(routes!(dismiss))
        .routes(routes!(collusion))
        .routes(routes!(log))
}

#[derive(Serialize, ToSchema)]
struct WaitingReports {
    reports: Vec<Report>,
    next: Option<String>,
}

/// The reports that wait, oldest first.
#[utoipa::path(get, path = "/api/admin/reports", tag = "operator", params(Paging),
    responses((status = OK, body = WaitingReports)))]
async fn reports(Admin(operator): Admin, Query(page): Query<Paging>) -> Reply<WaitingReports> {
    let Page { items, next } = operator.reports(page.after.as_deref()).await?;
    Ok(Json(WaitingReports { reports: items, next }))
}

/// Close a report without doing anything about it.
#[utoipa::path(post, path = "/api/admin/reports/{id}/dismiss", tag = "operator",
    params(("id" = String, Path)), responses((status = OK, body = Acted)))]
async fn dismiss(Admin(operator): Admin, Path(id): Path<String>) -> Reply<Acted> {
    operator.dismiss_report(&id).await?;
    Ok(Json(Acted {}))
}

#[derive(Serialize, ToSchema)]
struct CollusionReport {
    tables: usize,
    suspect_tables: usize,
    shared: Vec<SharedOrigin>,
    next: Option<String>,
}

/// Players who shared a device or an address at a poker table in the last seven days.
#[utoipa::path(get, path = "/api/admin/collusion", tag = "operator", params(Paging),
    responses((status = OK, body = CollusionReport)))]
async fn collusion(Admin(operator): Admin, Query(page): Query<Paging>) -> Reply<CollusionReport> {
    let report = operator.collusion().await?;
    let (tables, suspect_tables) = (report.tables, report.suspect_tables);
    let Page { items, next } = Page::of(report.shared, page.after.as_deref())?;
    Ok(Json(CollusionReport { tables, suspect_tables, shared: items, next }))
}

#[derive(Serialize, ToSchema)]
struct OperatorLog {
    entries: Vec<LogEntry>,
    next: Option<String>,
}

/// What operators have done, newest first.
#[utoipa::path(get, path = "/api/admin/log", tag = "operator", params(Paging),
    responses((status = OK, body = OperatorLog)))]
async fn log(Admin(operator): Admin, Query(page): Query<Paging>) -> Reply<OperatorLog> {
    let Page { items, next } = operator.log(page.after.as_deref()).await?;
    Ok(Json(OperatorLog { entries: items, next }))
}
