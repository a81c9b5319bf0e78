//! Finding a room by queue. A queue lists its rooms that have a vacancy, oldest first.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::Duration,
};

use parlour_rules::{
    Coins, Game, Millis, RoomId,
    room::{Access, Lobby},
};
use serde_json::value::to_raw_value;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::{Accepted, SEAT_LIFE_MS, join::Purpose};
use crate::{
    ActionId, Caller, Error, Hall, Result,
    ledger::StakeRequest,
    store::{Call, Script, keys, script},
};

/// Each try that fails saw a room fill up, so this many rooms may fill around one request.
const MATCH_TRIES: usize = 200;
/// A listed room that is missing is still to be opened if it is this young; otherwise it expired.
const OPENING_MS: Millis = 30_000;
const JOINS_AT_ONCE: usize = 5;
const TURN_PATIENCE: Duration = Duration::from_secs(20);

/// Lets a few of this node's players at a time into each queue. A whole crowd would race for the
/// same seats, and all but ten would be refunded and start over, again and again.
#[derive(Default)]
pub(crate) struct Turnstiles(Mutex<HashMap<String, Arc<Semaphore>>>);

impl Turnstiles {
    async fn pass(&self, queue: &str) -> Result<OwnedSemaphorePermit> {
        let new = || Arc::new(Semaphore::new(JOINS_AT_ONCE));
        let turnstile = self.0.lock().unwrap().entry(queue.into()).or_insert_with(new).clone();
        let turn = tokio::time::timeout(TURN_PATIENCE, turnstile.acquire_owned()).await;
        turn.ok().and_then(Result::ok).ok_or(Error::Unavailable)
    }
}

impl Hall {
    /// Takes a seat in the oldest room of `queue` that has one, opening a room if none does.
    pub async fn matchmake<G: Game>(
        &self,
        caller: &Caller,
        key: &ActionId,
        queue: &str,
        settings: G::Settings,
        amount: Coins,
    ) -> Result<Accepted> {
        static PICK_ROOM: Script = script!("pick_room", "now");
        self.count_action(&caller.id)?;
        let name = queue_name(G::KIND, queue);
        let listing = keys::named("queue", &name);
        // All that can be done before or after the turn is, as each round trip in it slows the queue.
        let mut vetted = self.former_place(&caller.id, &name).await?;
        let turn = self.turnstiles.pass(&name).await?;
        for _ in 0..MATCH_TRIES {
            let mut pick = PICK_ROOM.call();
            pick.key(listing.clone()).arg(RoomId::from_bytes(rand::random()).to_string());
            let (room, listed_at_ms): (String, Millis) =
                self.store.run(pick.arg(SEAT_LIFE_MS)).await?;
            let room = room.parse()?;
            let request =
                StakeRequest { player: &caller.id, key, room, amount, queue: Some(&name) };
            let refusal = match self.place_stake(caller, &request, Purpose::Join, &mut vetted).await
            {
                Ok((accepted, stake)) => {
                    drop(turn);
                    self.deliver_receipt(stake).await;
                    return Ok(accepted);
                }
                Err(Error::Refused(refusal)) => refusal,
                Err(error) => return Err(error),
            };
            let young = self.now_ms() < listed_at_ms + OPENING_MS;
            if refusal.code == "room_not_found" && young {
                let access = Access::Matched { queue: queue.into() };
                self.create(room, access, G::KIND, &to_raw_value(&settings)?).await?;
                continue;
            }
            match self.look(room, None).await {
                Ok(snapshot) if snapshot.room.has_vacancy() => return Err(refusal.into()),
                Err(error) if !error.has_code("room_not_found") => return Err(error),
                _ => self.store.query::<()>(&redis::Cmd::zrem(&listing, room.to_string())).await?,
            }
        }
        Err(Error::Unavailable)
    }

    /// Offers a matched room again after a seat in it came free. If that is lost, so be it: the
    /// room plays on with those it has.
    pub(super) fn relist(&self, game: &str, lobby: &Lobby) {
        let Access::Matched { queue } = &lobby.access else { return };
        let (hall, listing) = (self.clone(), keys::named("queue", &queue_name(game, queue)));
        let mut call = Call::transaction();
        call.write("ZADD", listing.clone(), (lobby.opened_at_ms, lobby.id.to_string()));
        call.write("PEXPIRE", listing, SEAT_LIFE_MS);
        tokio::spawn(async move { hall.store.run::<()>(&call).await.ok() });
    }
}

fn queue_name(game: &str, queue: &str) -> String {
    format!("{game}:{queue}")
}
