//! Limits on how often a player or an address may do something.

use std::{
    collections::{HashMap, VecDeque},
    hash::Hash,
    net::{IpAddr, Ipv6Addr},
    sync::Mutex,
};

use parlour_rules::{Millis, PlayerId};

use crate::{Error, Result, clock::Clock};

/// The part of an address that limits are counted by. For IPv6 it is the /64 network, because a
/// subscriber is given a whole one and their devices pick new addresses in it at will.
pub fn subscriber(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

/// Allows each key `limit` uses in any window. Counts are this node's own.
pub(crate) struct RateLimit<K> {
    limit: usize,
    window_ms: Millis,
    uses: Mutex<HashMap<K, VecDeque<Millis>>>,
}

impl<K: Hash + Eq> RateLimit<K> {
    pub fn new(limit: u32, window_ms: Millis) -> Self {
        Self { limit: limit as usize, window_ms, uses: Mutex::default() }
    }

    /// Counts a use, or says how long until one is allowed.
    pub fn take(&self, key: K, now_ms: Millis) -> Result<(), Millis> {
        let mut all = self.uses.lock().unwrap();
        let uses = all.entry(key).or_default();
        // After the clock is set back, earlier uses lie in the future and would not expire.
        while uses.back().is_some_and(|at_ms| *at_ms > now_ms + self.window_ms) {
            uses.pop_back();
        }
        while uses.front().is_some_and(|at_ms| at_ms + self.window_ms <= now_ms) {
            uses.pop_front();
        }
        if uses.len() >= self.limit {
            return Err(uses.front().unwrap_or(&now_ms) + self.window_ms - now_ms);
        }
        uses.push_back(now_ms);
        Ok(())
    }

    pub fn forget_idle(&self, now_ms: Millis) {
        let recent = |at_ms: &Millis| at_ms + self.window_ms > now_ms;
        self.uses.lock().unwrap().retain(|_, uses| uses.back().is_some_and(recent));
    }
}

/// The limit on each player's actions. Moves, top-ups and account changes all count against it.
pub(crate) struct ActionLimit {
    uses: RateLimit<PlayerId>,
    clock: Clock,
}

impl ActionLimit {
    pub fn new(per_10s: u32, clock: Clock) -> Self {
        Self { uses: RateLimit::new(per_10s, 10_000), clock }
    }

    /// Counts one action, or fails if the player is at the limit.
    pub fn count(&self, player: &PlayerId) -> Result<()> {
        self.uses.take(player.clone(), self.clock.now_ms()).map_err(|retry_after_ms| {
            Error::Limited {
                code: "rate_limited",
                message: "Too many actions in ten seconds. Wait a moment.",
                retry_after_ms,
            }
        })
    }

    pub fn forget_idle(&self) {
        self.uses.forget_idle(self.clock.now_ms());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_slides_and_keys_are_apart() {
        let rate = RateLimit::new(2, 1000);
        assert_eq!(rate.take("a", 0), Ok(()));
        assert_eq!(rate.take("a", 600), Ok(()));
        assert_eq!(rate.take("a", 900), Err(100));
        assert_eq!(rate.take("b", 900), Ok(()));
        assert_eq!(rate.take("a", 1000), Ok(()));
        assert_eq!(rate.take("a", 1100), Err(500));
    }

    #[test]
    fn a_clock_that_is_set_back_shuts_nobody_out() {
        let rate = RateLimit::new(1, 1000);
        assert_eq!(rate.take("a", 3_600_000), Ok(()));
        assert_eq!(rate.take("a", 0), Ok(()));
        assert_eq!(rate.take("a", 1), Err(999));
    }
}
