//! The last stake that this node placed in a queue for each player. It saves a player who goes
//! straight on to the next game a round trip to Redis. It is only a hint, which `lua/stake.lua` checks.

use std::{collections::HashMap, sync::Mutex};

use parlour_rules::{Millis, PlayerId};

use crate::ledger::Transfer;

/// Longer than most games that people queue for.
const KEEP_MS: Millis = 5 * 60_000;

#[derive(Default)]
pub(crate) struct RecentStakes(Mutex<HashMap<PlayerId, (String, Transfer)>>);

impl RecentStakes {
    pub(super) fn note(&self, queue: &str, stake: &Transfer) {
        self.0.lock().unwrap().insert(stake.player.clone(), (queue.into(), stake.clone()));
    }

    pub(super) fn take(&self, player: &PlayerId, queue: &str) -> Option<Transfer> {
        let (last_queue, stake) = self.0.lock().unwrap().remove(player)?;
        (last_queue == queue).then_some(stake)
    }

    pub fn forget_old(&self, now_ms: Millis) {
        self.0.lock().unwrap().retain(|_, (_, stake)| now_ms < stake.expires_at_ms() + KEEP_MS);
    }
}
