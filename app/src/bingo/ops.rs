//! The ways into a game of bingo. The pages' server functions and the REST routes both use these.

use parlour_engine::{Accepted, ActionId, Caller, Listing, Result};
use parlour_rules::{
    Coins, Millis, RoomId,
    bingo::{Bingo, Settings},
    room::RoomCommand,
};

use super::entrance::instant_stake;
use crate::backend::Backend;

const INSTANT_BOTS: usize = 3;

/// Joins a matched lobby of one of the tiers.
pub async fn join_tier(
    backend: &Backend,
    caller: &Caller,
    key: &ActionId,
    stake: Coins,
) -> Result<Accepted> {
    let settings = Settings::tier(stake, backend.bingo)?;
    backend.hall.matchmake::<Bingo>(caller, key, &stake.to_string(), settings, stake).await
}

/// Starts a game against bots at once.
pub async fn play_now(backend: &Backend, caller: &Caller, key: &ActionId) -> Result<RoomId> {
    let room = open_instant(backend, caller, key, false).await?;
    backend.hall.ask(room, caller, &key.step("start"), RoomCommand::Start).await?;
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
    let stake = if free { 0 } else { instant_stake(hall.balance(&caller.id).await?) };
    let settings = Settings::instant(stake, backend.bingo);
    let room = hall.open::<Bingo>(caller, key, Listing::Solo, settings).await?;
    hall.join(room, caller, key, None).await?;
    hall.add_bots(room, caller, key, INSTANT_BOTS).await?;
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
    let settings = Settings::private(stake, call_interval_ms, backend.bingo)?;
    let room = backend.hall.open::<Bingo>(caller, key, Listing::Private, settings).await?;
    backend.hall.join(room, caller, key, None).await?;
    Ok(room)
}
