//! What a room's actor does on a timer: firing the game's deadline, and the heartbeat, which renews
//! presence and catches up with Redis.

use parlour_rules::{
    Millis,
    room::{CLOCK_JUMP_MS, Closing, Input},
};

use super::{RoomActor, propose::MAX_LOG_ENTRIES};
use crate::{
    Error, Result,
    error::Code,
    rooms::{chat, commit::Proposal},
};

/// Timers are rounded up to multiples of this, so that rooms share a wake-up and a write to Redis.
const TIMER_GRID_MS: Millis = 2;
/// Heartbeats have a coarser grid, because no player waits for one.
const HEARTBEAT_GRID_MS: Millis = 50;
const RETRY_MS: Millis = 200;
/// How long a node that cannot reach a room's shard keeps the room's watchers.
const UNREACHABLE_LIMIT_MS: Millis = 1_000;
pub(super) const FAULT_RETRY_MS: Millis = 5_000;

impl RoomActor {
    pub(super) fn next_tick_ms(&self) -> Millis {
        let deadline_ms = self.current.room.deadline().unwrap_or(Millis::MAX);
        let heartbeat_ms = self.next_heartbeat_ms.next_multiple_of(HEARTBEAT_GRID_MS);
        deadline_ms.min(heartbeat_ms).max(self.backoff_until_ms).next_multiple_of(TIMER_GRID_MS)
    }

    /// Does whatever is due, and backs off after an error. It fails only if the room is gone.
    pub(super) async fn tick(&mut self) -> Result<()> {
        let unreachable_since_ms = self.unreachable_since_ms.take().unwrap_or(self.now_ms());
        let backoff_ms = match self.do_what_is_due().await {
            Ok(()) => return Ok(()),
            Err(error) if error.is(Code::RoomNotFound) => return Err(error),
            Err(Error::Unavailable) => {
                (self.unreachable_since_ms, self.just_failed) = (Some(unreachable_since_ms), true);
                // Send the watchers to another node, because other nodes may still reach Redis and
                // be running down these players' clocks.
                if self.now_ms() >= unreachable_since_ms + UNREACHABLE_LIMIT_MS {
                    self.end_watches();
                }
                RETRY_MS
            }
            Err(error) => {
                tracing::error!(room = %self.current.lobby().id, %error, "a room is stuck");
                FAULT_RETRY_MS
            }
        };
        self.backoff_until_ms = self.now_ms() + backoff_ms;
        // The cache may be stale after a failure, so the next try starts with a heartbeat.
        self.next_heartbeat_ms = 0;
        Ok(())
    }

    async fn do_what_is_due(&mut self) -> Result<()> {
        if self.next_heartbeat_ms <= self.now_ms() {
            self.heartbeat().await?;
        }
        let now_ms = self.now_ms();
        if let Some(deadline_ms) = self.current.room.deadline().filter(|at_ms| *at_ms <= now_ms) {
            metrics::histogram!("parlour_deadline_lag_seconds")
                .record((now_ms - deadline_ms) as f64 / 1000.0);
            let head = self.current.head;
            self.propose(&Proposal::of(Input::Deadline)).await?;
            if self.current.head == head {
                self.backoff_until_ms = now_ms + RETRY_MS;
            }
        }
        Ok(())
    }

    async fn heartbeat(&mut self) -> Result<()> {
        // Compare leases with the time before the call. If this node stalls after reading them,
        // they would look expired although other nodes have renewed them.
        let requested_at_ms = self.now_ms();
        self.next_heartbeat_ms = requested_at_ms + self.presence.heartbeat_every_ms;
        let heartbeat = self
            .presence
            .heartbeat(&self.context.store, self.current.lobby(), requested_at_ms)
            .await?;
        if heartbeat.head != self.current.head {
            self.catch_up().await?;
        }
        if heartbeat.chat_lines > self.chat.last().map_or(0, |line| line.number) {
            self.read_chat().await?;
        }
        let live = !self.current.lobby().has_ended();
        if self.current.seq() >= MAX_LOG_ENTRIES {
            if live {
                self.propose(&Proposal::of(Input::Close(Closing::Voided))).await?;
            }
            return Ok(());
        }
        let lobby = self.current.lobby();
        let is_set_back = lobby.changed_at_ms > self.now_ms() + CLOCK_JUMP_MS;
        if live && (is_set_back || heartbeat.resumed_at_ms > lobby.clocks_restarted_at_ms) {
            // Restart the clocks before marking anyone away, because players could not connect
            // during the outage. The restart may lose a race, so check again soon.
            self.heartbeat_soon();
            return self.restart_clocks().await;
        }
        self.log_returns().await?;
        let (lapsed, next_lapse_ms) =
            self.presence.lapsed(self.current.lobby(), &heartbeat, requested_at_ms);
        self.next_heartbeat_ms = self.next_heartbeat_ms.min(next_lapse_ms);
        if !lapsed.is_empty() {
            self.propose(&Proposal::of(Input::Presence(lapsed))).await?;
        }
        Ok(())
    }

    /// Logs as present the members who were away and are connected to this node again.
    pub(super) async fn log_returns(&mut self) -> Result<()> {
        let returned = self.presence.returned(self.current.lobby(), self.now_ms());
        if !returned.is_empty() && self.current.seq() < MAX_LOG_ENTRIES {
            self.propose(&Proposal::of(Input::Presence(returned))).await?;
        }
        Ok(())
    }

    async fn read_chat(&mut self) -> Result<()> {
        let heard = self.chat.last().map_or(0, |line| line.number);
        self.chat = chat::read(&self.context.store, self.current.lobby().id).await?;
        let news = self.chat.iter().filter(|line| line.number > heard).cloned().collect::<Vec<_>>();
        if !news.is_empty() {
            self.watchers.send(&self.current, Some(news.into()), self.now_ms());
        }
        Ok(())
    }
}
