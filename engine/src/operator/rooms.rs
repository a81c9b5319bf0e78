//! The live rooms. An operator gets only what their lobbies say, which holds no secret.

use parlour_rules::{Coins, Millis, Name, RoomId, room::Access};
use serde::Serialize;
use utoipa::ToSchema;

use super::{Action, Operator, PAGE_SIZE, Page, bad_page};
use crate::{Error, Result, store::keys::Shard};

const NAMES_SHOWN: usize = 3;

#[derive(Debug, Serialize, ToSchema)]
pub struct LiveRoom {
    pub room: RoomId,
    pub game: &'static str,
    /// Set for a private room.
    pub code: Option<String>,
    /// Set for a room that has no code: its matchmaking queue, or `tournament` for a tournament's table.
    pub queue: Option<String>,
    /// Bots do not count.
    pub people: usize,
    /// The first three to arrive.
    pub names: Vec<Name>,
    /// The coins that it holds.
    pub coins: Coins,
    pub opened_at_ms: Millis,
}

impl Operator {
    pub async fn rooms(&self, after: Option<&str>) -> Result<Page<LiveRoom>> {
        let after = after.map(str::parse::<RoomId>).transpose().map_err(|_| bad_page())?;
        let after = after.map(|room| (Shard::of_room(room), room.to_string()));
        let ids = self.hall.store().list_members(("deadlines", 0), after, PAGE_SIZE + 1).await?;
        let (Page { items: ids, next }, mut items) = (Page::of_ids(ids), Vec::new());
        for id in ids {
            items.extend(self.room(id.parse()?).await?);
        }
        Ok(Page { items, next })
    }

    /// `None` if the room has ended, or cannot be read.
    pub async fn room(&self, room: RoomId) -> Result<Option<LiveRoom>> {
        let snapshot = match self.hall.rooms().look(room, None).await {
            Ok(snapshot) if !snapshot.lobby().has_ended() => snapshot,
            Err(Error::Unavailable) => return Err(Error::Unavailable),
            _ => return Ok(None),
        };
        let lobby = snapshot.lobby();
        Ok(Some(LiveRoom {
            room,
            game: snapshot.kind(),
            code: lobby.code().map(ToString::to_string),
            queue: match &lobby.access {
                Access::Matched { queue } => Some(queue.clone()),
                _ => None,
            },
            people: lobby.humans().count(),
            names: lobby.humans().take(NAMES_SHOWN).map(|member| member.name.clone()).collect(),
            coins: lobby.held,
            opened_at_ms: lobby.opened_at_ms,
        }))
    }

    /// The room that an id or a private room's code names.
    pub async fn find_room(&self, id_or_code: &str) -> Result<RoomId> {
        match id_or_code.parse() {
            Ok(code) => self.hall.rooms().room_by_code(&code).await,
            Err(_) => Ok(id_or_code.parse()?),
        }
    }

    /// Calls a game off, and refunds its players.
    pub async fn void(&self, room: RoomId) -> Result<()> {
        self.hall.rooms().void(room).await?;
        self.note(Action::Void, None, room).await
    }
}
