//! Makes a busy node start its moves in batches.
//!
//! Waking the node and Redis costs more than the move that wakes them. Moves that start together
//! share those wake-ups, one write to Redis, and one write to its disk. Longer batches save little more
//! CPU, and every move waits for them.

use std::sync::atomic::{AtomicU64, Ordering};

use parlour_rules::Millis;

use crate::clock::Clock;

/// Batches start at multiples of this on the hall's clock. Rooms' timers are rounded up to the same
/// moments, to share the wake-ups.
pub(super) const BATCH_EVERY_MS: Millis = 2;

pub(super) struct MoveBatcher {
    clock: Clock,
    busy_until_ms: AtomicU64,
}

impl MoveBatcher {
    pub fn new(clock: Clock) -> Self {
        Self { clock, busy_until_ms: AtomicU64::new(0) }
    }

    /// Waits for the next batch to start. A move on a quiet node does not wait.
    pub async fn wait_for_batch(&self) {
        let now_ms = self.clock.now_ms();
        if self.busy_until_ms.swap(now_ms + BATCH_EVERY_MS, Ordering::Relaxed) > now_ms {
            let batch_at_ms = (now_ms + 1).next_multiple_of(BATCH_EVERY_MS);
            tokio::time::sleep_until(self.clock.instant_at(batch_at_ms)).await;
        }
    }
}
