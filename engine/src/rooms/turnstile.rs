//! Lets this node's players through a queue in parties, as many at once as a room has seats.
//!
//! A whole crowd would race for the same seats, and most would be refunded and start over.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use parlour_rules::RoomId;
use tokio::sync::{Mutex as FairMutex, OwnedRwLockReadGuard, RwLock};

use crate::Result;

#[derive(Default)]
pub(crate) struct Turnstiles(Mutex<HashMap<String, Arc<FairMutex<Party>>>>);

pub(super) struct Vacancy {
    pub room: RoomId,
    pub seats: usize,
}

/// The players who are on their way into one room.
#[derive(Default)]
struct Party {
    /// The seats that have no pass yet.
    spare: Option<Vacancy>,
    /// Each pass is a reader, so a writer waits for the whole party.
    passes: Arc<RwLock<()>>,
}

/// One try for a seat. The next party sets off when all the passes of this one are dropped.
pub(super) struct Pass {
    pub room: RoomId,
    _in_party: OwnedRwLockReadGuard<()>,
}

impl Turnstiles {
    /// Joins the party that is under way, or waits for it and starts one for the room from `find`.
    pub(super) async fn pass(
        &self,
        queue: &str,
        find: impl Future<Output = Result<Vacancy>>,
    ) -> Result<Pass> {
        let turnstile = self.0.lock().unwrap().entry(queue.into()).or_default().clone();
        let mut party = turnstile.lock().await;
        let under_way = party.passes.try_write().is_err();
        let Vacancy { room, seats } = match party.spare.take().filter(|_| under_way) {
            Some(vacancy) => vacancy,
            None => {
                drop(party.passes.write().await);
                find.await?
            }
        };
        party.spare = (seats > 1).then(|| Vacancy { room, seats: seats - 1 });
        Ok(Pass { room, _in_party: party.passes.clone().read_owned().await })
    }
}
