//! The letters between a tournament and its tables. These are stored formats.
//!
//! A table deals one hand when it is cleared to, reports it, and waits. The tournament takes players
//! only from a table that is waiting, so it always knows the chips that go with them.

use serde::{Deserialize, Serialize};

use super::{Entrant, HandRecord, Stakes};
use crate::{
    Coins, Millis, PlayerId,
    room::{Access, Lobby},
};

const QUEUE: &str = "tournament";

/// Like a public table, a tournament's has no code and no host.
pub fn table_access() -> Access {
    Access::Matched { queue: QUEUE.into() }
}

/// It holds from the moment the table opens, which is before its first orders arrive.
pub fn is_for_tournament(lobby: &Lobby) -> bool {
    matches!(&lobby.access, Access::Matched { queue } if queue == QUEUE)
}

/// All that a table needs to know, so that newer orders make up for older ones that are late.
#[derive(Serialize, Deserialize)]
pub struct Orders {
    pub version: u32,
    /// The number of the last hand that the table may deal.
    pub cleared: u16,
    pub stakes: Stakes,
    pub easy_bots: bool,
    pub sitters: Vec<Sitter>,
    pub closed: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Sitter {
    /// New each time a player is given a seat. A table takes the chips and habits only of a ticket
    /// that it has not seen, because its own are newer for the rest.
    pub ticket: u32,
    pub player: Entrant,
    pub chips: Coins,
    pub habits: Habits,
    /// They have left the tournament's room, so the table need not wait for them.
    pub has_left: bool,
}

/// What follows a player from table to table, besides their chips.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Habits {
    pub bank_used_ms: Millis,
    pub sitting_out: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Report {
    Played {
        hand: HandRecord,
        /// The seat that paid it.
        big_blind: usize,
        habits: Vec<(PlayerId, Habits)>,
        /// Whether any person is connected to the table.
        attended: bool,
    },
    /// The table was closed without orders, as by the operator.
    BrokenOff,
}
