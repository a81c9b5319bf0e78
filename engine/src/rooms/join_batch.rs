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
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc, oneshot};

use super::queue::{Finder, Search, Vacancy};
use crate::{Error, Result};

/// The most rooms that are found at once. More would hold up those at the front of the line.
const MAX_ROOMS_AHEAD: usize = 8;

#[derive(Default)]
pub(super) struct JoinBatches(Mutex<HashMap<String, mpsc::UnboundedSender<Waiter>>>);

struct Waiter {
    finder: Arc<Finder>,
    answer: oneshot::Sender<Result<Permit>>,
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
    pub(super) async fn admit(&self, finder: &Arc<Finder>) -> Result<Permit> {
        let (answer, answered) = oneshot::channel();
        let open_line = || {
            let (line, waiting) = mpsc::unbounded_channel();
            tokio::spawn(Line::default().serve(waiting));
            line
        };
        let waiter = Waiter { finder: finder.clone(), answer };
        self.0.lock().unwrap().entry(finder.listing()).or_insert_with(open_line).send(waiter).ok();
        answered.await.map_err(|_| Error::Unavailable)?
    }
}

/// Whether anyone still holds a permit for the batch.
fn is_under_way(batch: &Arc<Batch>) -> bool {
    Arc::strong_count(batch) > 1
}

impl Line {
    /// One task serves the whole line. If players passed a lock along, each would have to wait for
    /// their turn on a busy node before the next could be woken.
    async fn serve(mut self, mut waiting: mpsc::UnboundedReceiver<Waiter>) {
        while let Some(Waiter { finder, answer }) = waiting.recv().await {
            if !answer.is_closed() {
                answer.send(self.next_seat(&finder, waiting.len() + 1).await).ok();
            }
        }
    }

    async fn next_seat(&mut self, finder: &Finder, waiting: usize) -> Result<Permit> {
        if let Some(ended) = self.current.take_if(|batch| !is_under_way(batch)) {
            // In a lull, others may have taken seats or freed them, so look again.
            self.paid.extend(ended.seats.is_closed().then_some(ended));
            self.ahead.clear();
        }
        loop {
            let has_seat = self.current.as_ref().is_some_and(|batch| batch.has_seat());
            if !has_seat && self.ahead.is_empty() {
                // The next rooms are opened while this one fills, because both take several round
                // trips.
                self.ahead = finder.find(self.search(waiting)).await?.into();
            }
            if let Some(batch) = self.current.clone()
                && let Ok(seat) = batch.seats.clone().acquire_owned().await
            {
                return Ok(Permit { batch, seat: Some(seat) });
            }
            self.advance();
        }
    }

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
