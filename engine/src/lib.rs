//! Rooms, clocks, wallets, accounts and matchmaking over Redis.
//!
//! A [`Hall`] is one node's handle. It keeps only caches: Redis holds every fact and decides every
//! order, so any node can serve any room. The engine knows no game by name and nothing of HTTP.

mod accounts;
mod action;
mod boards;
mod bundles;
mod clock;
mod error;
mod hall;
mod ledger;
mod move_batch;
mod random;
mod rate;
mod results;
mod rooms;
mod store;
mod sweep;

pub use accounts::{Caller, Guest, Issuer, KeySource, Origin, Revocation, Session};
pub use action::ActionId;
pub use boards::{Board, BoardLine, Period};
pub use bundles::Bundle;
pub use error::{Error, Result};
pub use hall::{Hall, Limits, Options};
pub use ledger::{Audit, Statement, StatementEntry};
pub use rate::subscriber;
pub use results::{GameResult, History};
pub use rooms::{Accepted, Games, Listing, PlayerOrigin, Seat, Snapshot, Update, Watch};
pub use store::{Dump, Endpoint, Entry};
