//! Rooms. Each is an append-only log in Redis. A node that serves a room runs an actor for it: a
//! task that caches its state and handles its requests one at a time.

mod actor;
mod any_room;
mod archive;
mod chat;
mod commit;
mod compressed_log;
mod games;
mod join;
mod join_batch;
mod letters;
mod log;
mod matchmaking;
mod moves;
mod open;
mod opening;
mod origins;
mod party;
mod presence;
mod public_rooms;
mod queue;
mod recent_stakes;
mod registry;
mod rematch;
mod rooms_ahead;
mod seats;
mod snapshot;
mod watch;

use std::sync::Arc;

pub use games::Games;
use join_batch::JoinBatches;
pub(crate) use letters::PostedLetter;
pub(crate) use log::RoomLogs;
pub use moves::Accepted;
pub use open::Listing;
pub use origins::PlayerOrigin;
use parlour_rules::{DAY_MS, Millis};
use recent_stakes::RecentStakes;
pub(crate) use registry::Registry;
pub use seats::Seat;
pub use snapshot::{Snapshot, Translation};
pub use watch::{Update, Watch};

use crate::{
    Ledger, Options, clock::Clock, rate::ActionLimit, settings::LiveSettings,
    signing_key::SigningKey, store::Store,
};

/// How long a room's log, snapshot and chat are kept after it ends.
const ENDED_ROOM_TTL_MS: Millis = 600_000;
/// The expiry of keys that point at rooms, such as codes and seats. It is longer than any room
/// lives.
pub(crate) const SEAT_TTL_MS: Millis = 3 * DAY_MS;

/// Opening, finding, joining, playing in and watching rooms.
pub struct Rooms {
    store: Store,
    clock: Clock,
    options: Arc<Options>,
    actions: Arc<ActionLimit>,
    key: SigningKey,
    logs: Arc<RoomLogs>,
    ledger: Arc<Ledger>,
    settings: Arc<LiveSettings>,
    registry: Arc<Registry>,
    join_batches: JoinBatches,
    pub(crate) recent_stakes: RecentStakes,
}

impl Rooms {
    pub(crate) fn new(
        settings: &Arc<LiveSettings>,
        clock: &Clock,
        options: &Arc<Options>,
        actions: &Arc<ActionLimit>,
        key: &SigningKey,
        logs: &Arc<RoomLogs>,
        ledger: &Arc<Ledger>,
    ) -> Self {
        let store = &logs.store;
        let context = actor::Context {
            store: store.clone(),
            clock: clock.clone(),
            options: options.clone(),
            logs: logs.clone(),
            ledger: ledger.clone(),
            sockets: Arc::default(),
        };
        Self {
            store: store.clone(),
            clock: clock.clone(),
            options: options.clone(),
            actions: actions.clone(),
            key: key.clone(),
            logs: logs.clone(),
            ledger: ledger.clone(),
            settings: settings.clone(),
            registry: Arc::new(Registry::new(context)),
            join_batches: JoinBatches::default(),
            recent_stakes: RecentStakes::default(),
        }
    }

    pub(crate) fn registry(&self) -> &Arc<Registry> {
        &self.registry
    }
}
