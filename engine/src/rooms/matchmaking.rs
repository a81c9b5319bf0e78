//! Finding a room by queue. A queue lists its rooms that have a vacancy, oldest first.

use std::time::Duration;

use futures_util::future::try_join_all;
use parlour_rules::{
    Coins, Game, Millis, RoomId,
    room::{Access, Lobby},
};
use serde_json::value::{RawValue, to_raw_value};
use tokio::time::{Instant, timeout_at};

use super::{
    Accepted, Rooms, SEAT_TTL_MS,
    join::Purpose,
    join_batch::{Search, Vacancy},
    registry::Request,
};
use crate::{
    ActionId, Caller, Error, Result,
    error::Code,
    ledger::StakeRequest,
    store::{Call, Script, Store, keys, script},
};

/// A try fails only when its room fills up first, so this is how many rooms one request may lose.
const MATCH_TRIES: usize = 200;
/// A room is listed in its queue before it is created. A listed room that does not exist is taken
/// to be still opening for this long, and to have expired after that.
pub(super) const OPENING_MS: Millis = 30_000;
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
        // Check the player's last stake before taking a permit, because each round trip made with a
        // permit delays everyone behind in the queue.
        let mut finished_stake = self.finished_queue_stake(&caller.id, &name).await?;
        let give_up_at = Instant::now() + QUEUE_TIMEOUT;
        for _ in 0..MATCH_TRIES {
            let find = |search| self.find_vacancies(G::KIND, queue, &settings, search);
            let permit = timeout_at(give_up_at, self.join_batches.admit(&name, find));
            let mut permit = permit.await.map_err(|_| Error::Unavailable)??;
            let room = permit.room();
            let request =
                StakeRequest { player: &caller.id, key, room, amount, queue: Some(&name) };
            let on_debit = &mut || permit.mark_paid();
            let placed =
                self.place_stake(caller, &request, Purpose::Join, &mut finished_stake, on_debit);
            let refusal = match placed.await {
                Ok((accepted, stake)) => {
                    drop(permit);
                    self.ledger.deliver_receipt(stake).await;
                    return Ok(accepted);
                }
                Err(Error::Refused(refusal)) => refusal,
                Err(error) => return Err(error),
            };
            match self.registry.vacancies(room).await {
                Ok(1..) => return Err(refusal.into()),
                Err(error) if !error.is(Code::RoomNotFound) => return Err(error),
                _ => permit.mark_room_full(),
            }
        }
        Err(Error::Unavailable)
    }

    async fn find_vacancies(
        &self,
        game: &str,
        queue: &str,
        settings: &RawValue,
        Search { rooms, mut full, filling }: Search,
    ) -> Result<Vec<Vacancy>> {
        static PICK_ROOM: Script = script!("pick_room", "now");
        let words = |ids: &Vec<RoomId>| Vec::from_iter(ids.iter().map(RoomId::to_string)).join(" ");
        for _ in 0..MATCH_TRIES {
            let fresh = Vec::from_iter((0..rooms).map(|_| RoomId::from_bytes(rand::random())));
            let mut pick = PICK_ROOM.call();
            pick.key(listing(game, queue)).arg(SEAT_TTL_MS);
            pick.arg(&[&fresh, &full, &filling].map(words));
            let picked: Vec<(String, Millis)> = self.store.run(&pick).await?;
            full.drain(..).for_each(|room| self.relist_if_vacant(room));
            let count_seats = async |(id, listed_at_ms): (String, Millis)| {
                let room = id.parse()?;
                let open = |at_ms| {
                    let access = Access::Matched { queue: queue.into() };
                    self.logs.create(room, access, None, game, settings, at_ms)
                };
                if fresh.contains(&room) {
                    // A room that comes back to its queue is ranked by its opening, so it opens at
                    // the time of its listing.
                    open(listed_at_ms.min(self.clock.now_ms())).await?;
                    self.note_matched(game, queue, id);
                }
                let seats = match self.registry.vacancies(room).await {
                    Err(error) if !error.is(Code::RoomNotFound) => return Err(error),
                    Err(_) if self.clock.now_ms() < listed_at_ms + OPENING_MS => {
                        open(self.clock.now_ms()).await?;
                        self.registry.vacancies(room).await.unwrap_or(0)
                    }
                    seats => seats.unwrap_or(0),
                };
                Ok(Vacancy { room, seats })
            };
            let mut found = try_join_all(picked.into_iter().map(count_seats)).await?;
            full.extend(found.extract_if(.., |it| it.seats == 0).map(|it| it.room));
            // Full rooms go first. If they stayed, they would crowd out the rooms of later searches.
            if full.is_empty() {
                return Ok(found);
            }
        }
        Err(Error::Unavailable)
    }

    /// Looks again at a room that has just been taken off its queue. A player may have left after it
    /// was seen full, and the listing that their departure made would then have been removed.
    fn relist_if_vacant(&self, room: RoomId) {
        let (registry, store) = (self.registry.clone(), self.store.clone());
        tokio::spawn(async move {
            let latest = registry.request(room, |answer| Request::Look(None, answer)).await;
            if let Some(latest) = latest.ok().filter(|latest| latest.room.vacancies() > 0) {
                relist(&store, latest.kind(), latest.lobby());
            }
        });
    }
}

/// Puts a matched room back in its queue after a seat in it came free. A failure is ignored,
/// because the room can play on with the players that it has.
pub(super) fn relist(store: &Store, game: &str, lobby: &Lobby) {
    let Access::Matched { queue } = &lobby.access else { return };
    let (store, listing) = (store.clone(), listing(game, queue));
    let mut call = Call::transaction();
    call.write("ZADD", listing.clone(), (lobby.opened_at_ms, lobby.id.to_string()));
    call.write("PEXPIRE", listing, SEAT_TTL_MS);
    tokio::spawn(async move { store.run::<()>(&call).await.ok() });
}

pub(super) fn queue_name(game: &str, queue: &str) -> String {
    format!("{game}:{queue}")
}

pub(super) fn listing(game: &str, queue: &str) -> String {
    keys::named("queue", &queue_name(game, queue))
}
