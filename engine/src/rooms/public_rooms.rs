//! The live rooms of a matchmaking queue, for showing who is waiting and what is being played.

use std::sync::Arc;

use futures_util::future::try_join_all;
use parlour_rules::{Millis, RoomId};

use super::{
    Rooms, SEAT_TTL_MS, Snapshot,
    actor::Context,
    queue::{OPENING_MS, listing, queue_name},
};
use crate::{
    Error, Result,
    store::{Call, keys},
};

/// How many of a queue's rooms with a free seat are read, and how many of its newest.
const ROOMS_READ: isize = 5;

fn newest(game: &str, queue: &str) -> String {
    keys::named("matched", &queue_name(game, queue))
}

impl Rooms {
    /// The rooms that the queue would fill next, and then its newest. However busy the queue is,
    /// this reads at most ten rooms.
    pub async fn public_rooms(&self, game: &str, queue: &str) -> Result<Vec<Arc<Snapshot>>> {
        let (lists, mut ids) = ([listing(game, queue), newest(game, queue)], Vec::new());
        for list in &lists {
            let read = redis::Cmd::zrange_withscores(list, 0, ROOMS_READ - 1);
            for (id, listed_at_ms) in self.store.query::<Vec<(String, f64)>>(&read).await? {
                if ids.iter().all(|(known, _)| *known != id) {
                    ids.push((id, listed_at_ms as Millis));
                }
            }
        }
        let read = |(id, listed_at_ms)| self.listed_room(id, listed_at_ms, &lists);
        Ok(try_join_all(ids.into_iter().map(read)).await?.into_iter().flatten().collect())
    }

    /// Takes a room that is over off `lists`, so that it is not loaded again.
    async fn listed_room(
        &self,
        id: String,
        listed_at_ms: Millis,
        lists: &[String; 2],
    ) -> Result<Option<Arc<Snapshot>>> {
        match self.look(id.parse()?, None).await {
            Ok(room) if !room.lobby().has_ended() => return Ok(Some(room)),
            Err(Error::Unavailable) => return Err(Error::Unavailable),
            Err(_) if self.clock.now_ms() < listed_at_ms + OPENING_MS => return Ok(None),
            _ => {}
        }
        let mut call = Call::transaction();
        for list in lists {
            call.write("ZREM", list.clone(), &id);
        }
        // A Redis that refuses writes can still say who is waiting.
        _ = self.store.run::<()>(&call).await;
        Ok(None)
    }
}

/// Remembers a room that a queue has opened, because a full room leaves the queue's own list.
/// A failure only keeps the room off the front page.
pub(super) fn note_matched(context: &Context, game: &str, queue: &str, room: RoomId) {
    let (store, list, mut call) = (context.store.clone(), newest(game, queue), Call::transaction());
    call.write("ZADD", list.clone(), (context.clock.now_ms(), room.to_string()));
    call.write("ZREMRANGEBYRANK", list.clone(), (0, -ROOMS_READ - 1));
    call.write("PEXPIRE", list, SEAT_TTL_MS);
    tokio::spawn(async move { store.run::<()>(&call).await.ok() });
}
