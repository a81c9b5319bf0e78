//! Rooms. Each is an append-only log in Redis; a node that serves one holds it in a task.

mod archive;
mod chat;
mod commit;
mod games;
mod held;
mod join;
mod log;
mod matchmaking;
mod moves;
mod open;
mod presence;
mod seats;
mod snapshot;
mod task;
mod trail;
mod turnstile;

pub use games::Games;
pub(crate) use held::HeldRooms;
pub use held::{Update, Watch};
pub use moves::Accepted;
pub use open::Listing;
use parlour_rules::{DAY_MS, Millis};
pub use seats::Seat;
pub use snapshot::Snapshot;
pub use trail::Trace;
pub(crate) use turnstile::Turnstiles;

/// How long a room's live keys outlast its end.
const AFTERLIFE_MS: Millis = 600_000;
/// Longer than any room lives. It bounds the keys that point at rooms.
pub(crate) const SEAT_LIFE_MS: Millis = 3 * DAY_MS;
pub(crate) const RECORD_LIFE_MS: Millis = 30 * DAY_MS;
