//! Sends a room's updates to its watchers. In a crowd, news of single players is gathered, because
//! telling everyone of each answer at once would cost the square of their number.

use std::sync::Arc;

use parlour_rules::{Millis, wire::ChatLine};
use tokio::sync::broadcast;

use crate::{Snapshot, Update};

/// How many updates a watcher may fall behind before it skips some.
const BACKLOG: usize = 16;
/// More watchers than this in one room on one node are a crowd.
const ROOM_CROWD: usize = 16;
/// With more players than this connected to a node, its small rooms gather their news too.
const NODE_CROWD: usize = 2_000;
const GATHER_MS: Millis = 250;

pub(super) struct Watchers {
    updates: broadcast::Sender<Update>,
    sent_at_ms: Millis,
    /// When the gathering began, if there is news that has not been sent.
    gathering_since_ms: Option<Millis>,
}

impl Watchers {
    pub fn new() -> Self {
        Self { updates: broadcast::Sender::new(BACKLOG), sent_at_ms: 0, gathering_since_ms: None }
    }

    pub fn count(&self) -> usize {
        self.updates.receiver_count()
    }

    pub fn subscribe(&self) -> broadcast::Receiver<Update> {
        self.updates.subscribe()
    }

    /// Sends a new state now, or leaves it for [`Watchers::news_due_ms`].
    pub fn tell(&mut self, state: &Arc<Snapshot>, players_on_node: usize, now_ms: Millis) {
        if !(state.can_wait && self.gather(players_on_node, now_ms)) {
            self.send(state, None, now_ms);
        }
    }

    /// Keeps a piece of news for later, unless there is no need.
    fn gather(&mut self, players_on_node: usize, now_ms: Millis) -> bool {
        let sent_lately = (self.sent_at_ms..self.sent_at_ms + GATHER_MS).contains(&now_ms);
        if sent_lately && self.count() > ROOM_CROWD {
            self.gathering_since_ms.get_or_insert(self.sent_at_ms);
        } else if players_on_node > NODE_CROWD {
            self.gathering_since_ms.get_or_insert(now_ms);
        }
        self.gathering_since_ms.is_some()
    }

    /// When the gathered news must go out, if there is any.
    pub fn news_due_ms(&self, now_ms: Millis) -> Option<Millis> {
        // The clock may have been set back since the gathering began.
        self.gathering_since_ms
            .map(|since_ms| if since_ms > now_ms { 0 } else { since_ms + GATHER_MS })
    }

    pub fn send(&mut self, state: &Arc<Snapshot>, chat: Option<Arc<[ChatLine]>>, now_ms: Millis) {
        (self.sent_at_ms, self.gathering_since_ms) = (now_ms, None);
        self.updates.send(Update { snapshot: state.clone(), chat }).ok();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// When news of 1,100 and 1,200 ms is due, in a room whose last update went out at `sent_at_ms`.
    fn due_ms(sockets: usize, players_on_node: usize, sent_at_ms: Millis) -> Option<Millis> {
        let mut watchers = Watchers { sent_at_ms, ..Watchers::new() };
        let _sockets = Vec::from_iter((0..sockets).map(|_| watchers.subscribe()));
        let kept = [1_100, 1_200].map(|now_ms| watchers.gather(players_on_node, now_ms));
        assert_eq!(kept, [watchers.news_due_ms(1_200).is_some(); 2]);
        watchers.news_due_ms(1_200)
    }

    #[test]
    fn a_small_room_on_a_quiet_node_hears_news_at_once() {
        assert_eq!(due_ms(ROOM_CROWD, NODE_CROWD, 1_000), None);
    }

    #[test]
    fn a_crowded_room_gathers_news_only_just_after_an_update() {
        assert_eq!(due_ms(ROOM_CROWD + 1, 0, 1_000), Some(1_250));
        assert_eq!(due_ms(ROOM_CROWD + 1, 0, 500), None);
    }

    #[test]
    fn a_crowded_node_gathers_news_from_the_first_piece() {
        assert_eq!(due_ms(2, NODE_CROWD + 1, 500), Some(1_350));
    }

    #[test]
    fn gathered_news_is_due_at_once_if_the_clock_is_set_back() {
        let watchers = Watchers { gathering_since_ms: Some(1_100), ..Watchers::new() };
        assert_eq!(watchers.news_due_ms(900), Some(0));
    }
}
