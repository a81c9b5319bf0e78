//! Hands a queue's free seats to this node's players, one room after another.
//!
//! Otherwise a whole crowd would race for the same seats, and most would be refunded and start
//! over. The next room's turn comes once every seat of this one is paid for, or while enough players
//! are coming to fill any that is not. So a player who is turned away leaves no gap.

use std::{
    collections::HashMap,
    sync::{
        Arc, Mutex,
        atomic::{AtomicUsize, Ordering},
    },
    time::Duration,
};

use parlour_rules::RoomId;
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore, mpsc, oneshot},
    time::Instant,
};

use super::{
    queue::{Finder, Search, Vacancy},
    rooms_ahead::RoomsAhead,
};
use crate::{Error, Result};

/// A line is long with this many waiting, besides two for each seat that is not yet paid for.
const LONG_LINE: usize = 20;
/// A rush begins once this many empty rooms have filled in a row, with no `PAUSE` between two players.
/// Only empty rooms count, because the spare rooms of a rush would split up players who could share
/// a part-filled one.
const RUSH_ROOMS: usize = 30;
const PAUSE: Duration = Duration::from_millis(250);
/// In a rush this many rooms are kept ready, because opening one takes several round trips.
const SPARE_ROOMS: usize = 8;
/// The most rooms that are found at once. More would hold up those at the front of the line.
const MAX_SEARCH_ROOMS: usize = 24;

#[derive(Default)]
pub(super) struct JoinBatches(Mutex<HashMap<String, mpsc::UnboundedSender<Waiter>>>);

struct Waiter {
    finder: Arc<Finder>,
    answer: oneshot::Sender<Result<Permit>>,
}

#[derive(Default)]
struct Line {
    /// Batches with seats that are not yet paid for, oldest first.
    filling: Vec<Arc<Batch>>,
    /// Batches whose seats are all paid for, and whose rooms are still listed.
    filled: Vec<Arc<Batch>>,
    ahead: RoomsAhead,
    /// The most free seats that a room of this queue has had.
    room_size: usize,
    rooms_in_a_row: usize,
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
        let waiter = Waiter { finder: finder.clone(), answer };
        self.line_of(finder).send(waiter).ok();
        answered.await.map_err(|_| Error::Unavailable)?
    }

    fn line_of(&self, finder: &Finder) -> mpsc::UnboundedSender<Waiter> {
        let mut lines = self.0.lock().unwrap();
        // A line is closed if its task has panicked.
        if let Some(line) = lines.get(&finder.listing()).filter(|line| !line.is_closed()) {
            return line.clone();
        }
        let (line, waiting) = mpsc::unbounded_channel();
        tokio::spawn(Line::default().serve(waiting));
        lines.insert(finder.listing(), line.clone());
        line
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
        let mut served_at = Instant::now();
        while let Some(Waiter { finder, answer }) = waiting.recv().await {
            if !self.filling.iter().chain(&self.filled).any(is_under_way) {
                self.note_lull(served_at.elapsed());
            }
            if !answer.is_closed() {
                answer.send(self.next_seat(&finder, waiting.len() + 1).await).ok();
            }
            served_at = Instant::now();
        }
    }

    /// Forgets the rooms that it knows, because others may have taken seats or freed them.
    fn note_lull(&mut self, length: Duration) {
        let rooms_in_a_row = if length < PAUSE { self.rooms_in_a_row } else { 0 };
        if rooms_in_a_row < RUSH_ROOMS {
            *self = Self { room_size: self.room_size, rooms_in_a_row, ..Self::default() };
        }
    }

    async fn next_seat(&mut self, finder: &Arc<Finder>, waiting: usize) -> Result<Permit> {
        loop {
            self.filled.extend(self.filling.extract_if(.., |batch| batch.seats.is_closed()));
            let batch = self.batch_to_join(waiting);
            self.search_ahead(finder, waiting).await?;
            match batch {
                Some(batch) => {
                    if let Some(permit) = Permit::take(batch).await {
                        return Ok(permit);
                    }
                }
                None => self.begin_next_room().await?,
            }
        }
    }

    fn is_rush(&self) -> bool {
        self.rooms_in_a_row >= RUSH_ROOMS
    }

    /// The oldest batch with a free seat. In a short line it is the oldest of all, since a seat
    /// there that is not yet paid for may come free.
    fn batch_to_join(&self, waiting: usize) -> Option<Arc<Batch>> {
        let handed_out = self.filling.iter().take_while(|batch| !batch.has_seat());
        let unpaid: usize = handed_out.map(|batch| batch.unpaid.load(Ordering::Relaxed)).sum();
        let must_wait = !self.is_rush() && unpaid > 0 && waiting < LONG_LINE + 2 * unpaid;
        self.filling.iter().find(|batch| must_wait || batch.has_seat()).cloned()
    }

    async fn search_ahead(&mut self, finder: &Arc<Finder>, waiting: usize) -> Result<()> {
        let spare = if self.is_rush() { SPARE_ROOMS } else { 0 };
        let has_seat = self.filling.iter().any(|batch| batch.has_seat());
        self.ahead.collect().await?;
        if self.ahead.needs_search(spare + usize::from(!has_seat)) {
            let search = self.search(waiting, spare);
            self.ahead.start_search(finder, search);
        }
        Ok(())
    }

    async fn begin_next_room(&mut self) -> Result<()> {
        if let Some(Vacancy { room, seats }) = self.ahead.take().await? {
            self.room_size = self.room_size.max(seats);
            self.rooms_in_a_row = if seats == self.room_size { self.rooms_in_a_row + 1 } else { 0 };
            self.filling.push(Batch::new(room, seats));
        }
        Ok(())
    }

    fn search(&mut self, waiting: usize, spare: usize) -> Search {
        let rooms = if self.room_size == 0 { 1 } else { waiting.div_ceil(self.room_size) };
        let seated = self.filled.extract_if(.., |batch| !is_under_way(batch));
        let full = seated.map(|batch| batch.room).collect();
        let begun = self.filled.iter().chain(&self.filling).map(|batch| batch.room);
        let promised = begun.chain(self.ahead.rooms()).collect();
        Search { rooms: rooms.clamp(spare, MAX_SEARCH_ROOMS), full, filling: promised }
    }
}

impl Batch {
    fn new(room: RoomId, seats: usize) -> Arc<Self> {
        Arc::new(Self { room, seats: Semaphore::new(seats).into(), unpaid: seats.into() })
    }

    fn has_seat(&self) -> bool {
        !self.seats.is_closed() && self.seats.available_permits() > 0
    }
}

impl Permit {
    /// Waits until there is a seat, or the room is sure to fill.
    async fn take(batch: Arc<Batch>) -> Option<Self> {
        let seat = batch.seats.clone().acquire_owned().await.ok()?;
        Some(Self { batch, seat: Some(seat) })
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
