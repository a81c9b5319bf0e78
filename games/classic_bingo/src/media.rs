//! The pictures and sounds of a game on items. No address names a file, because that would tell
//! which item a call is.

use axum::{extract::State, http::HeaderMap, response::Response};
use parlour_rules::{RoomId, classic_bingo::ClassicBingo, sets::FileId};
use parlour_service::{
    Backend, Problem,
    api::extract::{Path, Query, Viewer},
};

use crate::decks::{Contents, Naming};

async fn serve(
    backend: &Backend,
    file: Option<&FileId>,
    request: &HeaderMap,
) -> Result<Response, Problem> {
    let none = || Problem::new(404, "no_such_media", "This game shows no such picture or sound.");
    backend.media(file.ok_or_else(none)?, request).await
}

/// The picture or the sound of a call that has been made. The first call is 1.
#[utoipa::path(get, path = "/api/rooms/{id}/calls/{call}/media", tag = "classic_bingo",
    operation_id = "call_media", params(("id" = String, Path), ("call" = usize, Path)),
    security(()), responses((status = OK, content_type = "*/*"),
        (status = PARTIAL_CONTENT, content_type = "*/*"), (status = RANGE_NOT_SATISFIABLE)))]
pub async fn call(
    State(backend): State<Backend>,
    Path((room, call)): Path<(String, usize)>,
    request: HeaderMap,
) -> Result<Response, Problem> {
    let snapshot = backend.hall.rooms().look(room.parse::<RoomId>()?, None).await?;
    serve(&backend, snapshot.room::<ClassicBingo>()?.call_file(call), &request).await
}

/// The picture on the cards for an item's number, in a game whose style is `pictures`.
#[utoipa::path(get, path = "/api/rooms/{id}/pictures/{number}", tag = "classic_bingo",
    operation_id = "card_picture", params(("id" = String, Path), ("number" = u8, Path)),
    security(()), responses((status = OK, content_type = "image/*")))]
pub async fn card_picture(
    State(backend): State<Backend>,
    Path((room, number)): Path<(String, u8)>,
    request: HeaderMap,
) -> Result<Response, Problem> {
    let snapshot = backend.hall.rooms().look(room.parse::<RoomId>()?, None).await?;
    serve(&backend, snapshot.room::<ClassicBingo>()?.card_picture(number), &request).await
}

/// The same for cards that are printed ahead. It takes the query of the page that prints them.
#[utoipa::path(get, path = "/classic_bingo/print/pictures/{number}", tag = "classic_bingo",
    operation_id = "printed_picture", params(("number" = u8, Path), Naming, Contents),
    security(()), responses((status = OK, content_type = "image/*")))]
pub async fn printed_picture(
    State(backend): State<Backend>,
    viewer: Viewer,
    Path(number): Path<u8>,
    Query(naming): Query<Naming>,
    Query(contents): Query<Contents>,
    request: HeaderMap,
) -> Result<Response, Problem> {
    let stock = match contents.choice(naming.name()?)? {
        Some(choice) => Some(choice.stock(&backend, viewer.id()).await?),
        None => None,
    };
    serve(&backend, stock.as_ref().and_then(|stock| stock.card_picture(number)), &request).await
}
