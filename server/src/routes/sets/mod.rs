//! Members' own sets.

mod body;
mod sheets;
mod uploads;

use axum::{Json, body::Body, extract::State};
pub use body::{drained_on_drop, reads_own_body};
use parlour_engine::{Allowance, Caller, background};
use parlour_rules::sets::{Draft, Item, Summary};
use parlour_service::{
    Backend, Problem,
    api::{
        Reply, Routes,
        extract::{Key, Path, Player, Viewer, parse_json},
        nesting,
    },
};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::accounts::Done;

const MAX_JSON_MB: u32 = 4;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list, create))
        .routes(routes!(read, replace, delete))
        .merge(sheets::routes())
        .merge(uploads::routes())
}

#[derive(Serialize, ToSchema)]
struct OwnSets {
    /// The last changed first.
    sets: Vec<Summary>,
    allowance: Allowance,
}

#[derive(Serialize, ToSchema)]
pub(in crate::routes) struct WholeSet {
    #[serde(flatten)]
    pub summary: Summary,
    /// Left out for anyone but the owner.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub items: Option<Vec<Item>>,
}

/// The caller's sets, and their limits.
#[utoipa::path(get, path = "/api/sets", tag = "sets", operation_id = "list_sets",
    responses((status = OK, body = OwnSets)))]
async fn list(
    State(Backend { hall, .. }): State<Backend>,
    Player(caller): Player,
) -> Reply<OwnSets> {
    let (sets, allowance) =
        (hall.sets().list(&caller.id).await?, hall.sets().allowance(&caller.id).await?);
    Ok(Json(OwnSets { sets, allowance }))
}

/// Make a set. The caller needs a password.
#[utoipa::path(post, path = "/api/sets", tag = "sets", operation_id = "create_set",
    request_body = Draft, responses((status = OK, body = Summary)))]
async fn create(
    State(backend): State<Backend>,
    Player(caller): Player,
    Key(key): Key,
    body: Body,
) -> Reply<Summary> {
    let draft = draft(&backend, &caller, body).await?;
    Ok(Json(backend.hall.sets().create(&caller, &key, draft).await?))
}

/// A set's title and counts, and for its owner the items.
#[utoipa::path(get, path = "/api/sets/{id}", tag = "sets", operation_id = "read_set",
    params(("id" = String, Path)), security(()), responses((status = OK, body = WholeSet)))]
async fn read(
    State(Backend { hall, .. }): State<Backend>,
    viewer: Viewer,
    Path(id): Path<String>,
) -> Reply<WholeSet> {
    let summary = hall.sets().summary(&id.parse()?).await?;
    let items = match viewer.id() == Some(&summary.owner) {
        true => Some(hall.sets().items(&summary.id).await?),
        false => None,
    };
    Ok(Json(WholeSet { summary, items }))
}

/// Replace a set's title and items. Live games keep what they were opened with.
#[utoipa::path(put, path = "/api/sets/{id}", tag = "sets", operation_id = "replace_set",
    params(("id" = String, Path)), request_body = Draft, responses((status = OK, body = Summary)))]
async fn replace(
    State(backend): State<Backend>,
    Player(caller): Player,
    Key(key): Key,
    Path(id): Path<String>,
    body: Body,
) -> Reply<Summary> {
    let set = backend.hall.sets().owned(&caller, &id.parse()?).await?.id;
    let draft = draft(&backend, &caller, body).await?;
    Ok(Json(backend.hall.sets().replace(&caller, &key, &set, draft).await?))
}

/// Delete a set. Live games play on.
#[utoipa::path(delete, path = "/api/sets/{id}", tag = "sets", operation_id = "delete_set",
    params(("id" = String, Path)), responses((status = OK, body = Done)))]
async fn delete(
    State(backend): State<Backend>,
    Player(caller): Player,
    Path(id): Path<String>,
) -> Reply<Done> {
    backend.hall.sets().delete(&caller, &id.parse()?).await?;
    Ok(Json(Done {}))
}

async fn draft(backend: &Backend, caller: &Caller, body: Body) -> Result<Draft, Problem> {
    backend.hall.sets().must_be_member(caller).await?;
    let parse = |json: Vec<u8>| Ok(nesting::check(&json).and_then(|()| parse_json(&json)));
    body::with(caller, body, MAX_JSON_MB, async |json| background::run(move || parse(json)).await?)
        .await
}
