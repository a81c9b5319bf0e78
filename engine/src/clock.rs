use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use parlour_rules::Millis;
use tokio::time::Instant;

/// Redis's clock, as well as this node knows it. Nodes' own wall clocks need not agree.
#[derive(Clone)]
pub(crate) struct Clock {
    started: Instant,
    /// What Redis's clock read at `started`.
    started_at_ms: Arc<AtomicU64>,
}

impl Clock {
    pub fn new() -> Self {
        Self { started: Instant::now(), started_at_ms: Arc::default() }
    }

    pub fn now_ms(&self) -> Millis {
        self.started_at_ms.load(Ordering::Relaxed) + self.started.elapsed().as_millis() as Millis
    }

    pub fn instant_at(&self, at_ms: Millis) -> Instant {
        let offset_ms = at_ms.saturating_sub(self.started_at_ms.load(Ordering::Relaxed));
        self.started + Duration::from_millis(offset_ms)
    }

    /// Takes in a reading that Redis made some time since `asked`. The clock moves only as far as
    /// that proves it wrong, so a slow reply does no harm. Returns how far it moved back.
    pub fn observe(&self, redis_ms: Millis, asked: Instant) -> Millis {
        let since_start_ms = |at: Instant| (at - self.started).as_millis() as Millis;
        let earliest_ms = redis_ms.saturating_sub(since_start_ms(Instant::now()));
        let latest_ms = redis_ms.saturating_sub(since_start_ms(asked));
        let known_ms = self.started_at_ms.load(Ordering::Relaxed);
        self.started_at_ms.store(known_ms.clamp(earliest_ms, latest_ms), Ordering::Relaxed);
        known_ms.saturating_sub(latest_ms)
    }
}
