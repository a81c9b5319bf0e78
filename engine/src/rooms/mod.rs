//! Rooms. Each is an append-only log in Redis; a node that serves one holds it in a task.

mod actor;
mod archive;
mod chat;
mod commit;
mod games;
mod join;
mod join_batch;
mod log;
mod matchmaking;
mod moves;
mod open;
mod origins;
mod presence;
mod registry;
mod seats;
mod snapshot;

pub use games::Games;
pub(crate) use join_batch::JoinBatches;
pub use moves::Accepted;
pub use open::Listing;
pub use origins::PlayerOrigin;
use parlour_rules::{DAY_MS, Millis};
pub(crate) use registry::Registry;
pub use registry::{Update, Watch};
pub use seats::Seat;
pub use snapshot::Snapshot;

/// How long a room's live keys outlast its end.
const ENDED_ROOM_TTL_MS: Millis = 600_000;
/// Longer than any room lives. It bounds the keys that point at rooms.
pub(crate) const SEAT_TTL_MS: Millis = 3 * DAY_MS;
pub(crate) const RECORD_TTL_MS: Millis = 30 * DAY_MS;
