//! Members' sets.

use axum::{Json, extract::State, http::HeaderMap, response::Response};
use parlour_engine::Page;
use parlour_rules::sets::{FileId, Summary};
use parlour_service::{
    Backend, Problem,
    api::{
        Reply, Routes,
        extract::{Admin, Path, Query},
    },
};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{Acted, Paging};
use crate::routes::sets::WholeSet;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(sets))
        .routes(routes!(set))
        .routes(routes!(remove_set))
        .routes(routes!(uploaded_file))
}

#[derive(Serialize, ToSchema)]
struct AllSets {
    sets: Vec<Summary>,
    next: Option<String>,
}

/// Every member's sets.
#[utoipa::path(get, path = "/api/admin/sets", tag = "operator", params(Paging),
    responses((status = OK, body = AllSets)))]
async fn sets(Admin(operator): Admin, Query(page): Query<Paging>) -> Reply<AllSets> {
    let Page { items, next } = operator.sets(page.after.as_deref()).await?;
    Ok(Json(AllSets { sets: items, next }))
}

/// A set with its items.
#[utoipa::path(get, path = "/api/admin/sets/{id}", tag = "operator",
    params(("id" = String, Path)), responses((status = OK, body = WholeSet)))]
async fn set(Admin(operator): Admin, Path(id): Path<String>) -> Reply<WholeSet> {
    let (summary, items) = operator.read_set(&id.parse()?).await?;
    Ok(Json(WholeSet { summary, items: Some(items) }))
}

/// Remove a set. Its pictures and sounds go at once, from live games too.
#[utoipa::path(post, path = "/api/admin/sets/{id}/remove", tag = "operator",
    params(("id" = String, Path)), responses((status = OK, body = Acted)))]
async fn remove_set(Admin(operator): Admin, Path(id): Path<String>) -> Reply<Acted> {
    operator.remove_set(&id.parse()?).await?;
    Ok(Json(Acted {}))
}

/// Any member's picture or sound.
#[utoipa::path(get, path = "/api/admin/uploads/{file}", tag = "operator",
    params(("file" = String, Path)), responses((status = OK, content_type = "*/*")))]
async fn uploaded_file(
    State(backend): State<Backend>,
    _: Admin,
    Path(file): Path<String>,
    request: HeaderMap,
) -> Result<Response, Problem> {
    let file = file.parse().ok().filter(FileId::is_upload).ok_or_else(FileId::not_found)?;
    backend.media(&file, &request).await
}
