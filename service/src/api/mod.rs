//! What every REST route is built from.

pub mod extract;
pub mod nesting;
mod response;
mod routes;
mod schemas;

use axum::Json;
use parlour_rules::RoomId;
pub use routes::{Description, NamedSchemas, Routes};
pub use schemas::{GameSchemas, named};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{Backend, Problem};

/// What every handler returns.
pub type Reply<T> = Result<Json<T>, Problem>;

#[derive(Serialize, ToSchema)]
pub struct RoomLink {
    pub room: RoomId,
    pub game: &'static str,
    /// Set for a private room.
    pub code: Option<String>,
}

impl RoomLink {
    pub async fn to(backend: &Backend, room: RoomId) -> Reply<Self> {
        let snapshot = backend.hall.rooms().look(room, None).await?;
        let code = snapshot.lobby().code().map(ToString::to_string);
        Ok(Json(Self { room, game: snapshot.kind(), code }))
    }
}
