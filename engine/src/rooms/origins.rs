//! Which devices and addresses played in a room, for an operator who suspects collusion.

use parlour_rules::{Millis, PlayerId, RoomId};
use serde::{Deserialize, Serialize};

use super::{DAY_MS, Rooms};
use crate::{
    Origin, Result,
    store::{Call, keys, keys::Shard},
};

const ORIGINS_TTL_MS: Millis = 7 * DAY_MS;
pub(super) const MAX_ORIGINS: usize = 1_000;

/// A player acted in a room from this device and address. A stored format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayerOrigin {
    pub player: PlayerId,
    pub origin: Origin,
}

pub(super) fn write(
    call: &mut Call,
    room: RoomId,
    player: &PlayerId,
    origin: &Origin,
    now_ms: Millis,
) -> Result<()> {
    let player_origin =
        serde_json::to_string(&PlayerOrigin { player: player.clone(), origin: origin.clone() })?;
    let (key, index) = (keys::room(room, "trail"), Shard::of_room(room).key("trails"));
    call.write("SADD", key.clone(), player_origin).write("PEXPIRE", key, ORIGINS_TTL_MS);
    call.write("ZADD", index.clone(), (now_ms, room.to_string()));
    call.write("ZREMRANGEBYSCORE", index.clone(), (0, now_ms.saturating_sub(ORIGINS_TTL_MS)));
    call.write("PEXPIRE", index, ORIGINS_TTL_MS);
    Ok(())
}

impl Rooms {
    /// Where players acted from in the last seven days, by room.
    pub async fn player_origins(&self) -> Result<Vec<(RoomId, Vec<PlayerOrigin>)>> {
        let mut by_room = Vec::new();
        for shard in Shard::all() {
            let index = redis::Cmd::zrange(shard.key("trails"), 0, -1);
            for room in self.store.query::<Vec<String>>(&index).await? {
                let room = room.parse()?;
                let read = redis::Cmd::smembers(keys::room(room, "trail"));
                let lines: Vec<String> = self.store.query(&read).await?;
                let origins = lines.iter().map(|line| serde_json::from_str(line));
                by_room.push((room, origins.collect::<Result<_, _>>()?));
            }
        }
        Ok(by_room)
    }
}
