//! Seating a player in whichever room of a queue is filling.

use std::{sync::Arc, time::Duration};

use parlour_rules::{Coins, Game, RefusalKind};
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
/// How often a conflict in a room that has a seat is put down to a seat that has just come free.
const CONFLICT_TRIES: usize = 12;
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
        let mut conflicts = 0;
        for _ in 0..MATCH_TRIES {
            let permit = timeout_at(give_up_at, self.join_batches.admit(&finder));
            let mut permit = permit.await.map_err(|_| Error::Unavailable)??;
            let room = permit.room();
            let request =
                StakeRequest { player: &caller.id, key, room, amount, queue: Some(&name) };
            let on_debit = &mut || permit.mark_paid();
            let placed =
                self.place_stake(caller, &request, Purpose::Join, &mut finished_stake, on_debit);
            let refusal = match placed.await {
                Err(Error::Refused(refusal)) => refusal,
                done => return done,
            };
            let may_have_been_full = refusal.kind == RefusalKind::Conflict
                && refusal.code != Code::AlreadyJoined.as_str();
            match self.registry.vacancies(room).await {
                Ok(1..) if may_have_been_full && conflicts < CONFLICT_TRIES => conflicts += 1,
                Ok(1..) => return Err(refusal.into()),
                Err(error) if !error.is(Code::RoomNotFound) => return Err(error),
                _ => permit.mark_room_full(),
            }
        }
        Err(Error::Unavailable)
    }
}
