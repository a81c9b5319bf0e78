//! Which members of a room are present. Each node keeps a short lease in Redis for each player who
//! is connected to it, and renews them with a heartbeat. Only a change between present and away is
//! written to the room's log, so polling and heartbeats add no entries.

use std::collections::HashMap;

use parlour_rules::{Millis, PlayerId, RoomId, room::Lobby};
use serde::{Deserialize, Serialize};

use super::log::Head;
use crate::{
    Error, Result,
    store::{Script, Store, keys, keys::Shard, script},
};

/// How long a player stays present after a socket closes: long enough for a page to reload.
const CLOSED_SOCKET_LEASE_MS: Millis = 2_000;

/// When a player was last seen, and until when they count as present.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Lease(Millis, Millis);

#[derive(Default)]
struct Visitor {
    sockets: u32,
    lease: Lease,
    /// The end of the lease that other nodes know of.
    published_until_ms: Millis,
}

/// One node's knowledge of who is in one room.
pub(super) struct Presence {
    visitors: HashMap<PlayerId, Visitor>,
    pub heartbeat_every_ms: Millis,
}

/// What Redis reports about a room in reply to a heartbeat.
pub(super) struct Heartbeat {
    pub head: Head,
    pub chat_lines: u64,
    /// When the shard's last outage ended, or 0.
    pub resumed_at_ms: Millis,
    other_nodes: Vec<HashMap<PlayerId, Lease>>,
}

/// Whether absences are logged. A finished matched game has no rematch, so nobody needs to know.
pub(super) fn tracks_absence(lobby: &Lobby) -> bool {
    !(lobby.has_ended() && lobby.is_matched())
}

impl Presence {
    pub fn new(heartbeat_ms: Millis) -> Self {
        Self { visitors: HashMap::new(), heartbeat_every_ms: heartbeat_ms.clamp(500, 5_000) }
    }

    /// How long one request keeps a player present: a few polling intervals.
    fn request_lease_ms(&self) -> Millis {
        (3 * self.heartbeat_every_ms).clamp(3_000, 6_000)
    }

    fn socket_lease_ms(&self) -> Millis {
        (3 * self.heartbeat_every_ms).max(3_000)
    }

    /// Notes a request. Returns whether other nodes should be told soon.
    pub fn seen(&mut self, player: &PlayerId, now_ms: Millis) -> bool {
        let lease_ms = self.request_lease_ms();
        let visitor = self.visitors.entry(player.clone()).or_default();
        visitor.lease = Lease(now_ms, now_ms + lease_ms);
        visitor.published_until_ms < now_ms + lease_ms / 2
    }

    pub fn socket_opened(&mut self, player: &PlayerId) {
        self.visitors.entry(player.clone()).or_default().sockets += 1;
    }

    pub fn socket_closed(&mut self, player: &PlayerId, now_ms: Millis) {
        let visitor = self.visitors.entry(player.clone()).or_default();
        visitor.sockets = visitor.sockets.saturating_sub(1);
        visitor.lease = Lease(now_ms, now_ms + CLOSED_SOCKET_LEASE_MS);
    }

    fn renew(&mut self, lobby: &Lobby, now_ms: Millis) -> HashMap<&PlayerId, Lease> {
        let lease_ms = self.socket_lease_ms();
        let is_present: HashMap<_, _> =
            lobby.members.iter().map(|it| (&it.id, it.is_present())).collect();
        self.visitors
            .retain(|id, visitor| visitor.sockets > 0 || is_present.get(id) == Some(&true));
        let members = self.visitors.iter_mut().filter(|(id, _)| is_present.contains_key(id));
        let leases = members.map(|(player, visitor)| {
            if visitor.sockets > 0 {
                visitor.lease = Lease(now_ms, now_ms + lease_ms);
            }
            visitor.published_until_ms = visitor.lease.1;
            (player, visitor.lease)
        });
        leases.collect()
    }

    /// Members who are logged as away, but are connected to this node.
    pub fn returned(&self, lobby: &Lobby, now_ms: Millis) -> Vec<(PlayerId, Option<Millis>)> {
        let here = |visitor: &Visitor| visitor.sockets > 0 || visitor.lease.1 > now_ms;
        let away = lobby.humans().filter(|member| !member.is_present());
        let back = away.filter(|member| self.visitors.get(&member.id).is_some_and(here));
        back.map(|member| (member.id.clone(), None)).collect()
    }

    /// Members whose leases have run out on every node, with when they were last seen; and when the
    /// next lease runs out.
    pub fn lapsed(
        &self,
        lobby: &Lobby,
        heartbeat: &Heartbeat,
        now_ms: Millis,
    ) -> (Vec<(PlayerId, Option<Millis>)>, Millis) {
        let (mut lapsed, mut next_ms) = (Vec::new(), Millis::MAX);
        for member in lobby.humans().filter(|member| member.is_present() && tracks_absence(lobby)) {
            // After joining or an outage, a player needs a moment to connect.
            let start_ms = member.joined_at_ms.max(lobby.clocks_restarted_at_ms);
            let first = Lease(start_ms, start_ms + self.request_lease_ms());
            let own = self.visitors.get(&member.id).map(|visitor| &visitor.lease);
            let others = heartbeat.other_nodes.iter().filter_map(|leases| leases.get(&member.id));
            let Lease(seen_ms, until_ms) =
                others.chain(own).fold(first, |a, b| Lease(a.0.max(b.0), a.1.max(b.1)));
            if until_ms <= now_ms {
                lapsed.push((member.id.clone(), Some(seen_ms)));
            } else {
                next_ms = next_ms.min(until_ms);
            }
        }
        (lapsed, next_ms)
    }

    /// Renews this node's registration for the room and its players' leases, in one round trip.
    pub async fn heartbeat(
        &mut self,
        store: &Store,
        lobby: &Lobby,
        now_ms: Millis,
    ) -> Result<Heartbeat> {
        static HEARTBEAT: Script = script!("heartbeat", "now", "outage");
        let room: RoomId = lobby.id;
        let mut call = HEARTBEAT.call();
        call.key(keys::room(room, "room")).key(Shard::of_room(room).key("liveness"));
        call.arg(store.node_id()).arg(self.socket_lease_ms());
        call.arg(serde_json::to_string(&self.renew(lobby, now_ms))?);
        let reply: Option<(String, u64, Millis, Vec<String>)> = store.run(&call).await?;
        let (head, chat_lines, resumed_at_ms, others) = reply.ok_or_else(Error::room_not_found)?;
        let other_nodes = others.iter().map(|leases| serde_json::from_str(leases));
        let other_nodes = other_nodes.collect::<Result<_, _>>()?;
        Ok(Heartbeat { head: head.parse()?, chat_lines, resumed_at_ms, other_nodes })
    }
}

#[cfg(test)]
mod tests {
    use parlour_rules::{RoomCode, room::Access};
    use serde_json::json;

    use super::*;

    /// How many players are marked away, long after they were last seen.
    fn marked_away(access: Access, ended: bool) -> usize {
        let lobby = json!({
            "id": RoomId::from_bytes([7; 16]),
            "access": access,
            "members": [{ "id": "ann", "name": "Ann", "bot": false, "joined_at_ms": 0 }],
            "ended_at_ms": ended.then_some(0),
            "held": 0, "payments": 0, "bots_added": 0, "removed": [],
            "opened_at_ms": 0, "changed_at_ms": 0, "clocks_restarted_at_ms": 0,
        });
        let lobby: Lobby = serde_json::from_str(&lobby.to_string()).unwrap();
        let heartbeat = Heartbeat {
            head: Head::default(),
            chat_lines: 0,
            resumed_at_ms: 0,
            other_nodes: vec![],
        };
        Presence::new(5_000).lapsed(&lobby, &heartbeat, 60_000).0.len()
    }

    #[test]
    fn only_a_finished_matched_game_ignores_absences() {
        let matched = || Access::Matched { queue: "3500".into() };
        assert_eq!(marked_away(matched(), false), 1);
        assert_eq!(marked_away(matched(), true), 0);
        assert_eq!(marked_away(Access::Private { code: RoomCode::from_number(1) }, true), 1);
    }
}
