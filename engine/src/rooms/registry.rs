//! The rooms that this node holds, and the way to talk to their tasks.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use parlour_rules::{PlayerId, RoomId};
use tokio::sync::{mpsc, oneshot};

use super::{Accepted, Snapshot, Watch, actor, commit::Proposal, log::Head};
use crate::{Error, Result};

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

pub(crate) struct Registry {
    context: Arc<actor::Context>,
    mailboxes: Mutex<HashMap<RoomId, mpsc::Sender<Request>>>,
}

impl Registry {
    pub(super) fn new(context: actor::Context) -> Self {
        Self { context: Arc::new(context), mailboxes: Mutex::default() }
    }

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

    /// The room's free seats. Only zero is sure: a join finds out the rest when it is stored.
    pub(super) async fn vacancies(self: &Arc<Self>, room: RoomId) -> Result<usize> {
        self.request(room, Request::Vacancies).await
    }

    /// Has this node take up a room whose deadline has passed.
    pub fn wake(self: &Arc<Self>, room: RoomId) {
        self.mailbox(room).try_send(Request::Check).ok();
    }

    pub(super) async fn propose(
        self: &Arc<Self>,
        room: RoomId,
        proposal: &Proposal,
    ) -> Result<Accepted> {
        self.request(room, |answer| Request::Propose(Box::new(proposal.clone()), answer)).await
    }

    pub(super) async fn request<T>(
        self: &Arc<Self>,
        room: RoomId,
        make: impl Fn(Responder<T>) -> Request,
    ) -> Result<T> {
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

    fn mailbox(self: &Arc<Self>, room: RoomId) -> mpsc::Sender<Request> {
        let mut mailboxes = self.mailboxes.lock().unwrap();
        if let Some(mailbox) = mailboxes.get(&room).filter(|mailbox| !mailbox.is_closed()) {
            return mailbox.clone();
        }
        let (mailbox, requests) = mpsc::channel(MAILBOX_REQUESTS);
        tokio::spawn(actor::run(
            self.clone(),
            self.context.clone(),
            room,
            mailbox.downgrade(),
            requests,
        ));
        mailboxes.insert(room, mailbox.clone());
        metrics::gauge!("parlour_rooms_held").set(mailboxes.len() as f64);
        mailbox
    }
}
