//! Sends a room's updates to its watchers. In a crowd, news of single players is gathered, because
//! telling everyone of each answer at once would cost the square of their number.

use std::sync::Arc;

use parlour_rules::{Millis, wire::ChatLine};
use tokio::sync::broadcast;

use crate::{Snapshot, Update};

/// How many updates a watcher may fall behind before it skips some.
const BACKLOG: usize = 16;
/// More watchers than this on one node are a crowd.
const CROWD: usize = 16;
const GATHER_MS: Millis = 250;

pub(super) struct Watchers {
    updates: broadcast::Sender<Update>,
    sent_at_ms: Millis,
    has_unsent_news: bool,
}

impl Watchers {
    pub fn new() -> Self {
        Self { updates: broadcast::Sender::new(BACKLOG), sent_at_ms: 0, has_unsent_news: false }
    }

    pub fn count(&self) -> usize {
        self.updates.receiver_count()
    }

    pub fn subscribe(&self) -> broadcast::Receiver<Update> {
        self.updates.subscribe()
    }

    /// Sends a new state now, or leaves it for [`Watchers::news_due_ms`].
    pub fn tell(&mut self, state: &Arc<Snapshot>, now_ms: Millis) {
        let sent_lately = (self.sent_at_ms..self.sent_at_ms + GATHER_MS).contains(&now_ms);
        self.has_unsent_news = state.can_wait && sent_lately && self.count() > CROWD;
        if !self.has_unsent_news {
            self.send(state, None, now_ms);
        }
    }

    /// When the gathered news must go out, if there is any.
    pub fn news_due_ms(&self, now_ms: Millis) -> Option<Millis> {
        // The clock may have been set back since the last update.
        let since_ms = if self.sent_at_ms > now_ms { 0 } else { self.sent_at_ms };
        self.has_unsent_news.then_some(since_ms + GATHER_MS)
    }

    pub fn send(&mut self, state: &Arc<Snapshot>, chat: Option<Arc<[ChatLine]>>, now_ms: Millis) {
        (self.sent_at_ms, self.has_unsent_news) = (now_ms, false);
        self.updates.send(Update { snapshot: state.clone(), chat }).ok();
    }
}
