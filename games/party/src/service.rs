//! Opening a party and its next evening, and the routes for its results.

use axum::{Json, extract::State, http::header, response::IntoResponse};
use parlour_engine::{ActionId, Caller, Listing, Result};
use parlour_rules::{
    Millis, Refusal, RoomId,
    party::{Party, Record, Settings, Standing},
};
use parlour_service::{
    Backend, Problem,
    api::{Reply, Routes, extract::RoomPath},
    game::{Bounds, GameService},
};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

/// The config file's `[party]`.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    result_ms: Millis,
}

impl Default for Config {
    fn default() -> Self {
        Self { result_ms: 10_000 }
    }
}

/// A party has no settings: its host chooses each game's.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PartySettings {}

pub struct Service;

impl GameService for Service {
    type Rules = Party;
    type Config = Config;
    type Settings = PartySettings;

    async fn host(
        backend: &Backend,
        caller: &Caller,
        key: &ActionId,
        _: PartySettings,
    ) -> Result<RoomId, Problem> {
        let settings = Settings::first_evening(backend.games.config::<Self>().result_ms);
        let rooms = backend.hall.rooms();
        let room = rooms.open::<Party>(caller, key, Listing::Private, settings).await?;
        rooms.join(room, caller, key, None).await?;
        Ok(room)
    }

    fn config_bounds(config: &Config) -> Vec<Bounds> {
        vec![("result_ms", config.result_ms, 0..=300_000)]
    }

    fn routes() -> Routes {
        Routes::new().routes(routes!(standings)).routes(routes!(standings_as_csv))
    }

    /// Only what the page shows, because a record grows with the party.
    async fn archive(
        backend: &Backend,
        room: RoomId,
        viewer: Option<&parlour_rules::PlayerId>,
    ) -> Result<String, Problem> {
        let record = results(backend, room).await?;
        let outcome = crate::finish::Outcome {
            room,
            is_host: viewer.is_some() && viewer == record.host.as_ref(),
            view: record.view(viewer),
        };
        serde_json::to_string(&outcome).map_err(|_| Problem::internal())
    }

    async fn revive(backend: &Backend, room: RoomId, caller: &Caller) -> Option<Result<RoomId>> {
        Some(next_evening(backend, room, caller).await)
    }
}

async fn next_evening(backend: &Backend, room: RoomId, caller: &Caller) -> Result<RoomId> {
    let rooms = backend.hall.rooms();
    let unfinished = Refusal::conflict("still_playing", "Finish this evening before the next.");
    let record = rooms.page::<Party>(room, 0).await?.ok_or(unfinished.with("reason", "rematch"))?;
    let code = record.code.as_ref().filter(|_| record.host.as_ref() == Some(&caller.id));
    let code = code.ok_or(Refusal::forbidden("host_only", "Only the host can do that."))?;
    let settings = record.next_evening(backend.games.config::<Service>().result_ms);
    rooms.revive::<Party>(room, caller, code, settings, record.removed.clone()).await
}

/// From the record once there is one, and until then from the room.
async fn results(backend: &Backend, room: RoomId) -> Result<Record> {
    match backend.hall.rooms().page::<Party>(room, 0).await? {
        Some(record) => Ok(record),
        None => Ok(backend.hall.rooms().look(room, None).await?.room::<Party>()?.results()),
    }
}

/// A party's whole standings, best first, during the evening or after it.
#[utoipa::path(get, path = "/api/rooms/{id}/standings", operation_id = "party_standings",
    tag = "party", params(("id" = RoomId, Path)),
    security(()), responses((status = OK, body = Vec<Standing>)))]
async fn standings(
    State(backend): State<Backend>,
    RoomPath(room): RoomPath,
) -> Reply<Vec<Standing>> {
    Ok(Json(results(&backend, room).await?.standings))
}

/// The standings for a spreadsheet, with each game's points and the running table.
#[utoipa::path(get, path = "/api/rooms/{id}/standings.csv", operation_id = "party_standings_csv",
    tag = "party", params(("id" = RoomId, Path)),
    security(()), responses((status = OK, body = String, content_type = "text/csv")))]
async fn standings_as_csv(
    State(backend): State<Backend>,
    RoomPath(room): RoomPath,
) -> Result<impl IntoResponse, Problem> {
    let headers = [
        (header::CONTENT_TYPE, "text/csv; charset=utf-8".to_owned()),
        (
            header::CONTENT_DISPOSITION,
            format!("attachment; filename=\"parlour-{room}-standings.csv\""),
        ),
    ];
    Ok((headers, results(&backend, room).await?.to_csv()))
}
