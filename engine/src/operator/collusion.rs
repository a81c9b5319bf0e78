//! Finds players who sat at one table and shared a device or an address.

use std::collections::{BTreeMap, BTreeSet};

use parlour_rules::{PlayerId, RoomId};
use serde::Serialize;
use utoipa::ToSchema;

use super::{Action, Operator};
use crate::{PlayerOrigin, Result, subscriber};

pub struct Collusion {
    /// How many tables were played at in the last seven days.
    pub tables: usize,
    pub suspect_tables: usize,
    pub shared: Vec<SharedOrigin>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct SharedOrigin {
    pub room: RoomId,
    /// `device` or `address`.
    pub kind: &'static str,
    pub origin: String,
    pub players: Vec<PlayerId>,
}

impl Operator {
    /// Reading it in the console is logged, because it shows players' addresses.
    pub async fn collusion(&self) -> Result<Collusion> {
        let by_room = self.hall.rooms().player_origins().await?;
        let mut report = Collusion { tables: by_room.len(), suspect_tables: 0, shared: Vec::new() };
        for (room, origins) in by_room {
            let shared = shared_origins(room, origins);
            report.suspect_tables += usize::from(!shared.is_empty());
            report.shared.extend(shared);
        }
        if self.by.is_some() {
            self.note(Action::ReadCollusion, None, "").await?;
        }
        Ok(report)
    }
}

fn shared_origins(room: RoomId, origins: Vec<PlayerOrigin>) -> Vec<SharedOrigin> {
    let mut users = BTreeMap::<_, BTreeSet<_>>::new();
    for PlayerOrigin { player, origin } in origins {
        let address = ("address", subscriber(origin.address).to_string());
        for used in origin.device.map(|device| ("device", device)).into_iter().chain([address]) {
            users.entry(used).or_default().insert(player.clone());
        }
    }
    users.retain(|_, players| players.len() > 1);
    let line = |((kind, origin), players)| SharedOrigin {
        room,
        kind,
        origin,
        players: Vec::from_iter(players),
    };
    users.into_iter().map(line).collect()
}
