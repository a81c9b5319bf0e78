//! Key names. `docs/storage.md` lists each key with its type and its bound.

use std::fmt::Display;

use parlour_rules::{PlayerId, RoomId};

/// Part of the stored format: changing it would move every room and wallet.
const SHARDS: u8 = 32;

/// A group of keys that share a cluster slot, so that one script may touch them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard(u8);

impl Shard {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..SHARDS).map(Self)
    }

    /// The shard for a name. The hash, FNV-1a, is written out here because it must never change.
    pub fn of(name: &[u8]) -> Self {
        let hash = name.iter().fold(0x811c_9dc5_u32, |hash, byte| {
            (hash ^ u32::from(*byte)).wrapping_mul(0x0100_0193)
        });
        Self(((hash ^ (hash >> 16)) % u32::from(SHARDS)) as u8)
    }

    pub fn of_room(room: RoomId) -> Self {
        Self::of(room.as_bytes())
    }

    pub fn of_player(player: &PlayerId) -> Self {
        Self::of(player.as_str().as_bytes())
    }

    pub fn key(self, name: impl Display) -> String {
        format!("parlour:{{{}}}:{name}", self.0)
    }

    /// The pub/sub channel on which `node` is told of changes to this shard's rooms.
    pub fn channel(self, node: &str) -> String {
        self.key(format_args!("node:{node}"))
    }
}

/// One of the few keys that belong to the hall as a whole.
pub(crate) fn hall(name: &str) -> String {
    format!("parlour:{{hall}}:{name}")
}

pub(crate) fn room(room: RoomId, part: &str) -> String {
    Shard::of_room(room).key(format_args!("{part}:{room}"))
}

pub(crate) fn player(player: &PlayerId, part: &str) -> String {
    Shard::of_player(player).key(format_args!("{part}:{player}"))
}

/// A key that is found by its name alone, such as a room code or a queue.
pub(crate) fn named(part: &str, name: &str) -> String {
    Shard::of(name.as_bytes()).key(format_args!("{part}:{name}"))
}

/// The pattern that matches every key and channel.
pub(super) const ALL: &str = "parlour:{*";

pub(super) fn is_ours(key: &[u8]) -> bool {
    key.starts_with(b"parlour:{")
}

/// Whether a key holds one of a [`Bundle`](crate::Bundle)'s files.
pub(super) fn is_shared_file(key: &[u8]) -> bool {
    key.split(|byte| *byte == b':').nth(2) == Some(b"file")
}
