//! Decides when a socket needs a heartbeat or a ping, and when it counts as dead.
//!
//! Sending a packet takes more CPU than building a view. So any message counts as a heartbeat, and
//! a ping goes out in the same write as a message.

use std::{pin::Pin, time::Duration};

use tokio::time::{Instant, Sleep, sleep};

const MIN_SILENCE: Duration = Duration::from_secs(15);

pub(super) struct Keepalive {
    period: Duration,
    timer: Pin<Box<Sleep>>,
    sent_at: Instant,
    received_at: Instant,
    pinged_at: Instant,
}

#[derive(Debug, PartialEq)]
pub(super) enum Due {
    Nothing,
    Heartbeat,
    Dead,
}

impl Keepalive {
    pub fn new(period: Duration) -> Self {
        let (now, timer) = (Instant::now(), Box::pin(sleep(period)));
        Self { period, timer, sent_at: now, received_at: now, pinged_at: now }
    }

    pub fn received(&mut self) {
        self.received_at = Instant::now();
    }

    pub fn sent(&mut self) {
        self.sent_at = Instant::now();
    }

    /// Whether to ping now. On a quiet connection that is with every second heartbeat.
    pub fn take_ping(&mut self) -> bool {
        let now = Instant::now();
        let due = now > self.received_at.max(self.pinged_at) + self.period * 3 / 2;
        if due {
            self.pinged_at = now;
        }
        due
    }

    /// Completes at least once a period. Safe to cancel.
    pub async fn next(&mut self) -> Due {
        self.timer.as_mut().await;
        let now = Instant::now();
        let quiet = now >= self.sent_at + self.period;
        self.timer.as_mut().reset(if quiet { now } else { self.sent_at } + self.period);
        if now > self.received_at + MIN_SILENCE.max(3 * self.period) {
            Due::Dead
        } else if quiet {
            Due::Heartbeat
        } else {
            Due::Nothing
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PERIOD: Duration = Duration::from_secs(5);

    /// Runs a connection for `seconds`, and returns the seconds at which it sent what.
    async fn trace(view_every: u64, answers: bool, seconds: u64) -> Vec<(u64, &'static str)> {
        let (mut keepalive, start, mut trace) =
            (Keepalive::new(PERIOD), Instant::now(), Vec::new());
        let every = Duration::from_secs(view_every);
        let mut views = tokio::time::interval_at(start + every, every);
        loop {
            let due = tokio::select! {
                due = keepalive.next() => Some(due),
                _ = views.tick() => None,
            };
            let at = start.elapsed().as_secs();
            match due {
                _ if at > seconds => return trace,
                Some(Due::Dead) => return [trace, vec![(at, "closed")]].concat(),
                Some(Due::Nothing) => continue,
                Some(Due::Heartbeat) => trace.push((at, "heartbeat")),
                None => {}
            }
            keepalive.sent();
            if keepalive.take_ping() {
                trace.push((at, "ping"));
                if answers {
                    keepalive.received();
                }
            }
        }
    }

    #[tokio::test(start_paused = true)]
    async fn a_quiet_connection_has_heartbeats_and_a_ping_with_every_second_one() {
        let beat = |at| (at, "heartbeat");
        let expected = [beat(5), beat(10), (10, "ping"), beat(15), beat(20), (20, "ping")];
        assert_eq!(trace(1000, true, 24).await, expected);
    }

    #[tokio::test(start_paused = true)]
    async fn views_stand_in_for_heartbeats_and_carry_the_pings() {
        assert_eq!(trace(3, true, 30).await, [(9, "ping"), (18, "ping"), (27, "ping")]);
    }

    #[tokio::test(start_paused = true)]
    async fn a_client_that_never_answers_is_closed_however_busy_its_room() {
        assert_eq!(trace(3, false, 60).await, [(9, "ping"), (17, "closed")]);
        assert_eq!(trace(1000, false, 60).await.last(), Some(&(20, "closed")));
    }
}
