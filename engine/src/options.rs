//! The settings that a node starts with.

use parlour_rules::{Coins, Millis};
use serde::Deserialize;

/// The `[limits]` of the config file.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    pub actions_per_10s: u32,
    pub signups_per_minute: u32,
    /// Wrong passwords in 15 minutes, counted across all nodes.
    pub password_attempts_per_account: u32,
    pub password_attempts_per_address: u32,
    pub rooms_per_player: u32,
    pub sockets_per_player: u32,
    pub sockets_per_room: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            actions_per_10s: 30,
            signups_per_minute: 120,
            password_attempts_per_account: 10,
            password_attempts_per_address: 100,
            rooms_per_player: 100,
            sockets_per_player: 32,
            sockets_per_room: 500,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Options {
    pub heartbeat_ms: Millis,
    pub starting_coins: Coins,
    /// A player with fewer coins than this may claim the daily top-up.
    pub top_up_below: Coins,
    pub top_up_coins: Coins,
    /// How long a finished game's record, and its line in a history, are kept.
    pub record_ttl_ms: Millis,
    pub limits: Limits,
    pub sets: crate::SetLimits,
}
