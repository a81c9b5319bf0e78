//! Coins. Each one is in a wallet, in a room, in transit between them, or with the house, which is
//! the account that issues them.
//!
//! A wallet and a room are usually in different shards, so no script can touch both. Coins cross as
//! a [`Transfer`] that each side records once, and the sweep finishes whatever a crash interrupts.

mod audit;
mod outbox;
mod stake;
mod transfer;
mod wallet;

use std::sync::Arc;

pub use audit::Audit;
pub(crate) use outbox::{DELIVERY_TIMEOUT, Delivery};
pub(crate) use stake::{Reservation, StakeRequest};
pub(crate) use transfer::{Direction, Transfer};
pub(crate) use wallet::WalletChange;
pub use wallet::{Statement, StatementEntry};

use crate::{Boards, Notes, Options, clock::Clock, rooms::RoomLogs, store::Store};

/// Wallets, and the transfers between them and rooms.
pub struct Ledger {
    store: Store,
    clock: Clock,
    options: Arc<Options>,
    /// The audit replays each room's log to check the coins that it holds.
    logs: Arc<RoomLogs>,
    /// A game's results travel through the same outbox as its payouts.
    boards: Arc<Boards>,
    notes: Arc<Notes>,
}

impl Ledger {
    pub(crate) fn new(
        store: &Store,
        clock: &Clock,
        options: &Arc<Options>,
        logs: &Arc<RoomLogs>,
        boards: &Arc<Boards>,
        notes: &Arc<Notes>,
    ) -> Self {
        Self {
            store: store.clone(),
            clock: clock.clone(),
            options: options.clone(),
            logs: logs.clone(),
            boards: boards.clone(),
            notes: notes.clone(),
        }
    }
}
