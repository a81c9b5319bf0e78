//! Coins. Each one is in a wallet, in a room, in transit between them, or with the house.
//!
//! A wallet and a room are in different shards, so no script can touch both. Coins cross as a
//! [`Transfer`] that each side records once, and a sweep finishes whatever a crash interrupts.

mod audit;
mod outbox;
mod stake;
mod transfer;
mod wallet;

pub use audit::Audit;
pub(crate) use outbox::{DELIVERY_TIMEOUT, Delivery};
pub(crate) use stake::{Reservation, StakeRequest};
pub(crate) use transfer::{Direction, Transfer};
pub(crate) use wallet::WalletChange;
pub use wallet::{Statement, StatementEntry};
