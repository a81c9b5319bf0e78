use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use parlour_rules::Millis;
use tokio::time::Instant;

/// This node's estimate of Redis's clock. All nodes go by it, so their own wall clocks need not
/// agree. Clones share one estimate.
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

    /// Corrects the estimate by a reading that Redis made at some moment between `asked` and now.
    /// It moves only as far as the reading proves it wrong, so a slow reply does no harm. Returns
    /// how far the clock moved back.
    pub fn observe(&self, redis_ms: Millis, asked: Instant) -> Millis {
        let since_start_ms = |at: Instant| (at - self.started).as_millis() as Millis;
        let earliest_ms = redis_ms.saturating_sub(since_start_ms(Instant::now()));
        let latest_ms = redis_ms.saturating_sub(since_start_ms(asked));
        let known_ms = self.started_at_ms.load(Ordering::Relaxed);
        self.started_at_ms.store(known_ms.clamp(earliest_ms, latest_ms), Ordering::Relaxed);
        known_ms.saturating_sub(latest_ms)
    }
}
