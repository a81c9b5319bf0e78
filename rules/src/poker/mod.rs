//! No-limit Texas hold'em.
//!
//! A [`Hand`] knows the rules of one hand and nothing else. Live tables ([`Poker`]), the replayer
//! ([`HandLog`]) and hand histories ([`phh`]) all play through it.

mod bot;
mod card;
mod command;
mod deck;
mod finding;
mod hand;
mod history;
mod ledger;
mod night;
pub(crate) mod orders;
pub mod phh;
mod proof;
mod rank;
mod record;
mod result;
mod settings;
pub mod stars;
mod table;
mod view;
mod view_parts;

pub use card::{Card, Suit};
pub use command::{Command, CommandKind};
pub use finding::{Finding, Flaw};
pub use hand::{Action, Hand, Options, Setup, Street, Verb};
pub use history::{Entrant, HandLog, HandRecord};
pub use ledger::{LedgerLine, ledger_csv};
pub use night::{ExtraCommand, Night, NightChange, TIME_BANK_MS};
pub use proof::Proof;
pub(crate) use proof::ensure;
pub use rank::{Category, Rank, best_five};
pub use record::{Page, Record};
pub use result::PlayerResult;
pub use settings::{Clocks, Reveal, Settings, Stakes};
pub use table::Poker;
pub use view::{PlayerView, SeatStatus, SidePot, View};
pub use view_parts::{ExtraFields, OwnView, PublicView};
