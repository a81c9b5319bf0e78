//! Lets this node's players through a matchmaking queue in batches, as many at once as the next
//! room has free seats.
//!
//! Otherwise a whole crowd would race for the same seats, and most would be refunded and start
//! over.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use parlour_rules::RoomId;
use tokio::sync::{Mutex as FairMutex, OwnedRwLockReadGuard, RwLock};

use crate::Result;

#[derive(Default)]
pub(super) struct JoinBatches(Mutex<HashMap<String, Arc<FairMutex<Batch>>>>);

pub(super) struct Vacancy {
    pub room: RoomId,
    pub seats: usize,
}

/// The players who are on their way into one room.
#[derive(Default)]
struct Batch {
    /// The room's seats for which no permit has been given yet.
    spare: Option<Vacancy>,
    room: Option<RoomId>,
    /// Each permit holds a read lock, so taking the write lock waits for the whole batch.
    permits: Arc<RwLock<()>>,
}

/// Allows one try for a seat in `room`. The next batch starts when all the permits of this one are
/// dropped.
pub(super) struct Permit {
    pub room: RoomId,
    _in_batch: OwnedRwLockReadGuard<()>,
}

impl JoinBatches {
    /// Joins the current batch if it has a seat left. Otherwise waits for it to finish, and starts
    /// a new one. `find` gives the first room with a vacancy other than the one named, and
    /// `vacancies` counts a room's free seats.
    pub(super) async fn admit<
        Found: Future<Output = Result<Vacancy>>,
        Counted: Future<Output = usize>,
    >(
        &self,
        queue: &str,
        find: impl Fn(Option<RoomId>) -> Found,
        vacancies: impl Fn(RoomId) -> Counted,
    ) -> Result<Permit> {
        let shared = self.0.lock().unwrap().entry(queue.into()).or_default().clone();
        let mut batch = shared.lock().await;
        let under_way = batch.room.filter(|_| batch.permits.try_write().is_err());
        let Vacancy { room, seats } = match (under_way, batch.spare.take()) {
            (None, _) => find(None).await?,
            (Some(_), Some(vacancy)) => vacancy,
            (Some(room), None) => {
                // The next room is opened while this one fills, because both take several round trips.
                let next = find(Some(room)).await;
                drop(batch.permits.write().await);
                match vacancies(room).await {
                    0 => next?,
                    seats => Vacancy { room, seats },
                }
            }
        };
        batch.room = Some(room);
        batch.spare = (seats > 1).then(|| Vacancy { room, seats: seats - 1 });
        Ok(Permit { room, _in_batch: batch.permits.clone().read_owned().await })
    }
}
