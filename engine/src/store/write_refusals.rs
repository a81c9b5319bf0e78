//! Notices when Redis answers but will not write, and tells the operator why.

use std::{
    sync::Mutex,
    time::{Duration, Instant},
};

use redis::RedisError;

/// Longer than the time between two health checks, so that a lasting fault never seems to clear.
const FORGET_AFTER: Duration = Duration::from_millis(1_500);
const REMIND_EVERY: Duration = Duration::from_secs(60);

#[derive(Default)]
pub(super) struct WriteRefusals(Mutex<Option<WriteRefusal>>);

struct WriteRefusal {
    cause: &'static str,
    seen_at: Instant,
    logged_at: Instant,
}

impl WriteRefusals {
    /// Records `error` if it is a refusal to write, and returns whether it was.
    pub fn note(&self, error: &RedisError) -> bool {
        let cause = match error.code() {
            Some("OOM") => "Redis is at its maxmemory and refuses writes: raise that limit",
            Some("MISCONF") => "Redis cannot write to its disk and refuses writes: free some space",
            Some("NOREPLICAS") => "Redis has too few replicas and refuses writes",
            _ => return false,
        };
        let (mut latest, now) = (self.0.lock().unwrap(), Instant::now());
        let logged_at =
            latest.as_ref().map(|it| it.logged_at).filter(|at| now - *at < REMIND_EVERY);
        if logged_at.is_none() {
            tracing::error!("{cause}. No game can go on until then");
        }
        *latest = Some(WriteRefusal { cause, seen_at: now, logged_at: logged_at.unwrap_or(now) });
        true
    }

    /// Why Redis refuses writes, if it still does.
    pub fn current(&self) -> Option<&'static str> {
        let mut latest = self.0.lock().unwrap();
        if latest.take_if(|refusal| refusal.seen_at.elapsed() > FORGET_AFTER).is_some() {
            tracing::info!("Redis takes writes again");
        }
        latest.as_ref().map(|refusal| refusal.cause)
    }
}
