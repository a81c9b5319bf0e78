//! The stored form of a room's log, and reading it back.

use std::{fmt, str::FromStr, sync::Arc};

use parlour_rules::{Millis, PlayerId, RoomId, fair::Digest};
use serde::{Deserialize, Serialize, de::IgnoredAny};

use super::{Games, Snapshot, compressed_log::CompressedLog};
use crate::{
    Error, Origin, Result,
    store::{Script, Store, keys, script, zlib},
};

/// The version of a log, its events and its archived pages.
pub(super) const LOG_FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct FirstEntry<O> {
    pub format: u32,
    pub game: String,
    pub opening: O,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub party: Option<parlour_rules::room::PartyLink>,
}

/// One log entry: all the events that one input caused.
#[derive(Serialize, Deserialize)]
pub(super) struct Entry<E> {
    pub at_ms: Millis,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<Author>,
    pub events: E,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Author {
    pub player: PlayerId,
    pub action: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<Origin>,
}

/// Identifies a log's contents by their length and hash. The hash covers every entry, because after
/// a Redis failover two different logs can have the same length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Head {
    pub seq: u64,
    hash: u128,
}

impl Head {
    pub fn then(self, entry: &str) -> Self {
        let digest = Digest::of("log", &[&self.hash.to_be_bytes(), entry.as_bytes()]);
        let hash = u128::from_be_bytes(std::array::from_fn(|index| digest.0[index]));
        Self { seq: self.seq + 1, hash }
    }

    fn after(self, entries: &[String]) -> Self {
        entries.iter().fold(self, |head, entry| head.then(entry))
    }
}

impl fmt::Display for Head {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{:x}", self.seq, self.hash)
    }
}

impl FromStr for Head {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parse = |(seq, hash): (&str, &str)| {
            Some(Self { seq: seq.parse().ok()?, hash: u128::from_str_radix(hash, 16).ok()? })
        };
        let head = text.split_once(':').and_then(parse);
        head.ok_or_else(|| Error::Internal(format!("unreadable log head {text:?}")))
    }
}

impl Snapshot {
    pub(super) fn replay(&self, entries: &[String]) -> Result<Arc<Self>> {
        let (room, can_wait) = self.room.replay(entries)?;
        Ok(Self::new(room, self.head.after(entries), can_wait))
    }
}

/// Reads and appends to the logs in Redis. It caches nothing.
pub(crate) struct RoomLogs {
    pub(super) store: Store,
    games: Games,
    pub(super) record_ttl_ms: Millis,
}

impl RoomLogs {
    pub fn new(store: &Store, games: Games, record_ttl_ms: Millis) -> Self {
        Self { store: store.clone(), games, record_ttl_ms }
    }

    pub(super) fn games(&self) -> &Games {
        &self.games
    }

    /// Reads a room from Redis. With `use_snapshot` it replays only the entries after the stored
    /// snapshot, if that was written by the same build of the rules.
    pub async fn load(&self, room: RoomId, use_snapshot: bool) -> Result<Arc<Snapshot>> {
        let (head, saved, entries) = self.read_log(room, if use_snapshot { -1 } else { 0 }).await?;
        let (start, entries) = match (saved.as_slice(), entries.split_first()) {
            ([game, saved_head, state], _) => match (self.games.get(game)?.restore)(state) {
                Ok(state) => (Snapshot::new(state, saved_head.parse()?, false), entries.as_slice()),
                Err(_) => return Box::pin(self.load(room, false)).await,
            },
            (_, Some((first, rest))) => (self.open_from(first)?, rest),
            _ => return Err(Error::Internal("its log is empty".into())),
        };
        let loaded = start.replay(entries)?;
        if loaded.head != head {
            return Err(Error::Internal("its log does not match its head".into()));
        }
        Ok(loaded)
    }

    /// Brings `known` up to date. Returns `None` if the stored log is not a continuation of it, as
    /// after a failover that lost entries.
    pub(super) async fn read_since(&self, known: &Arc<Snapshot>) -> Result<Option<Arc<Snapshot>>> {
        let (head, _, entries) = self.read_log(known.lobby().id, known.head.seq as i64).await?;
        if known.head.after(&entries) != head {
            return Ok(None);
        }
        Ok(Some(if entries.is_empty() { known.clone() } else { known.replay(&entries)? }))
    }

    fn open_from(&self, first_entry: &str) -> Result<Arc<Snapshot>> {
        let FirstEntry::<IgnoredAny> { format, game, .. } = serde_json::from_str(first_entry)?;
        if format > LOG_FORMAT {
            return Err(Error::Internal(format!("its log has format {format}: upgrade Parlour")));
        }
        let room = (self.games.get(&game)?.open)(first_entry)?;
        Ok(Snapshot::new(room, Head::default().then(first_entry), false))
    }

    async fn read_log(&self, room: RoomId, from: i64) -> Result<(Head, Vec<String>, Vec<String>)> {
        static READ_LOG: Script = script!("read_log");
        let mut call = READ_LOG.call();
        for part in ["room", "log", "snapshot", "compressed", "opening"] {
            call.key(keys::room(room, part));
        }
        let read: Option<(String, _, Vec<String>, _, _)> =
            self.store.run(call.arg(from).arg(self.games.snapshot_tag())).await?;
        let (head, saved, mut entries, compressed, opening) =
            read.ok_or_else(Error::room_not_found)?;
        if let Some::<Vec<u8>>(stored) = compressed {
            let whole = CompressedLog::read(&stored)?.entries.into_iter().chain(entries);
            entries = whole.skip(from.max(0) as usize).collect();
        }
        if let (Some::<Vec<u8>>(stored), Some(placeholder)) = (opening, entries.first_mut()) {
            *placeholder = zlib::expand(&stored)?;
        }
        Ok((head.parse()?, saved, entries))
    }
}
