//! The requests that read a room.

use std::sync::Arc;

use parlour_rules::PlayerId;

use super::{IDLE_MS, RoomActor};
use crate::{Error, Result, Snapshot, Update, Watch};

impl RoomActor {
    /// Reads Redis first, so a player who moved through another node sees their move here.
    pub(super) async fn look(&mut self, viewer: Option<&PlayerId>) -> Result<Arc<Snapshot>> {
        if !self.is_fresh {
            self.catch_up().await?;
            self.is_fresh = true;
        }
        self.note_request(viewer);
        if viewer.is_some() {
            self.log_returns().await?;
        }
        Ok(self.current.clone())
    }

    pub(super) async fn watch(&mut self, viewer: Option<PlayerId>) -> Result<Watch> {
        let limits = self.context.options.limits.clone();
        let too_many =
            |message| Error::Limited { code: "too_many_sockets", message, retry_after_ms: IDLE_MS };
        // A crowd of spectators must not lock the players out.
        let is_member = viewer.as_ref().is_some_and(|id| self.current.lobby().member(id).is_some());
        // Nor must a big room's players lock out its TV.
        let lobby = self.current.lobby();
        let spare = if lobby.is_big() { lobby.members.len() } else { 0 };
        if !is_member && self.watchers.count() >= limits.sockets_per_room as usize + spare {
            return Err(too_many("This room has all the spectators it can take."));
        }
        let snapshot = self.look(viewer.as_ref()).await?;
        if let Some(player) = &viewer {
            if !self.context.sockets.add(player, limits.sockets_per_player) {
                return Err(too_many("You have too many sockets open. Close a tab."));
            }
            self.presence.socket_opened(player);
        }
        let chat = (!self.chat.is_empty()).then(|| self.chat.as_slice().into());
        Ok(Watch {
            first: Some(Update { snapshot, chat }),
            updates: self.watchers.subscribe(),
            viewer,
            mailbox: self.mailbox.clone(),
            sockets: self.context.sockets.clone(),
        })
    }
}
