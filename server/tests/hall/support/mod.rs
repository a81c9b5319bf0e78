//! A hall to test, and clients to test it with.

mod client;
mod guarded_redis;
mod node;
mod socket;

use std::time::Duration;

pub use client::{Answer, Client};
pub use guarded_redis::GuardedRedis;
pub use node::{Hall, Node, parlour, signal};
pub use socket::Socket;

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// Polls until `check` gives a value.
pub async fn eventually<T>(what: &str, mut check: impl AsyncFnMut() -> Option<T>) -> T {
    let give_up_at = tokio::time::Instant::now() + PATIENCE;
    loop {
        if let Some(value) = check().await {
            return value;
        }
        assert!(tokio::time::Instant::now() < give_up_at, "gave up waiting until {what}");
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}
