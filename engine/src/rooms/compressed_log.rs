//! Shrinks an ended room's log while nobody uses it.
//!
//! The log is kept for some minutes after the end, for late retries and rematches. Reading it needs
//! no write. A commit expands it first, because the commit script cannot read compressed answers.

use parlour_rules::RoomId;
use serde::{Deserialize, Serialize};

use super::{RoomLogs, Snapshot};
use crate::{
    Result, background,
    store::{Call, Script, keys, script, zlib},
};

/// A longer log stays as it is, since expanding it in one script would hold up Redis.
const MAX_ENTRIES: u64 = 2_000;

/// A stored format.
#[derive(Serialize, Deserialize)]
pub(super) struct CompressedLog {
    head: String,
    pub entries: Vec<String>,
    answers: Vec<(String, String)>,
}

impl CompressedLog {
    pub fn read(stored: &[u8]) -> Result<Self> {
        Ok(serde_json::from_str(&zlib::expand(stored)?)?)
    }
}

fn call_on_log(script: &'static Script, room: RoomId) -> Call {
    let mut call = script.call();
    for part in ["room", "log", "actions", "compressed", "snapshot"] {
        call.key(keys::room(room, part));
    }
    call
}

impl RoomLogs {
    /// Does nothing unless `last` is the latest state of a room that has ended.
    pub(super) async fn compress(&self, last: &Snapshot) -> Result<()> {
        static COMPRESS_LOG: Script = script!("compress_log");
        let (room, head) = (last.lobby().id, last.head);
        if last.lobby().ended_at_ms.is_none() || head.seq > MAX_ENTRIES {
            return Ok(());
        }
        let read_entries = redis::Cmd::lrange(keys::room(room, "log"), 0, -1);
        let read_answers = redis::Cmd::hgetall(keys::room(room, "actions"));
        // The answers are read first. If another node compresses the log between the two reads,
        // the entries are then missing, which the check below notices.
        let answers = self.store.query(&read_answers).await?;
        let entries: Vec<String> = self.store.query(&read_entries).await?;
        if entries.len() as u64 != head.seq {
            return Ok(());
        }
        let copy = CompressedLog { head: head.to_string(), entries, answers };
        let copy = background::run(move || Ok(zlib::compress(&serde_json::to_string(&copy)?)));
        let mut call = call_on_log(&COMPRESS_LOG, room);
        call.arg(head.to_string()).arg(copy.await?);
        self.store.run(&call).await
    }

    pub(super) async fn expand(&self, room: RoomId) -> Result<()> {
        static EXPAND_LOG: Script = script!("expand_log", "writes");
        let read = redis::Cmd::get(keys::room(room, "compressed"));
        let Some(stored) = self.store.query::<Option<Vec<u8>>>(&read).await? else { return Ok(()) };
        let CompressedLog { head, mut entries, answers } = CompressedLog::read(&stored)?;
        let mut call = call_on_log(&EXPAND_LOG, room);
        // They go in front, because during an upgrade an older node may have appended to the list.
        entries.reverse();
        call.arg(head).write("LPUSH", keys::room(room, "log"), entries);
        if !answers.is_empty() {
            call.write("HSET", keys::room(room, "actions"), answers);
        }
        self.store.run(&call).await
    }
}
