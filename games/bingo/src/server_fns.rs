//! The forms that lead into a game of bingo.

use leptos::{prelude::*, server_fn::codec::Json};
use parlour_service::Problem;
#[cfg(feature = "ssr")]
use parlour_service::room_path;
#[cfg(feature = "ssr")]
use parlour_ui::server::{backend, form};

#[cfg(feature = "ssr")]
use crate::service;

/// Opens a game against bots. It does not start until the room's page says that it is ready,
/// because a slow phone may take a while to load it. `free` is sent by a form that promised a free
/// game, so that the promise holds even if coins have arrived since.
#[server(endpoint = "page/bingo/play_now")]
pub(crate) async fn play_now(free: Option<String>, key: Option<String>) -> Result<String, Problem> {
    let (key, caller) = (form::key(key)?, form::player(None).await?);
    form::go(room_path(service::open_instant(&backend(), &caller, &key, free.is_some()).await?))
}

#[server(endpoint = "page/bingo/join_tier")]
pub(crate) async fn join_tier(stake: u64, key: Option<String>) -> Result<String, Problem> {
    let (key, caller) = (form::key(key)?, form::player(None).await?);
    form::go_to_match(service::join_tier(&backend(), &caller, &key, stake).await)
}

#[server(endpoint = "page/bingo/host")]
pub(crate) async fn host_bingo(
    stake: u64,
    pace_ms: Option<String>,
    name: Option<String>,
    key: Option<String>,
) -> Result<String, Problem> {
    let (pace_ms, key) = (form::number(pace_ms, "pace")?, form::key(key)?);
    let caller = form::player(name).await?;
    form::go(room_path(service::open_private(&backend(), &caller, &key, stake, pace_ms).await?))
}

/// Opens a free game against bots, and returns its room's id.
#[server(endpoint = "page/bingo/warm_up", input = Json)]
pub(crate) async fn warm_up(key: String) -> Result<String, Problem> {
    let caller = parlour_ui::server::session::player().await?;
    Ok(service::open_instant(&backend(), &caller, &key.parse()?, true).await?.to_string())
}
