//! Reading a room, once or as a stream of updates.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use parlour_rules::{PlayerId, RoomId, wire::ChatLine};
use tokio::sync::{broadcast, mpsc};

use super::{Rooms, Snapshot, registry::Request};
use crate::Result;

impl Rooms {
    /// The room's latest state. Asking counts as presence, so a client may simply poll.
    pub async fn look(&self, room: RoomId, viewer: Option<&PlayerId>) -> Result<Arc<Snapshot>> {
        self.registry.look(room, viewer).await
    }

    pub async fn watch(&self, room: RoomId, viewer: Option<&PlayerId>) -> Result<Watch> {
        self.registry.request(room, |answer| Request::Watch(viewer.cloned(), answer)).await
    }
}

/// A change to a room. It always carries the whole latest state, so a watcher may skip all but the
/// last.
#[derive(Clone)]
pub struct Update {
    pub snapshot: Arc<Snapshot>,
    pub chat: Option<Arc<[ChatLine]>>,
}

/// A subscription to a room. Its viewer counts as present until it is dropped.
pub struct Watch {
    /// The room as it was when the watch began, with its recent chat. Use `take`, so that this old
    /// state is not kept in memory for the life of the watch.
    pub first: Option<Update>,
    pub(super) updates: broadcast::Receiver<Update>,
    pub(super) viewer: Option<PlayerId>,
    pub(super) mailbox: mpsc::WeakSender<Request>,
    pub(super) sockets: Arc<SocketCounts>,
}

impl Watch {
    /// Waits for the next update. A watcher who falls behind skips ahead, so it never holds up the
    /// room or piles up memory.
    ///
    /// `None` means that the watch has ended and the client must connect again: the room has
    /// expired, this node cannot reach it, or a failover replaced its log.
    pub async fn next(&mut self) -> Option<Update> {
        loop {
            match self.updates.recv().await {
                Err(broadcast::error::RecvError::Lagged(_)) => {}
                update => return update.ok(),
            }
        }
    }

    /// The next update, if it is already here.
    pub fn next_ready(&mut self) -> Option<Update> {
        self.updates.try_recv().ok()
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let Some(player) = self.viewer.take() else { return };
        self.sockets.remove(&player);
        if let Some(mailbox) = self.mailbox.upgrade() {
            // Wait for space in the mailbox, because if this message were dropped the player would
            // count as present for ever.
            tokio::spawn(async move { mailbox.send(Request::Unwatch(player)).await.ok() });
        }
    }
}

/// How many sockets each player has open on this node, across all rooms.
#[derive(Default)]
pub(super) struct SocketCounts(Mutex<HashMap<PlayerId, u32>>);

impl SocketCounts {
    /// Counts a player's new socket, unless they are at `limit`.
    pub fn add(&self, player: &PlayerId, limit: u32) -> bool {
        let mut sockets = self.0.lock().unwrap();
        let count = sockets.entry(player.clone()).or_default();
        let allowed = *count < limit;
        *count += u32::from(allowed);
        allowed
    }

    pub fn players(&self) -> usize {
        self.0.lock().unwrap().len()
    }

    fn remove(&self, player: &PlayerId) {
        let mut sockets = self.0.lock().unwrap();
        match sockets.get_mut(player) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(sockets.remove(player)),
        }
    }
}
