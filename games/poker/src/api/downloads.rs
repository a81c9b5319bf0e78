//! A whole night in one answer: every hand of a table or a tournament, and a table's ledger.

use axum::{Json, extract::State, http::header, response::IntoResponse};
use parlour_engine::{Hall, Result};
use parlour_rules::{
    Game, PlayerId, RoomId,
    poker::{HandLog, LedgerLine, Page, Poker, ledger_csv, phh, stars},
    tournament::Tournament,
};
use parlour_service::{
    Backend, Problem,
    api::{
        Reply, Routes,
        extract::{RoomPath, Viewer},
    },
};
use utoipa_axum::routes;

use crate::service;

const TEXT: &str = "text/plain; charset=utf-8";

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(as_phh))
        .routes(routes!(as_stars))
        .routes(routes!(ledger))
        .routes(routes!(ledger_as_csv))
}

fn file(room: RoomId, name: &str, kind: &str, text: String) -> impl IntoResponse + use<> {
    let disposition = format!("attachment; filename=\"parlour-{room}-{name}\"");
    ([(header::CONTENT_TYPE, kind.to_owned()), (header::CONTENT_DISPOSITION, disposition)], text)
}

#[derive(Clone, Copy)]
enum Format {
    Phh,
    Stars,
}

async fn hands(
    hall: &Hall,
    room: RoomId,
    viewer: Option<PlayerId>,
    format: Format,
) -> Result<String> {
    let rooms = hall.rooms();
    match rooms.game_of(room).await?.as_deref() {
        Some(Tournament::KIND) => {
            let write = move |pages: Vec<<Tournament as Game>::Page>| match format {
                Format::Phh => {
                    phh::write_all(pages.iter().filter_map(|it| it.log(viewer.as_ref())))
                }
                Format::Stars => {
                    pages.iter().filter_map(|it| it.stars_text(room, viewer.as_ref())).collect()
                }
            };
            return rooms.with_pages::<Tournament, _>(room, write).await;
        }
        Some(Poker::KIND) => {}
        // This says whether the room is missing, or of another game.
        _ => _ = rooms.look(room, None).await?.room::<Poker>()?,
    }
    let write = move |pages: Vec<Page>| {
        let logs = pages.iter().filter_map(|page| match page {
            Page::Hand(hand) => Some(hand.log(viewer.as_ref())),
            Page::Closed { .. } => None,
        });
        match format {
            Format::Phh => phh::write_all(logs),
            Format::Stars => logs.map(|log: HandLog| stars::write(&log)).collect(),
        }
    };
    rooms.with_pages::<Poker, _>(room, write).await
}

/// Every finished hand of a table or a tournament as the caller saw it, as one PHH file.
#[utoipa::path(get, path = "/api/rooms/{id}/hands.phhs", operation_id = "hands_phh", tag = "poker",
    params(("id" = RoomId, Path)),
    security(()), responses((status = OK, body = String, content_type = "text/plain")))]
async fn as_phh(
    State(Backend { hall, .. }): State<Backend>,
    viewer: Viewer,
    RoomPath(room): RoomPath,
) -> Result<impl IntoResponse, Problem> {
    Ok(file(room, "hands.phhs", TEXT, hands(&hall, room, viewer.id().cloned(), Format::Phh).await?))
}

/// The same hands as PokerStars text, which trackers import.
#[utoipa::path(get, path = "/api/rooms/{id}/hands.txt", operation_id = "hands_text", tag = "poker",
    params(("id" = RoomId, Path)),
    security(()), responses((status = OK, body = String, content_type = "text/plain")))]
async fn as_stars(
    State(Backend { hall, .. }): State<Backend>,
    viewer: Viewer,
    RoomPath(room): RoomPath,
) -> Result<impl IntoResponse, Problem> {
    Ok(file(
        room,
        "hands.txt",
        TEXT,
        hands(&hall, room, viewer.id().cloned(), Format::Stars).await?,
    ))
}

/// Each player's buy-ins, cash-outs and net at a cash table, the biggest winner first.
#[utoipa::path(get, path = "/api/rooms/{id}/ledger", operation_id = "table_ledger", tag = "poker",
    params(("id" = RoomId, Path)), security(()), responses((status = OK, body = Vec<LedgerLine>)))]
async fn ledger(
    State(backend): State<Backend>,
    RoomPath(table): RoomPath,
) -> Reply<Vec<LedgerLine>> {
    Ok(Json(service::ledger(&backend.hall, table).await?))
}

/// The ledger for a spreadsheet.
#[utoipa::path(get, path = "/api/rooms/{id}/ledger.csv", operation_id = "table_ledger_csv",
    tag = "poker", params(("id" = RoomId, Path)),
    security(()), responses((status = OK, body = String, content_type = "text/csv")))]
async fn ledger_as_csv(
    State(backend): State<Backend>,
    RoomPath(table): RoomPath,
) -> Result<impl IntoResponse, Problem> {
    let text = ledger_csv(&service::ledger(&backend.hall, table).await?);
    Ok(file(table, "ledger.csv", "text/csv; charset=utf-8", text))
}
