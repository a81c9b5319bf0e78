//! Calling the hall over a connection that may drop.

use std::{future::poll_fn, pin::Pin, task::Poll};

use parlour_rules::fair::Entropy;
use parlour_service::Problem;
use serde::de::DeserializeOwned;
use web_sys::RequestInit;

use crate::browser;

const TIMEOUT_MS: u32 = 6_000;
const BACKOFF_MS: [u32; 3] = [300, 900, 2_700];

pub type Attempt<T> = Pin<Box<dyn Future<Output = Result<T, Problem>>>>;

/// Makes a request, and retries it three times while its outcome is unknown. Every attempt gets
/// the same idempotency key, so the hall acts once.
pub async fn persist(attempt: &dyn Fn(String) -> Attempt<String>) -> Result<String, Problem> {
    let mut key = String::from(Entropy(browser::random_bytes()));
    key.truncate(32);
    let mut waits_ms = BACKOFF_MS.into_iter();
    loop {
        match (in_time(attempt(key.clone())).await, waits_ms.next()) {
            (Err(problem), Some(wait_ms)) if problem.is_transient() => {
                browser::sleep(wait_ms).await
            }
            (outcome, _) => return outcome,
        }
    }
}

/// Reads one of the public API's routes, as this browser's player.
pub async fn get<T: DeserializeOwned>(path: &str) -> Option<T> {
    let (_, body) = browser::fetch(path, &RequestInit::new()).await.filter(|(ok, _)| *ok)?;
    serde_json::from_str(&body).ok()
}

/// Gives up on a request that hangs, as they do when a phone changes network.
pub async fn in_time<T>(mut attempt: Attempt<T>) -> Result<T, Problem> {
    let mut timer = Box::pin(browser::sleep(TIMEOUT_MS));
    poll_fn(|context| match attempt.as_mut().poll(context) {
        Poll::Pending => timer.as_mut().poll(context).map(|()| Err(Problem::unreachable())),
        ready => ready,
    })
    .await
}
