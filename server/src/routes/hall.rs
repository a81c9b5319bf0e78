//! What the operator has set up, for anyone to read, and players' reports to the operator.

use axum::{
    Json,
    extract::State,
    http::header::{CACHE_CONTROL, CONTENT_TYPE},
    response::{IntoResponse, Response},
};
use parlour_rules::{PlayerId, RoomId};
use parlour_service::{
    Backend, DEFAULT_HALL_NAME, Problem,
    api::{
        Reply, Routes,
        extract::{Body, Player},
    },
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::accounts::Done;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(about))
        .routes(routes!(notice))
        .routes(routes!(logo))
        .routes(routes!(report))
}

#[derive(Serialize, ToSchema)]
#[schema(as = AboutHall)]
pub(super) struct About {
    name: String,
    accent: Option<String>,
    /// The logo's path.
    logo: Option<String>,
    /// Whom to ask about a forgotten password.
    contact: Option<String>,
    games: Vec<&'static str>,
    /// Whether obscene names are refused.
    filter_names: bool,
    /// Whether members may upload pictures and sounds for their sets.
    uploads: bool,
}

impl About {
    pub fn of(backend: &Backend) -> Self {
        let settings = backend.hall.settings();
        Self {
            name: settings.name.as_deref().unwrap_or(DEFAULT_HALL_NAME).into(),
            accent: settings.accent.clone(),
            logo: backend.logo_url(),
            contact: settings.contact.clone(),
            games: backend.open_games(),
            filter_names: !settings.allows_any_name,
            uploads: !settings.refuses_uploads,
        }
    }
}

/// The hall's name, looks and games.
#[utoipa::path(get, path = "/api/hall", tag = "hall",
    security(()), responses((status = OK, body = About)))]
async fn about(State(backend): State<Backend>) -> Reply<About> {
    Ok(Json(About::of(&backend)))
}

#[derive(Serialize, ToSchema)]
struct HallNotice {
    /// Empty if there is none.
    text: String,
}

/// The operator's notice. It comes from the node's memory, so it is cheap to ask for often.
#[utoipa::path(get, path = "/api/hall/notice", tag = "hall",
    security(()), responses((status = OK, body = HallNotice)))]
async fn notice(State(Backend { hall, .. }): State<Backend>) -> Reply<HallNotice> {
    Ok(Json(HallNotice { text: hall.settings().notice(hall.now_ms()).unwrap_or_default().into() }))
}

/// The hall's logo. Use the path that `GET /api/hall` gives, which changes with the picture.
#[utoipa::path(get, path = "/api/hall/logo", tag = "hall",
    security(()), responses((status = OK, content_type = "image/*")))]
async fn logo(State(backend): State<Backend>) -> Result<Response, Problem> {
    let none = || Problem::new(404, "no_logo", "This hall has no logo of its own.");
    let (media_type, file) = backend.hall.logo().await?.ok_or_else(none)?;
    Ok(([(CONTENT_TYPE, media_type), (CACHE_CONTROL, "public, max-age=86400")], file)
        .into_response())
}

#[derive(Deserialize, ToSchema)]
struct NewReport {
    player: PlayerId,
    /// With `line`, the room whose chat it is in.
    room: Option<RoomId>,
    /// The `number` of a chat line. Left out, the player's name is reported.
    line: Option<u64>,
}

/// Report a name or a chat line to the operator.
#[utoipa::path(post, path = "/api/reports", tag = "players", request_body = NewReport,
    responses((status = OK, body = Done)))]
async fn report(
    State(backend): State<Backend>,
    Player(caller): Player,
    Body(NewReport { player, room, line }): Body<NewReport>,
) -> Reply<Done> {
    if line.is_some() && room.is_none() {
        return Err(Problem::new(400, "invalid_request", "A `line` needs its `room`."));
    }
    backend.hall.report(&caller, &player, room.zip(line)).await?;
    Ok(Json(Done {}))
}
