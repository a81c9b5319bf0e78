//! The config file. Every key has a default, and an unknown key is an error.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use parlour_engine::{Limits, Options};
use parlour_rules::{Coins, DAY_MS, MAX_COINS, Millis, bingo, poker, quiz};
use serde::Deserialize;

use crate::issuer::IssuerConfig;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub bingo: bingo::Clocks,
    pub poker: poker::Clocks,
    pub quiz: quiz::Clocks,
    pub packs: Packs,
    pub http: Http,
    pub issuer: Option<IssuerConfig>,
    limits: Limits,
    wallet: Wallet,
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Packs {
    /// How much of a shared Redis the quiz packs may take; 0 keeps them out of it.
    pub shared_mb: u32,
}

impl Default for Packs {
    fn default() -> Self {
        Self { shared_mb: 1024 }
    }
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Http {
    /// How long a connection may go without sending a request's head or taking what it is sent.
    pub idle_ms: Millis,
}

impl Default for Http {
    fn default() -> Self {
        Self { idle_ms: 30_000 }
    }
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Wallet {
    starting_coins: Coins,
    top_up_coins: Coins,
}

impl Default for Wallet {
    fn default() -> Self {
        Self { starting_coins: 100_000, top_up_coins: 20_000 }
    }
}

impl Config {
    pub fn load(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else { return Ok(Self::default()) };
        let text = crate::input::read_text(path, 1)?;
        Self::parse(&text).with_context(|| format!("in {}", path.display()))
    }

    fn parse(text: &str) -> Result<Self> {
        let config: Self = toml::from_str(text)?;
        let Self { bingo, poker, quiz, limits, wallet, .. } = &config;
        let any = 1..=u64::MAX;
        for (key, value, range) in [
            ("bingo.formation_ms", bingo.formation_ms, 0..=DAY_MS),
            ("bingo.arrangement_ms", bingo.arrangement_ms, 0..=DAY_MS),
            ("bingo.call_interval_ms", bingo.call_interval_ms, 1..=DAY_MS),
            ("poker.action_ms", poker.action_ms, 1..=DAY_MS),
            ("poker.heartbeat_ms", poker.heartbeat_ms, 1..=DAY_MS),
            ("poker.reconnect_grace_ms", poker.reconnect_grace_ms, 0..=DAY_MS),
            ("poker.between_hands_ms", poker.between_hands_ms, 0..=DAY_MS),
            ("quiz.question_ms", quiz.question_ms, 1..=DAY_MS),
            ("quiz.loading_ms", quiz.loading_ms, 0..=DAY_MS),
            ("quiz.reveal_ms", quiz.reveal_ms, 0..=DAY_MS),
            ("limits.actions_per_10s", limits.actions_per_10s.into(), any.clone()),
            ("limits.rooms_per_player", limits.rooms_per_player.into(), any),
            ("http.idle_ms", config.http.idle_ms, 100..=DAY_MS),
            ("wallet.starting_coins", wallet.starting_coins, 0..=MAX_COINS),
            ("wallet.top_up_coins", wallet.top_up_coins, 1..=MAX_COINS),
        ] {
            ensure!(value >= *range.start(), "{key} must be at least {}", range.start());
            ensure!(value <= *range.end(), "{key} must be at most {}", range.end());
        }
        Ok(config)
    }

    pub fn engine_options(&self) -> Options {
        Options {
            heartbeat_ms: self.poker.heartbeat_ms,
            starting_coins: self.wallet.starting_coins,
            top_up_below: bingo::TIERS[0],
            top_up_coins: self.wallet.top_up_coins,
            limits: self.limits.clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_config_names_its_key() {
        for (text, key) in [
            ("[bingo]\ncall_interval = 5", "call_interval"),
            ("[bongo]", "bongo"),
            ("[bingo]\ncall_interval_ms = 0", "bingo.call_interval_ms"),
            ("[wallet]\nstarting_coins = -1", "starting_coins"),
        ] {
            let error = Config::parse(text).err().expect(text).to_string();
            assert!(error.contains(key), "{error}");
        }
    }

    #[test]
    fn the_manuals_config_is_accepted() {
        let manual = include_str!("../../docs/operating.md");
        let (block, _) = manual.split_once("```toml").unwrap().1.split_once("```").unwrap();
        assert_eq!(Config::parse(block).unwrap().http.idle_ms, Http::default().idle_ms);
    }

    #[test]
    fn keys_left_out_keep_their_defaults() {
        let config = Config::parse("\u{feff}[bingo]\r\nformation_ms = 5\r\n").unwrap();
        assert_eq!((config.bingo.formation_ms, config.bingo.call_interval_ms), (5, 3000));
        assert_eq!(config.engine_options().limits.actions_per_10s, 30);
    }
}
