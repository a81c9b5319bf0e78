//! Parlour's games as pure state machines.
//!
//! Nothing here reads a clock, a socket or a random device. Time and seeds come in as arguments,
//! so a log replays to the same state on the server and in a browser.

pub mod bingo;
pub mod fair;
mod game;
mod ids;
pub mod poker;
pub mod quiz;
mod refusal;
pub mod room;
#[cfg(test)]
mod sim;
pub mod wire;

pub use game::{Data, Game};
pub use ids::{Name, PlayerId, RoomCode, RoomId};
pub use refusal::{Refusal, RefusalKind};

/// An amount of play money.
pub type Coins = u64;

/// A duration, or a moment counted from the Unix epoch, in milliseconds.
pub type Millis = u64;

pub const DAY_MS: Millis = 24 * 3_600_000;

/// The most that one stake or grant may move. It keeps every sum exact in Lua and JavaScript.
pub const MAX_COINS: Coins = 1_000_000_000_000;

/// Writes an amount with thousands separators.
///
/// ```
/// assert_eq!(parlour_rules::format_coins(1_035_000), "1,035,000");
/// ```
pub fn format_coins(amount: Coins) -> String {
    match amount {
        0..1000 => amount.to_string(),
        _ => format!("{},{:03}", format_coins(amount / 1000), amount % 1000),
    }
}
