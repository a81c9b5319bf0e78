//! A matchmaking queue in Redis. It lists its rooms that have a vacancy, oldest first.

use std::sync::Arc;

use futures_util::future::try_join_all;
use parlour_rules::{
    Millis, RoomId,
    room::{Access, Lobby},
};
use serde_json::value::RawValue;

use super::{SEAT_TTL_MS, public_rooms::note_matched, registry::Registry};
use crate::{
    Error, Result,
    error::Code,
    store::{Call, Script, Store, keys, script},
};

/// A try fails only when it meets a room that is full, and takes that room off the queue.
const FIND_TRIES: usize = 200;
/// A room is listed in its queue before it is created. A listed room that does not exist is taken
/// to be still opening for this long, and to have expired after that.
pub(super) const OPENING_MS: Millis = 30_000;

pub(super) struct Vacancy {
    pub room: RoomId,
    pub seats: usize,
}

/// Asks for a queue's oldest rooms that have a vacancy. The answer has at least one.
pub(super) struct Search {
    pub rooms: usize,
    /// Rooms to take off the queue.
    pub full: Vec<RoomId>,
    /// Rooms to pass over, because their free seats are all promised.
    pub filling: Vec<RoomId>,
}

/// Finds rooms in one queue, and opens them with `settings` if it has too few.
pub(super) struct Finder {
    pub registry: Arc<Registry>,
    pub game: &'static str,
    pub queue: String,
    pub settings: Box<RawValue>,
}

impl Finder {
    pub fn listing(&self) -> String {
        listing(self.game, &self.queue)
    }

    pub async fn find(&self, Search { rooms, mut full, filling }: Search) -> Result<Vec<Vacancy>> {
        static PICK_ROOM: Script = script!("pick_room", "now");
        let words = |ids: &Vec<RoomId>| Vec::from_iter(ids.iter().map(RoomId::to_string)).join(" ");
        for _ in 0..FIND_TRIES {
            let fresh = Vec::from_iter((0..rooms).map(|_| RoomId::from_bytes(rand::random())));
            let mut pick = PICK_ROOM.call();
            pick.key(self.listing()).arg(SEAT_TTL_MS).arg(&[&fresh, &full, &filling].map(words));
            let picked: Vec<(String, Millis)> = self.registry.context.store.run(&pick).await?;
            full.drain(..).for_each(|room| self.relist_if_vacant(room));
            let vacancy = async |(id, listed_at_ms): (String, Millis)| {
                let room = id.parse()?;
                self.vacancy(room, listed_at_ms, fresh.contains(&room)).await
            };
            let found = try_join_all(picked.into_iter().map(vacancy)).await?;
            full.extend(found.iter().filter(|it| it.seats == 0).map(|it| it.room));
            if full.is_empty() {
                return Ok(found);
            }
        }
        Err(Error::Unavailable)
    }

    /// A room that has expired has no seats.
    async fn vacancy(&self, room: RoomId, listed_at_ms: Millis, is_new: bool) -> Result<Vacancy> {
        let context = &self.registry.context;
        let open = |at_ms| {
            let access = Access::Matched { queue: self.queue.clone() };
            context.logs.create(room, access, None, self.game, &self.settings, at_ms)
        };
        if is_new {
            // A room that comes back to its queue is ranked by its opening, so it opens at the time
            // of its listing.
            open(listed_at_ms.min(context.clock.now_ms())).await?;
            note_matched(context, self.game, &self.queue, room);
        }
        let seats = match self.registry.vacancies(room).await {
            Err(error) if !error.is(Code::RoomNotFound) => return Err(error),
            Err(_) if context.clock.now_ms() < listed_at_ms + OPENING_MS => {
                open(context.clock.now_ms()).await?;
                self.registry.vacancies(room).await.unwrap_or(0)
            }
            seats => seats.unwrap_or(0),
        };
        Ok(Vacancy { room, seats })
    }

    /// Looks again at a room that has just been taken off its queue. A player may have left after it
    /// was seen full, and the listing that their departure made would then have been removed.
    fn relist_if_vacant(&self, room: RoomId) {
        let registry = self.registry.clone();
        tokio::spawn(async move {
            let latest = registry.look(room, None).await;
            if let Some(latest) = latest.ok().filter(|latest| latest.room.vacancies() > 0) {
                relist(&registry.context.store, latest.kind(), latest.lobby());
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
