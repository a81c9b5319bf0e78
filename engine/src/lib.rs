//! Rooms, clocks, wallets, accounts and matchmaking over Redis.
//!
//! A [`Hall`] is one node's handle, and leads to [`Rooms`], [`Ledger`], [`Accounts`], [`Boards`]
//! and [`Bundles`]. A node keeps only caches: Redis stores all the state and orders all the writes,
//! so any node can serve any room. The engine knows no game by name and nothing of HTTP.
//!
//! Accounts depend on rooms, rooms on the ledger, and the ledger on the boards, never the other way
//! round.

mod accounts;
mod action;
pub mod background;
mod boards;
mod bundles;
mod clock;
mod error;
mod hall;
mod ledger;
mod operator;
mod options;
mod pubsub;
mod random;
mod rate;
mod rooms;
mod sets;
mod settings;
mod signing_key;
mod store;
mod sweep;

pub use accounts::{Accounts, Caller, Guest, Issuer, KeySource, Origin, Revocation, Session};
pub use action::ActionId;
pub use boards::{Board, BoardLine, Boards, GameResult, History, Period};
pub use bundles::{Bundle, Bundles};
pub use error::{Error, Result};
pub use hall::Hall;
pub use ledger::{Audit, Ledger, Statement, StatementEntry};
pub use operator::{
    Action, Collusion, LastAudit, LiveRoom, LogEntry, Operator, Overview, Page, Person, Profile,
    Report, SettingsChange, SharedOrigin,
};
pub use options::{Limits, Options};
pub use rate::subscriber;
pub use rooms::{Accepted, Games, Listing, PlayerOrigin, Rooms, Seat, Snapshot, Update, Watch};
pub use sets::{Allowance, SetLimits, Sets};
pub use settings::Settings;
pub use store::{Dump, Endpoint, Entry};
