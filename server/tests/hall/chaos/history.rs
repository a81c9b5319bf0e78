//! Records what the players were told during a run, to compare with what Redis holds afterwards.

use std::{
    sync::{Arc, Mutex},
    time::Instant,
};

/// The guarantees that a run can find violated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Violation {
    MoveLost,
    MoveRepeated,
    /// A deadline fired before it was due. This is also how one that fires twice shows up.
    DeadlineEarly,
    RoomNotEnded,
    CoinsWrong,
    RecordWrong,
    AuditFailed,
    /// A 500, a panic, or a log that cannot be replayed.
    Fault,
}

pub type Finding = (Violation, String);
pub type SharedHistory = Arc<Mutex<History>>;

/// A move that the hall acknowledged.
pub struct Ack {
    pub room: String,
    pub player: String,
    pub action: String,
    pub seq: usize,
}

#[derive(Default)]
pub struct History {
    pub acks: Vec<Ack>,
    /// A room and a player, for each acknowledged join.
    pub joins: Vec<(String, String)>,
    /// `retries` counts requests sent again for lack of an answer, and `repeats` those sent again
    /// after one.
    pub retries: usize,
    pub repeats: usize,
    pub findings: Vec<Finding>,
    /// Set while a killed node is the only fault.
    pub node_killed_at: Option<Instant>,
    /// The time from such a kill until a player whose socket it broke had a fresh view.
    pub resumes_ms: Vec<u64>,
}
