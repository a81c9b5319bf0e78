//! The actor for one room on one node. It caches the room's state, handles requests one at a time,
//! fires deadlines and sends updates to watchers.

mod propose;
mod reads;
mod timers;
mod watchers;

use std::{collections::HashSet, sync::Arc};

use parlour_rules::{Millis, PlayerId, RoomId, wire::ChatLine};
use tokio::sync::mpsc;
use watchers::Watchers;

use super::{
    RoomLogs, Snapshot,
    presence::{Presence, tracks_absence},
    registry::{Registry, Request, Responder},
    watch::SocketCounts,
};
use crate::{
    Error, Ledger, Options, Origin, Result,
    clock::Clock,
    store::{Script, Store, keys, keys::Shard, script},
};

/// How many waiting requests are handled together. Each move among them holds a copy of the room.
const BATCH_REQUESTS: usize = 32;
/// How long a room that nobody asks about stays in memory.
const IDLE_MS: Millis = 15_000;
/// The delay before an early heartbeat, so that players who arrive together share one.
const SOON_MS: Millis = 50;
const UNREADABLE_BACKOFF_MS: Millis = 60_000;

/// What all of a node's room actors depend on.
pub(super) struct Context {
    pub store: Store,
    pub clock: Clock,
    pub options: Arc<Options>,
    pub logs: Arc<RoomLogs>,
    pub ledger: Arc<Ledger>,
    pub sockets: Arc<SocketCounts>,
}

struct RoomActor {
    registry: Arc<Registry>,
    context: Arc<Context>,
    current: Arc<Snapshot>,
    watchers: Watchers,
    mailbox: mpsc::WeakSender<Request>,
    presence: Presence,
    chat: Vec<ChatLine>,
    /// The players' devices and addresses that this actor has already stored for the room.
    recorded_origins: HashSet<(PlayerId, Origin)>,
    requested_at_ms: Millis,
    next_heartbeat_ms: Millis,
    /// No timer fires before this, so that work which failed is not retried in a tight loop.
    backoff_until_ms: Millis,
    /// Since when every tick has found Redis unavailable.
    unreachable_since_ms: Option<Millis>,
    /// Whether the latest request or tick found Redis unavailable.
    just_failed: bool,
    /// Whether Redis has been read since the requests now being handled arrived.
    is_fresh: bool,
}

/// Loads the room, and serves its mailbox until the room is idle or gone.
pub(super) async fn run(
    registry: Arc<Registry>,
    context: Arc<Context>,
    room: RoomId,
    mailbox: mpsc::WeakSender<Request>,
    mut requests: mpsc::Receiver<Request>,
) {
    let ending = match Box::pin(context.logs.load(room, true)).await {
        Ok(current) => {
            RoomActor::new(registry.clone(), current, mailbox).serve(&mut requests).await
        }
        Err(error) => Err(error),
    };
    requests.close();
    registry.release(room);
    match ending {
        Ok(last) => {
            drop(requests);
            // A log that fails to be compressed only takes more memory until it expires.
            Box::pin(context.logs.compress(&last)).await.ok();
        }
        Err(error) => {
            while let Some(request) = requests.recv().await {
                refuse(request, &error);
            }
            Box::pin(drop_or_defer_deadline(&context, room, &error)).await;
        }
    }
}

fn refuse(request: Request, error: &Error) {
    match request {
        Request::Propose(_, answer) => drop(answer.send(Err(error.clone()))),
        Request::Look(_, answer) | Request::Cached(answer) => drop(answer.send(Err(error.clone()))),
        Request::Watch(_, answer) => drop(answer.send(Err(error.clone()))),
        Request::Unwatch(_) | Request::Appended(_) | Request::Check => {}
    }
}

/// Stops the sweep from waking this room again and again. Its deadline is removed if the room is
/// gone, and put off if the room cannot be loaded.
async fn drop_or_defer_deadline(context: &Context, room: RoomId, error: &Error) {
    static DROP_DEADLINE: Script = script!("drop_deadline");
    if let Error::Internal(cause) = error {
        tracing::error!(%room, cause, "a room cannot be loaded");
    }
    if !matches!(error, Error::Unavailable) {
        let retry_at_ms = matches!(error, Error::Internal(_))
            .then(|| context.clock.now_ms() + UNREADABLE_BACKOFF_MS);
        let mut call = DROP_DEADLINE.call();
        call.key(keys::room(room, "room")).key(Shard::of_room(room).key("deadlines"));
        context.store.run::<()>(call.arg(room.to_string()).arg(retry_at_ms)).await.ok();
    }
}

impl RoomActor {
    fn new(
        registry: Arc<Registry>,
        current: Arc<Snapshot>,
        mailbox: mpsc::WeakSender<Request>,
    ) -> Self {
        let context = registry.context.clone();
        Self {
            registry,
            watchers: Watchers::new(),
            presence: Presence::new(context.options.heartbeat_ms),
            chat: Vec::new(),
            recorded_origins: HashSet::new(),
            requested_at_ms: context.clock.now_ms(),
            next_heartbeat_ms: 0,
            backoff_until_ms: 0,
            unreachable_since_ms: None,
            just_failed: false,
            is_fresh: false,
            context,
            current,
            mailbox,
        }
    }

    /// Runs until the room is idle, and returns its last state. Fails if it is gone from Redis.
    async fn serve(&mut self, requests: &mut mpsc::Receiver<Request>) -> Result<Arc<Snapshot>> {
        // Handle the first request before any timer. Otherwise the first heartbeat could mark away
        // the very player whose request started this actor.
        if let Some(first) = requests.recv().await {
            self.handle(first).await;
        }
        let timer = tokio::time::sleep_until(self.context.clock.instant_at(0));
        tokio::pin!(timer);
        loop {
            if self.just_failed {
                Box::pin(self.fail_queued_requests(requests)).await;
            }
            let tick_ms = self.next_tick_ms();
            let news_ms = self.watchers.news_due_ms(self.now_ms()).filter(|at_ms| *at_ms < tick_ms);
            let tick_at = self.context.clock.instant_at(news_ms.unwrap_or(tick_ms));
            self.is_fresh = false;
            if timer.deadline() != tick_at {
                timer.as_mut().reset(tick_at);
            }
            tokio::select! {
                Some(request) = requests.recv() => match requests.is_empty() {
                    true => self.handle(request).await,
                    false => Box::pin(self.handle_batch(request, requests)).await,
                },
                () = &mut timer => {
                    if news_ms.is_some() {
                        self.watchers.send(&self.current, None, self.now_ms());
                        continue;
                    }
                    let unwatched = self.watchers.count() == 0;
                    if unwatched && self.now_ms() > self.requested_at_ms + IDLE_MS {
                        return Ok(self.current.clone());
                    }
                    Box::pin(self.tick()).await?;
                }
            }
        }
    }

    /// Handles the requests that are waiting. They share one read of Redis, and their moves one write.
    async fn handle_batch(&mut self, first: Request, requests: &mut mpsc::Receiver<Request>) {
        let waiting = std::iter::from_fn(|| requests.try_recv().ok());
        let batch: Vec<_> = [first].into_iter().chain(waiting).take(BATCH_REQUESTS).collect();
        let mut moves = Vec::new();
        for request in batch {
            match request {
                Request::Propose(proposal, answer) if !proposal.dry_run => {
                    moves.push((proposal, answer))
                }
                request => self.handle_unless_failed(request).await,
            }
        }
        self.propose_all(moves).await;
    }

    async fn handle_unless_failed(&mut self, request: Request) {
        match request {
            Request::Unwatch(_) => self.handle(request).await,
            _ if self.just_failed => refuse(request, &Error::Unavailable),
            _ => self.handle(request).await,
        }
    }

    /// Fails all the queued requests after Redis did not answer one, because each would otherwise
    /// wait for its own timeout in turn.
    async fn fail_queued_requests(&mut self, requests: &mut mpsc::Receiver<Request>) {
        for _ in 0..requests.len() {
            let Ok(request) = requests.try_recv() else { break };
            self.handle_unless_failed(request).await;
        }
        self.just_failed = false;
        // A write that timed out may still have been stored. The next heartbeat finds out.
        self.heartbeat_soon();
    }

    fn reply<T>(&mut self, answer: Responder<T>, result: Result<T>) {
        self.just_failed |= matches!(result, Err(Error::Unavailable));
        answer.send(result).ok();
    }

    async fn handle(&mut self, request: Request) {
        match request {
            Request::Propose(proposal, answer) => {
                let result = self.propose(&proposal).await;
                self.answer_move(&proposal, answer, result);
            }
            Request::Look(viewer, answer) => {
                let result = Box::pin(self.look(viewer.as_ref())).await;
                self.reply(answer, result);
            }
            Request::Watch(viewer, answer) => {
                let result = Box::pin(self.watch(viewer)).await;
                self.reply(answer, result);
            }
            Request::Cached(answer) => self.reply(answer, Ok(self.current.clone())),
            Request::Unwatch(player) => {
                self.presence.socket_closed(&player, self.now_ms());
                self.requested_at_ms = self.now_ms();
                if tracks_absence(self.current.lobby()) {
                    self.heartbeat_soon();
                }
            }
            Request::Appended(appended) => {
                let (head, entry) = *appended;
                match (head == self.current.head).then(|| self.current.replay(&[entry])) {
                    Some(Ok(next)) => self.advance(next),
                    None if head.seq < self.current.head.seq => self.heartbeat_soon(),
                    _ => self.next_heartbeat_ms = 0,
                }
            }
            Request::Check => {
                self.next_heartbeat_ms = 0;
                // Cap the backoff, because one that began before the clock was set back would last
                // far too long.
                self.backoff_until_ms =
                    self.backoff_until_ms.min(self.now_ms() + timers::FAULT_RETRY_MS);
            }
        }
    }

    fn note_request(&mut self, player: Option<&PlayerId>) {
        let now_ms = self.now_ms();
        self.requested_at_ms = now_ms;
        let member = player.filter(|player| self.current.lobby().member(player).is_some());
        if member.is_some_and(|player| self.presence.seen(player, now_ms)) {
            self.heartbeat_soon();
        }
    }

    fn now_ms(&self) -> Millis {
        self.context.clock.now_ms()
    }

    fn heartbeat_soon(&mut self) {
        self.next_heartbeat_ms = self.next_heartbeat_ms.min(self.now_ms() + SOON_MS);
    }

    /// Makes a committed state the current one, and tells the watchers.
    fn advance(&mut self, next: Arc<Snapshot>) {
        if next.head != self.current.head {
            self.current = next;
            self.watchers.tell(&self.current, self.context.sockets.players(), self.now_ms());
            if !self.presence.returned(self.current.lobby(), self.now_ms()).is_empty() {
                self.heartbeat_soon();
            }
        }
    }

    async fn catch_up(&mut self) -> Result<()> {
        if let Some(next) = self.context.logs.read_since(&self.current).await? {
            self.advance(next);
            return Ok(());
        }
        let room = self.current.lobby().id;
        tracing::warn!(%room, seq = self.current.seq(), "Redis lost the end of a room's log");
        metrics::counter!("parlour_room_resyncs_total").increment(1);
        self.current = self.context.logs.load(room, true).await?;
        // Watchers have seen moves that Redis has lost, so they must start again.
        self.end_watches();
        self.chat.clear();
        Ok(())
    }

    /// Ends every watch. The clients then connect again, perhaps to another node.
    fn end_watches(&mut self) {
        self.watchers = Watchers::new();
    }
}
