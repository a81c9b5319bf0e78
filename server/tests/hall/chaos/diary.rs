//! What the players were told, to hold against what Redis has afterwards.

use std::{
    sync::{Arc, Mutex},
    time::Instant,
};

/// The promises that a run can find broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Breach {
    MoveLost,
    MoveRepeated,
    /// A deadline fired before it was due, as it does the second time.
    DeadlineEarly,
    RoomNotEnded,
    CoinsWrong,
    RecordWrong,
    AuditFailed,
    /// A 500, a panic, or a log that cannot be replayed.
    Fault,
}

pub type Finding = (Breach, String);
pub type SharedDiary = Arc<Mutex<Diary>>;

/// A move that the hall said yes to.
pub struct Ack {
    pub room: String,
    pub player: String,
    pub action: String,
    pub seq: usize,
}

#[derive(Default)]
pub struct Diary {
    pub acks: Vec<Ack>,
    /// A room and a player, for each acknowledged join.
    pub joins: Vec<(String, String)>,
    /// Requests sent again: for want of an answer, and after one.
    pub retries: usize,
    pub repeats: usize,
    pub findings: Vec<Finding>,
    /// Set while a killed node is the only fault.
    pub node_killed_at: Option<Instant>,
    /// From such a kill until a player whose socket it broke has a fresh view.
    pub resumes_ms: Vec<u64>,
}
