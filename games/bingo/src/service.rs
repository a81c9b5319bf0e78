//! The ways into a game of bingo. The pages' server functions and the REST routes both use these.

use parlour_engine::{Accepted, ActionId, Caller, Listing, Result};
use parlour_rules::{
    Coins, DAY_MS, Millis, RoomId,
    bingo::{Bingo, Clocks, MAX_PLAYERS, Settings, TIERS},
    room::RoomCommand,
};
use parlour_service::{
    Backend, Problem,
    api::Routes,
    game::{Bounds, GameService},
    queues::Queues,
};
use parlour_ui::{locale, plural};
use serde::Deserialize;
use utoipa::ToSchema;

use crate::entrance::instant_stake;

const INSTANT_BOTS: usize = 3;

#[derive(Default, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct BingoSettings {
    /// Left out, the game is free.
    stake: Coins,
    call_interval_ms: Option<Millis>,
}

pub struct Service;

impl GameService for Service {
    type Rules = Bingo;
    type Config = Clocks;
    type Settings = BingoSettings;

    const QUEUES: Option<Queues> = Some(Queues {
        stakes: || TIERS.to_vec(),
        plays_with: MAX_PLAYERS,
        label: |stake| plural!("bingo.tiers.label", count = stake, coins = locale::number(stake)),
        join: |backend, caller, key, stake| Box::pin(join_tier(backend, caller, key, stake)),
    });

    async fn host(
        backend: &Backend,
        caller: &Caller,
        key: &ActionId,
        settings: BingoSettings,
    ) -> Result<RoomId, Problem> {
        Ok(open_private(backend, caller, key, settings.stake, settings.call_interval_ms).await?)
    }

    fn config_bounds(clocks: &Clocks) -> Vec<Bounds> {
        vec![
            ("formation_ms", clocks.formation_ms, 0..=DAY_MS),
            ("arrangement_ms", clocks.arrangement_ms, 0..=DAY_MS),
            ("call_interval_ms", clocks.call_interval_ms, 1..=DAY_MS),
        ]
    }

    fn routes() -> Routes {
        crate::api::routes()
    }
}

/// Joins a matched lobby of one of the tiers.
pub async fn join_tier(
    backend: &Backend,
    caller: &Caller,
    key: &ActionId,
    stake: Coins,
) -> Result<Accepted> {
    let settings = Settings::tier(stake, *backend.games.config::<Service>())?;
    backend.hall.rooms().matchmake::<Bingo>(caller, key, &stake.to_string(), settings, stake).await
}

/// Starts a game against bots at once.
pub async fn play_now(backend: &Backend, caller: &Caller, key: &ActionId) -> Result<RoomId> {
    let room = open_instant(backend, caller, key, false).await?;
    backend.hall.rooms().ask(room, caller, &key.step("start"), RoomCommand::Start).await?;
    Ok(room)
}

/// Opens a game against bots, which starts when its player is ready. It has no stake if `free` is
/// set, or if the player cannot afford the lowest tier.
pub async fn open_instant(
    backend: &Backend,
    caller: &Caller,
    key: &ActionId,
    free: bool,
) -> Result<RoomId> {
    let hall = &backend.hall;
    let stake = if free { 0 } else { instant_stake(hall.ledger().balance(&caller.id).await?) };
    let settings = Settings::instant(stake, *backend.games.config::<Service>());
    let room = hall.rooms().open::<Bingo>(caller, key, Listing::Solo, settings).await?;
    hall.rooms().join(room, caller, key, None).await?;
    hall.rooms().add_bots(room, caller, key, INSTANT_BOTS).await?;
    Ok(room)
}

/// Opens a private room and seats its host.
pub async fn open_private(
    backend: &Backend,
    caller: &Caller,
    key: &ActionId,
    stake: Coins,
    call_interval_ms: Option<Millis>,
) -> Result<RoomId> {
    let settings = Settings::private(stake, call_interval_ms, *backend.games.config::<Service>())?;
    let room = backend.hall.rooms().open::<Bingo>(caller, key, Listing::Private, settings).await?;
    backend.hall.rooms().join(room, caller, key, None).await?;
    Ok(room)
}
