use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::{Coins, Millis, Refusal};

/// The buy-ins that matchmaking groups players by.
pub const TIERS: [Coins; 3] = [3_500, 7_000, 17_500];

const MAX_STAKE: Coins = 1_000_000;
const PACES_MS: RangeInclusive<Millis> = 1_000..=15_000;

/// The `[bingo]` section of the config file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Clocks {
    pub formation_ms: Millis,
    pub arrangement_ms: Millis,
    pub call_interval_ms: Millis,
}

impl Default for Clocks {
    fn default() -> Self {
        Self { formation_ms: 120_000, arrangement_ms: 90_000, call_interval_ms: 3_000 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub stake: Coins,
    pub clocks: Clocks,
    /// Players are shown a dealt grid for a few seconds. Picking numbers gives them the full time.
    pub instant: bool,
}

impl Settings {
    /// A matched lobby.
    pub fn tier(stake: Coins, clocks: Clocks) -> Result<Self, Refusal> {
        if !TIERS.contains(&stake) {
            return Err(Refusal::invalid("invalid_buy_in", "The buy-in is 3500, 7000 or 17500.")
                .with("tiers", TIERS.map(|tier| tier.to_string()).join(",")));
        }
        Ok(Self { stake, clocks, instant: false })
    }

    /// A private room. Without `call_interval_ms`, it calls at the interval in `clocks`.
    pub fn private(
        stake: Coins,
        call_interval_ms: Option<Millis>,
        clocks: Clocks,
    ) -> Result<Self, Refusal> {
        if stake > MAX_STAKE {
            return Err(Refusal::invalid("invalid_stake", "The stake is 0 to 1,000,000 coins."));
        }
        if call_interval_ms.is_some_and(|pace_ms| !PACES_MS.contains(&pace_ms)) {
            return Err(Refusal::invalid("invalid_pace", "Calls come 1 to 15 seconds apart."));
        }
        let call_interval_ms = call_interval_ms.unwrap_or(clocks.call_interval_ms);
        Ok(Self { stake, clocks: Clocks { call_interval_ms, ..clocks }, instant: false })
    }

    /// A game against bots that begins within seconds.
    pub fn instant(stake: Coins, clocks: Clocks) -> Self {
        Self { stake, clocks, instant: true }
    }
}
