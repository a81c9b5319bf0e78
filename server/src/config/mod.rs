//! The config file. Every key has a default, and an unknown key is an error.

pub mod issuer;

use std::{path::Path, sync::Arc};

use anyhow::{Context, Result, ensure};
use parlour_app::SERVICES;
use parlour_engine::{Limits, Options, SetLimits};
use parlour_rules::{Coins, DAY_MS, MAX_COINS, Millis, bingo};
use parlour_service::game::ConfiguredGames;
use serde::Deserialize;
use toml::de::{DeTable, Deserializer, ValueDeserializer};

use self::issuer::IssuerConfig;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Config {
    #[serde(skip)]
    pub games: Arc<ConfiguredGames>,
    #[serde(default)]
    pub packs: Packs,
    #[serde(default)]
    pub http: Http,
    pub issuer: Option<IssuerConfig>,
    #[serde(default)]
    limits: Limits,
    #[serde(default)]
    sets: SetLimits,
    #[serde(default)]
    wallet: Wallet,
    #[serde(default)]
    records: Records,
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

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Records {
    keep_days: u64,
}

impl Default for Records {
    fn default() -> Self {
        Self { keep_days: 30 }
    }
}

impl Config {
    pub fn load(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else { return Self::parse("") };
        let text = crate::system::input::read_text(path, 1)?;
        Self::parse(&text).with_context(|| format!("in {}", path.display()))
    }

    fn parse(text: &str) -> Result<Self> {
        let config = Self::read(text).map_err(|mut error| {
            error.set_input(Some(text));
            error
        })?;
        let Self { limits, wallet, .. } = &config;
        let any = 1..=u64::MAX;
        let own = [
            ("limits", ("actions_per_10s", limits.actions_per_10s.into(), any.clone())),
            ("limits", ("rooms_per_player", limits.rooms_per_player.into(), any)),
            ("http", ("idle_ms", config.http.idle_ms, 100..=DAY_MS)),
            ("records", ("keep_days", config.records.keep_days, 1..=3650)),
            ("sets", ("file_mb", config.sets.file_mb.into(), 1..=64)),
            ("wallet", ("starting_coins", wallet.starting_coins, 0..=MAX_COINS)),
            ("wallet", ("top_up_coins", wallet.top_up_coins, 1..=MAX_COINS)),
        ];
        for (section, (key, value, range)) in config.games.bounds().chain(own) {
            ensure!(value >= *range.start(), "{section}.{key} must be at least {}", range.start());
            ensure!(value <= *range.end(), "{section}.{key} must be at most {}", range.end());
        }
        Ok(config)
    }

    /// Hands each game its own section, then parses the rest as the hall's settings.
    fn read(text: &str) -> Result<Self, toml::de::Error> {
        let mut file = DeTable::parse(text)?;
        let section_of = |kind: &str| file.get_mut().remove(kind).map(ValueDeserializer::from);
        let games = Arc::new(ConfiguredGames::read(SERVICES, section_of)?);
        Ok(Self { games, ..Self::deserialize(Deserializer::from(file))? })
    }

    pub fn engine_options(&self) -> Options {
        Options {
            // The heartbeat applies to every game's sockets. Its key stays under `[poker]`, where
            // it was first released.
            heartbeat_ms: self.games.config::<parlour_poker::Service>().heartbeat_ms,
            starting_coins: self.wallet.starting_coins,
            top_up_below: bingo::TIERS[0],
            top_up_coins: self.wallet.top_up_coins,
            record_ttl_ms: self.records.keep_days * DAY_MS,
            limits: self.limits.clone(),
            sets: self.sets.clone(),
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
        let manual = include_str!("../../../docs/operating.md");
        let (block, _) = manual.split_once("```toml").unwrap().1.split_once("```").unwrap();
        assert_eq!(Config::parse(block).unwrap().http.idle_ms, Http::default().idle_ms);
    }

    #[test]
    fn keys_left_out_keep_their_defaults() {
        let config = Config::parse("\u{feff}[bingo]\r\nformation_ms = 5\r\n").unwrap();
        let bingo = config.games.config::<parlour_bingo::Service>();
        assert_eq!((bingo.formation_ms, bingo.call_interval_ms), (5, 3000));
        assert_eq!(config.engine_options().limits.actions_per_10s, 30);
    }
}
