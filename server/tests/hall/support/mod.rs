//! A hall to test, and clients to test it with.

mod client;
mod node;
mod socket;
mod tls_redis;

use std::time::Duration;

pub use client::{Answer, Client};
pub use node::{Hall, Node, parlour, signal};
pub use socket::Socket;
pub use tls_redis::TlsRedis;

/// The limit on every wait. It is generous, because only a failing test reaches it.
pub const TIMEOUT: Duration = Duration::from_secs(60);

/// Polls until `check` gives a value.
pub async fn eventually<T>(what: &str, mut check: impl AsyncFnMut() -> Option<T>) -> T {
    let give_up_at = tokio::time::Instant::now() + TIMEOUT;
    loop {
        if let Some(value) = check().await {
            return value;
        }
        assert!(tokio::time::Instant::now() < give_up_at, "gave up waiting until {what}");
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}
