//! What a host can set at their table, and the moves that are not part of [`Command`](super::Command).

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::Stakes;
use crate::{Coins, Millis};

/// The extra time that each player has for a whole stay at a table, or a whole tournament.
pub const TIME_BANK_MS: Millis = 60_000;

/// How the host runs a table. A stored format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = TableNight))]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Night {
    /// The first hand waits for the host's `start`.
    pub held: bool,
    /// The least and the most for a stack after a buy-in, if the host has set them.
    pub buy_in: Option<(Coins, Coins)>,
    /// The time for a decision, if the host has set it.
    pub action_ms: Option<Millis>,
    pub easy_bots: bool,
    /// The table closes when the hand being played is over.
    pub ending: bool,
}

impl Night {
    pub fn buy_in_range(&self, stakes: Stakes) -> RangeInclusive<Coins> {
        self.buy_in.map_or(stakes.buy_in(), |(least, most)| least..=most)
    }

    pub fn usual_buy_in(&self, stakes: Stakes) -> Coins {
        let (least, most) = self.buy_in_range(stakes).into_inner();
        stakes.usual_buy_in().max(least).min(most)
    }
}

/// What the host changes. A field that is left out stays as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = TableChange))]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct NightChange {
    /// Whether the first hand waits for the host's `start`.
    pub hold: Option<bool>,
    pub min_buy_in: Option<Coins>,
    pub max_buy_in: Option<Coins>,
    pub action_ms: Option<Millis>,
    /// Left out beside a `bigBlind`, it is half of that.
    pub small_blind: Option<Coins>,
    pub big_blind: Option<Coins>,
    pub ante: Option<Coins>,
    pub easy_bots: Option<bool>,
}

/// See [`Game::EXTRA_COMMANDS`](crate::Game::EXTRA_COMMANDS).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = TableExtraAction))]
#[serde(tag = "type", rename_all = "camelCase")]
#[non_exhaustive]
pub enum ExtraCommand {
    /// Add my time bank to this turn. What I do not use stays in it.
    TimeBank,
    /// Turn up my cards from the hand that has just ended. With `turn`, only if it is still that hand.
    Show { turn: Option<u32> },
    /// The host's.
    Configure(NightChange),
    /// The host's: close the table after the hand being played.
    EndNight,
}

impl ExtraCommand {
    pub const TYPES: [&str; 4] = ["timeBank", "show", "configure", "endNight"];
}
