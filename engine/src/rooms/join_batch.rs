//! Hands a queue's free seats to this node's players, one room after another.
//!
//! Otherwise a whole crowd would race for the same seats, and most would be refunded and start
//! over. The next room's turn comes once every seat of this one is paid for, or while the line is long
//! enough to fill any that is not. So a player who is turned away leaves no gap.

use std::{
    collections::{HashMap, VecDeque},
    sync::{
        Arc, Mutex,
        atomic::{AtomicUsize, Ordering},
    },
};

use parlour_rules::RoomId;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc, oneshot};

use super::queue::{Finder, Search, Vacancy};
use crate::{Error, Result};

/// The most rooms that are found at once. More would hold up those at the front of the line.
const MAX_ROOMS_AHEAD: usize = 8;
/// A line is long with this many waiting, besides two for each seat that is not yet paid for.
const LONG_LINE: usize = 20;

#[derive(Default)]
pub(super) struct JoinBatches(Mutex<HashMap<String, mpsc::UnboundedSender<Waiter>>>);

struct Waiter {
    finder: Arc<Finder>,
    answer: oneshot::Sender<Result<Permit>>,
}

#[derive(Default)]
struct Line {
    /// Batches with seats that are not yet paid for, oldest first.
    open: Vec<Arc<Batch>>,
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
    unpaid: AtomicUsize,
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
        self.paid.extend(self.open.extract_if(.., |batch| batch.seats.is_closed()));
        if !self.open.iter().chain(&self.paid).any(is_under_way) {
            // In a lull, others may have taken seats or freed them, so look again.
            *self = Self { room_size: self.room_size, ..Self::default() };
        }
        loop {
            let taken = self.open.iter().take_while(|batch| !batch.has_seat()).count();
            let unpaid: usize = self.open[..taken].iter().map(|batch| batch.unpaid()).sum();
            if taken == self.open.len() && self.ahead.is_empty() {
                // The next rooms are opened while these fill, because both take several round trips.
                self.ahead = finder.find(self.search(waiting)).await?.into();
            } else if unpaid > 0 && waiting < LONG_LINE + 2 * unpaid {
                match Permit::take(&self.open[0]).await {
                    Some(permit) => return Ok(permit),
                    None => self.paid.push(self.open.remove(0)),
                }
            } else if let Some(batch) = self.open.get(taken) {
                if let Some(permit) = Permit::take(batch).await {
                    return Ok(permit);
                }
            } else if let Some(Vacancy { room, seats }) = self.ahead.pop_front() {
                self.room_size = self.room_size.max(seats);
                self.open.push(Batch::new(room, seats));
            }
        }
    }

    fn search(&mut self, waiting: usize) -> Search {
        let rooms = if self.room_size == 0 { 1 } else { waiting.div_ceil(self.room_size) };
        let seated = self.paid.extract_if(.., |batch| !is_under_way(batch));
        Search {
            rooms: rooms.min(MAX_ROOMS_AHEAD),
            full: seated.map(|batch| batch.room).collect(),
            filling: self.paid.iter().chain(&self.open).map(|batch| batch.room).collect(),
        }
    }
}

impl Batch {
    fn new(room: RoomId, seats: usize) -> Arc<Self> {
        Arc::new(Self { room, seats: Semaphore::new(seats).into(), unpaid: seats.into() })
    }

    fn has_seat(&self) -> bool {
        !self.seats.is_closed() && self.seats.available_permits() > 0
    }

    fn unpaid(&self) -> usize {
        if self.seats.is_closed() { 0 } else { self.unpaid.load(Ordering::Relaxed) }
    }
}

impl Permit {
    /// Waits until there is a seat, or the room is sure to fill.
    async fn take(batch: &Arc<Batch>) -> Option<Self> {
        let seat = batch.seats.clone().acquire_owned().await.ok()?;
        Some(Self { batch: batch.clone(), seat: Some(seat) })
    }

    pub fn room(&self) -> RoomId {
        self.batch.room
    }

    /// The stake has left the wallet. The room's answer is all but certain, so nobody waits for it.
    pub fn mark_paid(&mut self) {
        let Some(seat) = self.seat.take() else { return };
        seat.forget();
        if self.batch.unpaid.fetch_sub(1, Ordering::Relaxed) == 1 {
            self.batch.seats.close();
        }
    }

    /// The room has no seat after all, as when another node has filled it.
    pub fn mark_room_full(self) {
        self.batch.seats.close();
    }
}
