//! The registry of this node's room actors. It starts an actor on the first request for its room,
//! and passes requests to the actor's mailbox.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use parlour_rules::{PlayerId, RoomId};
use tokio::sync::{mpsc, oneshot};

use super::{Accepted, Snapshot, Watch, actor, commit::Proposal, log::Head};
use crate::{Error, Result};

/// Enough for everyone in the largest room to ask at once, twice over.
const MAILBOX_REQUESTS: usize = 4096;

pub(super) type Responder<T> = oneshot::Sender<Result<T>>;

pub(super) enum Request {
    Propose(Box<Proposal>, Responder<Accepted>),
    Look(Option<PlayerId>, Responder<Arc<Snapshot>>),
    Watch(Option<PlayerId>, Responder<Watch>),
    /// Like `Look`, but without reading Redis.
    Cached(Responder<Arc<Snapshot>>),
    Unwatch(PlayerId),
    /// Another node appended this entry after this head.
    Appended(Box<(Head, String)>),
    /// Something may have changed in Redis.
    Check,
}

pub(crate) struct Registry {
    pub(super) context: Arc<actor::Context>,
    mailboxes: Mutex<HashMap<RoomId, mpsc::Sender<Request>>>,
}

impl Registry {
    pub(super) fn new(context: actor::Context) -> Self {
        Self { context: Arc::new(context), mailboxes: Mutex::default() }
    }

    /// Handles a pub/sub message from `lua/lib/publish.lua`: a room id, followed for a move by the
    /// previous head and the new entry.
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

    /// Makes the chosen rooms' actors compare their state with Redis now.
    pub fn check(&self, chosen: impl Fn(RoomId) -> bool) {
        for (_, mailbox) in self.mailboxes.lock().unwrap().iter().filter(|(id, _)| chosen(**id)) {
            mailbox.try_send(Request::Check).ok();
        }
    }

    /// Sends a message to the room's actor, if it has one. A full mailbox drops the message, which
    /// is safe because the actor's next heartbeat finds the same change.
    pub(super) fn notify(&self, room: RoomId, message: Request) {
        if let Some(mailbox) = self.mailboxes.lock().unwrap().get(&room) {
            mailbox.try_send(message).ok();
        }
    }

    /// Removes a stopped actor, unless a new one has already taken its place.
    pub(super) fn release(&self, room: RoomId) {
        let mut mailboxes = self.mailboxes.lock().unwrap();
        if mailboxes.get(&room).is_some_and(mpsc::Sender::is_closed) {
            mailboxes.remove(&room);
        }
        metrics::gauge!("parlour_rooms_held").set(mailboxes.len() as f64);
    }

    /// The room's free seats. Only zero is checked against Redis. Any other count may be stale,
    /// which is safe because the join itself is checked when it is stored.
    pub(super) async fn vacancies(self: &Arc<Self>, room: RoomId) -> Result<usize> {
        Ok(self.look_unless(room, |cached| cached.vacancies() > 0).await?.vacancies())
    }

    pub(super) async fn look(
        self: &Arc<Self>,
        room: RoomId,
        viewer: Option<&PlayerId>,
    ) -> Result<Arc<Snapshot>> {
        self.request(room, |answer| Request::Look(viewer.cloned(), answer)).await
    }

    /// The room's cached state if that `will_do`, and otherwise its latest.
    pub(super) async fn look_unless(
        self: &Arc<Self>,
        room: RoomId,
        will_do: fn(&Snapshot) -> bool,
    ) -> Result<Arc<Snapshot>> {
        match self.request(room, Request::Cached).await? {
            cached if will_do(&cached) => Ok(cached),
            _ => self.look(room, None).await,
        }
    }

    /// Starts the room's actor if need be, so that it fires an overdue deadline.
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
        // An actor that stops for being idle drops its mailbox unread, so it is safe to send the
        // request again to a new one.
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
