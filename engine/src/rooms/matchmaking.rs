//! Seating a player in whichever room of a queue is filling.

use std::{sync::Arc, time::Duration};

use parlour_rules::{Coins, Game};
use serde_json::value::to_raw_value;
use tokio::time::{Instant, timeout_at};

use super::{
    Accepted, Rooms,
    join::Purpose,
    queue::{Finder, queue_name},
};
use crate::{ActionId, Caller, Error, Result, error::Code, ledger::StakeRequest};

/// A try fails only when its room fills up first, so this is how many rooms one request may lose.
const MATCH_TRIES: usize = 200;
const QUEUE_TIMEOUT: Duration = Duration::from_secs(20);

impl Rooms {
    /// Takes a seat in the oldest room of `queue` that has one, opening a room if none does.
    pub async fn matchmake<G: Game>(
        &self,
        caller: &Caller,
        key: &ActionId,
        queue: &str,
        settings: G::Settings,
        amount: Coins,
    ) -> Result<Accepted> {
        self.actions.count(&caller.id)?;
        self.settings.must_be_open(G::KIND)?;
        let (name, settings) = (queue_name(G::KIND, queue), to_raw_value(&settings)?);
        let registry = self.registry.clone();
        let finder = Arc::new(Finder { registry, game: G::KIND, queue: queue.into(), settings });
        // Check the player's last stake before taking a permit, because each round trip made with a
        // permit delays everyone behind in the queue.
        let mut finished_stake = self.finished_queue_stake(&caller.id, &name).await?;
        let give_up_at = Instant::now() + QUEUE_TIMEOUT;
        for _ in 0..MATCH_TRIES {
            let permit = timeout_at(give_up_at, self.join_batches.admit(&finder));
            let mut permit = permit.await.map_err(|_| Error::Unavailable)??;
            let room = permit.room();
            let request =
                StakeRequest { player: &caller.id, key, room, amount, queue: Some(&name) };
            let on_debit = &mut || permit.mark_paid();
            let placed =
                self.place_stake(caller, &request, Purpose::Join, &mut finished_stake, on_debit);
            match placed.await {
                Err(error) if error.is(Code::NoVacancy) => permit.mark_room_full(),
                // The missing room may instead be that of an earlier request with the same key.
                Err(error)
                    if error.is(Code::RoomNotFound) && self.look(room, None).await.is_err() =>
                {
                    permit.mark_room_full();
                }
                done => return done,
            }
        }
        Err(Error::Unavailable)
    }
}
