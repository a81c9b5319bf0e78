//! Gathers a busy node's moves into bursts.
//!
//! Waking the node and Redis costs more than the move that wakes them. Moves that set off together
//! share those wake-ups, one write to Redis, and one write to its disk.

use std::{
    sync::{
        LazyLock,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use tokio::time::{Instant, sleep_until};

const WINDOW_MS: u64 = 5;

static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);
static BUSY_UNTIL_MS: AtomicU64 = AtomicU64::new(0);

/// Waits for the end of the current window, unless this move is the first in a while.
pub async fn join_burst() {
    let now_ms = EPOCH.elapsed().as_millis() as u64;
    if BUSY_UNTIL_MS.swap(now_ms + WINDOW_MS, Ordering::Relaxed) > now_ms {
        sleep_until(*EPOCH + Duration::from_millis((now_ms + 1).next_multiple_of(WINDOW_MS))).await;
    }
}
