//! What a held room does unasked: firing its deadline, and checking in with Redis.

use parlour_rules::{
    Millis,
    room::{CLOCK_JUMP_MS, Closing, Input},
};

use super::{Holder, propose::MAX_LOG_ENTRIES};
use crate::{
    Error, Result,
    burst::BURST_EVERY_MS,
    rooms::{Update, commit::Proposal},
};

/// Beats are in no hurry, so they gather in larger bursts than moves do.
const BEAT_GRID_MS: Millis = 50;
const RETRY_MS: Millis = 200;
/// How long a node that cannot reach a room's shard keeps the room's watchers.
const CUT_OFF_MS: Millis = 1_000;
pub(super) const FAULT_RETRY_MS: Millis = 5_000;

impl Holder {
    pub(super) fn upkeep_at_ms(&self) -> Millis {
        let deadline_ms = self.current.room.deadline().unwrap_or(Millis::MAX);
        let beat_ms = self.next_beat_ms.next_multiple_of(BEAT_GRID_MS);
        deadline_ms.min(beat_ms).max(self.resting_until_ms).next_multiple_of(BURST_EVERY_MS)
    }

    /// Fails only if the room is gone.
    pub(super) async fn upkeep(&mut self) -> Result<()> {
        let cut_off_since_ms = self.cut_off_since_ms.take().unwrap_or(self.hall.now_ms());
        let rest_ms = match self.do_what_is_due().await {
            Ok(()) => return Ok(()),
            Err(error) if error.has_code("room_not_found") => return Err(error),
            Err(Error::Unavailable) => {
                (self.cut_off_since_ms, self.just_failed) = (Some(cut_off_since_ms), true);
                // Their clocks may be running on other nodes, so they must not wait here.
                if self.hall.now_ms() >= cut_off_since_ms + CUT_OFF_MS {
                    self.end_watches();
                }
                RETRY_MS
            }
            Err(error) => {
                tracing::error!(room = %self.current.lobby().id, %error, "a room is stuck");
                FAULT_RETRY_MS
            }
        };
        self.resting_until_ms = self.hall.now_ms() + rest_ms;
        // The cache is in doubt now, so the next try starts with a beat.
        self.next_beat_ms = 0;
        Ok(())
    }

    async fn do_what_is_due(&mut self) -> Result<()> {
        if self.next_beat_ms <= self.hall.now_ms() {
            self.beat().await?;
        }
        let now_ms = self.hall.now_ms();
        if let Some(deadline_ms) = self.current.room.deadline().filter(|at_ms| *at_ms <= now_ms) {
            metrics::histogram!("parlour_deadline_lag_seconds")
                .record((now_ms - deadline_ms) as f64 / 1000.0);
            let head = self.current.head;
            self.propose(&Proposal::of(Input::Deadline)).await?;
            if self.current.head == head {
                self.resting_until_ms = now_ms + RETRY_MS;
            }
        }
        Ok(())
    }

    async fn beat(&mut self) -> Result<()> {
        // Leases are judged as of now: if this node stalls, others will have renewed theirs.
        let asked_at_ms = self.hall.now_ms();
        self.next_beat_ms = asked_at_ms + self.presence.beat_every_ms;
        let beat = self.hall.beat(self.current.lobby(), &mut self.presence).await?;
        if beat.head != self.current.head {
            self.catch_up().await?;
        }
        if beat.chat_lines > self.chat.last().map_or(0, |line| line.number) {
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
        let is_set_back = lobby.changed_at_ms > self.hall.now_ms() + CLOCK_JUMP_MS;
        if live && (is_set_back || beat.resumed_at_ms > lobby.clocks_restarted_at_ms) {
            // Nobody is called away until the restart is in the log, and it may lose a race.
            self.beat_soon();
            return self.restart_clocks().await;
        }
        self.welcome_back().await?;
        let (lapsed, next_lapse_ms) =
            self.presence.lapsed(self.current.lobby(), &beat, asked_at_ms);
        self.next_beat_ms = self.next_beat_ms.min(next_lapse_ms);
        if !lapsed.is_empty() {
            self.propose(&Proposal::of(Input::Presence(lapsed))).await?;
        }
        Ok(())
    }

    pub(super) async fn welcome_back(&mut self) -> Result<()> {
        let returned = self.presence.returned(self.current.lobby(), self.hall.now_ms());
        if !returned.is_empty() && self.current.seq() < MAX_LOG_ENTRIES {
            self.propose(&Proposal::of(Input::Presence(returned))).await?;
        }
        Ok(())
    }

    async fn read_chat(&mut self) -> Result<()> {
        let heard = self.chat.last().map_or(0, |line| line.number);
        self.chat = self.hall.chat(self.current.lobby().id).await?;
        let news = self.chat.iter().filter(|line| line.number > heard).cloned().collect::<Vec<_>>();
        if !news.is_empty() {
            let update = Update { snapshot: self.current.clone(), chat: Some(news.into()) };
            self.updates.send(update).ok();
        }
        Ok(())
    }
}
