//! Hands a queue's free seats to this node's players, one room after another.
//!
//! Otherwise a whole crowd would race for the same seats, and most would be refunded and start
//! over. The next room's turn comes once every seat of this one is paid for, so a player who is
//! turned away leaves no gap and a crowd is never split.

use std::{
    collections::{HashMap, VecDeque},
    sync::{Arc, Mutex},
};

use parlour_rules::RoomId;
use tokio::sync::{Mutex as FairMutex, OwnedSemaphorePermit, Semaphore};

use crate::Result;

/// The most rooms that are found at once. More would hold up those at the front of the line.
const MAX_ROOMS_AHEAD: usize = 8;

#[derive(Default)]
pub(super) struct JoinBatches(Mutex<HashMap<String, Arc<FairMutex<Line>>>>);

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

#[derive(Default)]
struct Line {
    current: Option<Arc<Batch>>,
    /// Batches whose seats are all paid for, and whose rooms are still listed.
    paid: Vec<Arc<Batch>>,
    ahead: VecDeque<Vacancy>,
    /// The most free seats that a room of this queue has had.
    room_size: usize,
}

/// The players who are on their way into one room.
struct Batch {
    room: RoomId,
    /// Closed once the room is sure to fill.
    seats: Arc<Semaphore>,
    unpaid: Mutex<usize>,
}

/// Allows one try for a seat. If it is dropped unpaid, the seat goes to the next in line.
pub(super) struct Permit {
    batch: Arc<Batch>,
    seat: Option<OwnedSemaphorePermit>,
}

impl JoinBatches {
    /// Waits for a seat, first come, first served.
    pub(super) async fn admit<Found: Future<Output = Result<Vec<Vacancy>>>>(
        &self,
        queue: &str,
        find: impl Fn(Search) -> Found,
    ) -> Result<Permit> {
        let shared = self.0.lock().unwrap().entry(queue.into()).or_default().clone();
        let mut line = shared.lock().await;
        if line.current.as_ref().is_some_and(|batch| !is_under_way(batch)) {
            // In a lull, others may have taken seats or freed them, so look again.
            let ended = line.current.take().filter(|batch| batch.seats.is_closed());
            line.paid.extend(ended);
            line.ahead.clear();
        }
        loop {
            let has_seat = line.current.as_ref().is_some_and(|batch| batch.has_seat());
            if !has_seat && line.ahead.is_empty() {
                // The next rooms are opened while this one fills, because both take several round
                // trips. Everyone who waits holds `shared`, and so does the map.
                let search = line.search(Arc::strong_count(&shared) - 1);
                line.ahead = find(search).await?.into();
            }
            if let Some(batch) = line.current.clone()
                && let Ok(seat) = batch.seats.clone().acquire_owned().await
            {
                return Ok(Permit { batch, seat: Some(seat) });
            }
            line.advance();
        }
    }
}

/// Whether anyone still holds a permit for the batch.
fn is_under_way(batch: &Arc<Batch>) -> bool {
    Arc::strong_count(batch) > 1
}

impl Line {
    fn search(&mut self, waiting: usize) -> Search {
        let rooms = if self.room_size == 0 { 1 } else { waiting.div_ceil(self.room_size) };
        let seated = self.paid.extract_if(.., |batch| !is_under_way(batch));
        Search {
            rooms: rooms.min(MAX_ROOMS_AHEAD),
            full: seated.map(|batch| batch.room).collect(),
            filling: self.paid.iter().chain(&self.current).map(|batch| batch.room).collect(),
        }
    }

    fn advance(&mut self) {
        self.paid.extend(self.current.take());
        self.current = self.ahead.pop_front().map(|Vacancy { room, seats }| {
            self.room_size = self.room_size.max(seats);
            Arc::new(Batch { room, seats: Semaphore::new(seats).into(), unpaid: seats.into() })
        });
    }
}

impl Batch {
    fn has_seat(&self) -> bool {
        !self.seats.is_closed() && self.seats.available_permits() > 0
    }
}

impl Permit {
    pub fn room(&self) -> RoomId {
        self.batch.room
    }

    /// The stake has left the wallet. The room's answer is all but certain, so nobody waits for it.
    pub fn mark_paid(&mut self) {
        let Some(seat) = self.seat.take() else { return };
        seat.forget();
        let mut unpaid = self.batch.unpaid.lock().unwrap();
        *unpaid -= 1;
        if *unpaid == 0 {
            self.batch.seats.close();
        }
    }

    /// The room has no seat after all, as when another node has filled it.
    pub fn mark_room_full(self) {
        self.batch.seats.close();
    }
}
