//! The hall's own name, looks and games, and its notice.

use axum::{Json, body::Bytes, extract::State};
use parlour_engine::SettingsChange;
use parlour_service::{
    Backend, Problem,
    api::{
        Reply, Routes,
        extract::{Admin, Body},
    },
};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::Acted;
use crate::routes::hall::About;

pub const LOGO_PATH: &str = "/api/admin/logo";
pub const MAX_LOGO_BYTES: usize = 256 * 1024;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(settings)).routes(routes!(logo)).routes(routes!(notice))
}

/// A field that is left out stays as it is, and an empty text restores the default.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct HallSettings {
    name: Option<String>,
    /// Such as `#1259d6`. White text must be readable on it.
    accent: Option<String>,
    /// Whom the sign-in page says to ask about a forgotten password.
    contact: Option<String>,
    /// The games to offer. The others open no new rooms.
    games: Option<Vec<String>>,
    /// Whether obscene names are refused.
    filter_names: Option<bool>,
    /// Whether members may upload pictures and sounds for their sets.
    uploads: Option<bool>,
}

/// Change the hall's settings. Every node has them within a second.
#[utoipa::path(post, path = "/api/admin/settings", tag = "operator", request_body = HallSettings,
    responses((status = OK, body = About)))]
async fn settings(
    State(backend): State<Backend>,
    Admin(operator): Admin,
    Body(HallSettings { name, accent, contact, games, filter_names, uploads }): Body<HallSettings>,
) -> Reply<About> {
    let closed_games = games.map(|games| all_but(&backend, &games)).transpose()?;
    let allows_any_name = filter_names.map(|filters| !filters);
    let change = SettingsChange {
        name,
        accent,
        contact,
        closed_games,
        allows_any_name,
        takes_uploads: uploads,
    };
    operator.change_settings(change).await?;
    Ok(Json(About::of(&backend)))
}

/// The games to close. Those are what is stored, so that a later release's new game is offered.
fn all_but(backend: &Backend, games: &[String]) -> Result<Vec<&'static str>, Problem> {
    let mut kinds = Vec::from_iter(backend.games.offered().map(|game| game.kind));
    if games.is_empty() {
        return Err(Problem::new(400, "no_games", "Offer at least one game."));
    }
    if !games.iter().all(|game| kinds.contains(&game.as_str())) {
        let message = format!("Each game is one of: {}.", kinds.join(", "));
        return Err(Problem::new(400, "unknown_game", message));
    }
    kinds.retain(|kind| !games.iter().any(|game| game == kind));
    Ok(kinds)
}

/// Set the logo. The body is a PNG, JPEG or WebP of at most 256 KB, or empty to remove it.
#[utoipa::path(post, path = LOGO_PATH, tag = "operator",
    request_body(content_type = "application/octet-stream"),
    responses((status = OK, body = About)))]
async fn logo(State(backend): State<Backend>, Admin(operator): Admin, file: Bytes) -> Reply<About> {
    operator.set_logo(&file).await?;
    Ok(Json(About::of(&backend)))
}

#[derive(Deserialize, ToSchema)]
struct NewNotice {
    /// At most 140 characters. An empty one takes the notice down.
    text: String,
    /// How long it stays: 1 to 1,440. Left out, 15.
    minutes: Option<u64>,
}

/// Show a notice on every screen.
#[utoipa::path(post, path = "/api/admin/notice", tag = "operator", request_body = NewNotice,
    responses((status = OK, body = Acted)))]
async fn notice(Admin(operator): Admin, Body(body): Body<NewNotice>) -> Reply<Acted> {
    operator.post_notice(body.text, body.minutes.unwrap_or(15)).await?;
    Ok(Json(Acted {}))
}
