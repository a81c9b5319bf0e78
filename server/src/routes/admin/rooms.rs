//! The live rooms.

use axum::Json;
use parlour_engine::{LiveRoom, Page};
use parlour_service::api::{
    Reply, Routes,
    extract::{Admin, Path, Query},
};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{Acted, Paging};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(rooms)).routes(routes!(void))
}

#[derive(Serialize, ToSchema)]
struct LiveRooms {
    rooms: Vec<LiveRoom>,
    next: Option<String>,
}

/// The live rooms of all nodes. To watch one, use its own routes as any spectator does.
#[utoipa::path(get, path = "/api/admin/rooms", tag = "operator", params(Paging),
    responses((status = OK, body = LiveRooms)))]
async fn rooms(Admin(operator): Admin, Query(page): Query<Paging>) -> Reply<LiveRooms> {
    let Page { items, next } = operator.rooms(page.after.as_deref()).await?;
    Ok(Json(LiveRooms { rooms: items, next }))
}

/// Call a game off and refund its players. `id` may be a private room's code.
#[utoipa::path(post, path = "/api/admin/rooms/{id}/void", tag = "operator",
    params(("id" = String, Path)), responses((status = OK, body = Acted)))]
async fn void(Admin(operator): Admin, Path(id): Path<String>) -> Reply<Acted> {
    operator.void(operator.find_room(&id).await?).await?;
    Ok(Json(Acted {}))
}
