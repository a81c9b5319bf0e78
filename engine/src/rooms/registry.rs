//! The rooms that this node holds, and the way to talk to their tasks.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use parlour_rules::{PlayerId, RoomId, wire::ChatLine};
use tokio::sync::{broadcast, mpsc, oneshot};

use super::{Accepted, Snapshot, actor, commit::Proposal, log::Head};
use crate::{Error, Hall, Result};

const MAILBOX_REQUESTS: usize = 1024;

pub(super) type Responder<T> = oneshot::Sender<Result<T>>;

pub(super) enum Request {
    Propose(Box<Proposal>, Responder<Accepted>),
    Look(Option<PlayerId>, Responder<Arc<Snapshot>>),
    Watch(Option<PlayerId>, Responder<Watch>),
    Vacancies(Responder<usize>),
    Unwatch(PlayerId),
    /// Another node appended this entry after this head.
    Appended(Box<(Head, String)>),
    /// Something may have changed in Redis.
    Check,
}

#[derive(Default)]
pub(crate) struct Registry {
    mailboxes: Mutex<HashMap<RoomId, mpsc::Sender<Request>>>,
    /// Open sockets by player.
    sockets: Mutex<HashMap<PlayerId, u32>>,
}

impl Registry {
    /// Takes a message from `lua/lib/hint.lua`: a room, then a head and an entry if it was a move.
    pub fn on_message(&self, message: &str) {
        let mut parts = message.splitn(3, ' ');
        let Some(Ok(room)) = parts.next().map(str::parse) else { return };
        match (parts.next().map(str::parse), parts.next()) {
            (Some(Ok(head)), Some(entry)) => {
                self.notify(room, Request::Appended(Box::new((head, entry.into()))));
            }
            _ => self.notify(room, Request::Check),
        }
    }

    /// Has the chosen rooms check in with Redis now.
    pub fn check(&self, chosen: impl Fn(RoomId) -> bool) {
        for (_, mailbox) in self.mailboxes.lock().unwrap().iter().filter(|(id, _)| chosen(**id)) {
            mailbox.try_send(Request::Check).ok();
        }
    }

    /// A full mailbox drops the news; the room's next check makes up for it.
    pub(super) fn notify(&self, room: RoomId, message: Request) {
        if let Some(mailbox) = self.mailboxes.lock().unwrap().get(&room) {
            mailbox.try_send(message).ok();
        }
    }

    /// Forgets a room whose task has closed its mailbox.
    pub(super) fn release(&self, room: RoomId) {
        let mut mailboxes = self.mailboxes.lock().unwrap();
        if mailboxes.get(&room).is_some_and(mpsc::Sender::is_closed) {
            mailboxes.remove(&room);
        }
        metrics::gauge!("parlour_rooms_held").set(mailboxes.len() as f64);
    }

    /// Counts a player's new socket, unless they are at `limit`.
    pub(super) fn add_socket(&self, player: &PlayerId, limit: u32) -> bool {
        let mut sockets = self.sockets.lock().unwrap();
        let count = sockets.entry(player.clone()).or_default();
        let allowed = *count < limit;
        *count += u32::from(allowed);
        allowed
    }

    fn remove_socket(&self, player: &PlayerId) {
        let mut sockets = self.sockets.lock().unwrap();
        match sockets.get_mut(player) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(sockets.remove(player)),
        }
    }
}

/// News of a room. It always carries the latest state, so a watcher may skip any but the last.
#[derive(Clone)]
pub struct Update {
    pub snapshot: Arc<Snapshot>,
    pub chat: Option<Arc<[ChatLine]>>,
}

/// A subscription to a room. Its viewer counts as present until it is dropped.
pub struct Watch {
    /// The room as it was when the watch began, with its recent chat. Take it to free it.
    pub first: Option<Update>,
    pub(super) updates: broadcast::Receiver<Update>,
    pub(super) viewer: Option<PlayerId>,
    pub(super) mailbox: mpsc::WeakSender<Request>,
    pub(super) hall: Hall,
}

impl Watch {
    /// `None` means start afresh: the room has expired, is out of this node's reach, or had its log
    /// replaced in a failover.
    /// A watcher who falls behind skips ahead, so it never holds up the room or piles up memory.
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
        self.hall.registry.remove_socket(&player);
        if let Some(mailbox) = self.mailbox.upgrade() {
            // This must arrive, or the player would be present for ever.
            tokio::spawn(async move { mailbox.send(Request::Unwatch(player)).await.ok() });
        }
    }
}

impl Hall {
    /// The room's latest state. Asking counts as presence, so a client may simply poll.
    pub async fn look(&self, room: RoomId, viewer: Option<&PlayerId>) -> Result<Arc<Snapshot>> {
        self.request(room, |answer| Request::Look(viewer.cloned(), answer)).await
    }

    pub async fn watch(&self, room: RoomId, viewer: Option<&PlayerId>) -> Result<Watch> {
        self.request(room, |answer| Request::Watch(viewer.cloned(), answer)).await
    }

    /// The room's free seats. Only zero is sure: a join finds out the rest when it is stored.
    pub(super) async fn vacancies(&self, room: RoomId) -> Result<usize> {
        self.request(room, Request::Vacancies).await
    }

    /// Has this node take up a room whose deadline has passed.
    pub(crate) fn wake(&self, room: RoomId) {
        self.mailbox(room).try_send(Request::Check).ok();
    }

    pub(super) async fn propose(&self, room: RoomId, proposal: &Proposal) -> Result<Accepted> {
        self.request(room, |answer| Request::Propose(Box::new(proposal.clone()), answer)).await
    }

    async fn request<T>(&self, room: RoomId, make: impl Fn(Responder<T>) -> Request) -> Result<T> {
        // A task that retires drops what is in its mailbox unread, so it is safe to ask again.
        for _ in 0..3 {
            let (answer, answered) = oneshot::channel();
            if let Err(mpsc::error::TrySendError::Full(_)) =
                self.mailbox(room).try_send(make(answer))
            {
                return Err(Error::Unavailable);
            }
            if let Ok(result) = answered.await {
                return result;
            }
        }
        Err(Error::Internal(format!("the actor of room {room} keeps stopping")))
    }

    fn mailbox(&self, room: RoomId) -> mpsc::Sender<Request> {
        let mut mailboxes = self.registry.mailboxes.lock().unwrap();
        if let Some(mailbox) = mailboxes.get(&room).filter(|mailbox| !mailbox.is_closed()) {
            return mailbox.clone();
        }
        let (mailbox, requests) = mpsc::channel(MAILBOX_REQUESTS);
        tokio::spawn(actor::run(self.clone(), room, mailbox.downgrade(), requests));
        mailboxes.insert(room, mailbox.clone());
        metrics::gauge!("parlour_rooms_held").set(mailboxes.len() as f64);
        mailbox
    }
}
