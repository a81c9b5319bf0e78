use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::{Coins, Millis, Refusal, format_coins};

/// The `[poker]` section of the config.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Clocks {
    pub action_ms: Millis,
    /// The heartbeat of every game's sockets, not only poker's.
    pub heartbeat_ms: Millis,
    pub reconnect_grace_ms: Millis,
    pub between_hands_ms: Millis,
}

impl Default for Clocks {
    fn default() -> Self {
        Self {
            action_ms: 30_000,
            heartbeat_ms: 5_000,
            reconnect_grace_ms: 90_000,
            between_hands_ms: 4_000,
        }
    }
}

impl Clocks {
    /// The wait once a table has enough players, in which their browsers add entropy.
    pub(super) fn first_deal_ms(&self) -> Millis {
        self.between_hands_ms.min(2_000)
    }

    /// How long a bot thinks, and how long each street shows after an all-in. It follows the pause
    /// between hands, so that one setting speeds up the whole table.
    pub(super) fn pace_ms(&self) -> Millis {
        (self.between_hands_ms / 4).min(1_000).min(self.action_ms)
    }
}

/// What a table plays for. It cannot be built invalid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase", try_from = "UncheckedStakes")]
pub struct Stakes {
    small_blind: Coins,
    big_blind: Coins,
    ante: Coins,
    seats: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct UncheckedStakes {
    small_blind: Coins,
    big_blind: Coins,
    ante: Coins,
    seats: usize,
}

impl TryFrom<UncheckedStakes> for Stakes {
    type Error = Refusal;

    fn try_from(stakes: UncheckedStakes) -> Result<Self, Refusal> {
        Self::new(stakes.small_blind, stakes.big_blind, stakes.ante, stakes.seats)
    }
}

impl Stakes {
    /// The tables that matchmaking fills.
    pub const PUBLIC: [Self; 3] = [Self::six_max(10), Self::six_max(50), Self::six_max(200)];

    const fn six_max(big_blind: Coins) -> Self {
        Self { small_blind: big_blind / 2, big_blind, ante: 0, seats: 6 }
    }

    /// The public stakes with this big blind.
    pub fn public(big_blind: Coins) -> Result<Self, Refusal> {
        Self::PUBLIC.into_iter().find(|stakes| stakes.big_blind == big_blind).ok_or_else(|| {
            Refusal::invalid("invalid_blinds", "A public table's big blind is 10, 50 or 200.")
                .with("reason", "not_public")
        })
    }

    pub fn new(
        small_blind: Coins,
        big_blind: Coins,
        ante: Coins,
        seats: usize,
    ) -> Result<Self, Refusal> {
        let refusal = if !(2..=9).contains(&seats) {
            Refusal::invalid("invalid_seats", "A table has 2 to 9 seats.")
        } else if !(1..=1_000_000).contains(&big_blind) {
            Refusal::invalid("invalid_blinds", "The big blind is from 1 to 1,000,000.")
                .with("reason", "big_blind")
        } else if !(1..=big_blind).contains(&small_blind) {
            Refusal::invalid("invalid_blinds", "The small blind is from 1 up to the big blind.")
                .with("reason", "small_blind")
        } else if ante > big_blind {
            Refusal::invalid("invalid_ante", "The ante is at most the big blind.")
        } else {
            return Ok(Self { small_blind, big_blind, ante, seats });
        };
        Err(refusal)
    }

    pub fn small_blind(&self) -> Coins {
        self.small_blind
    }

    pub fn big_blind(&self) -> Coins {
        self.big_blind
    }

    pub fn ante(&self) -> Coins {
        self.ante
    }

    pub fn seats(&self) -> usize {
        self.seats
    }

    /// What a stack may be after a buy-in or a rebuy.
    pub fn buy_in(&self) -> RangeInclusive<Coins> {
        20 * self.big_blind..=200 * self.big_blind
    }

    pub fn check_buy_in(&self, stack: Coins) -> Result<(), Refusal> {
        if self.buy_in().contains(&stack) {
            return Ok(());
        }
        let (least, most) = self.buy_in().into_inner();
        let range = format!("{least},{most}");
        let [least, most] = [least, most].map(format_coins);
        let message = format!("Buy in for a stack of {least} to {most}: 20 to 200 big blinds.");
        Err(Refusal::invalid("invalid_buy_in", message).with("stack_range", range))
    }

    pub fn usual_buy_in(&self) -> Coins {
        100 * self.big_blind
    }
}

/// When a hand's players get its seed, which proves the shuffle and also tells every folded hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = SeedReveal))]
#[serde(rename_all = "camelCase")]
pub enum Reveal {
    #[default]
    TableClose,
    EachHand,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub stakes: Stakes,
    pub reveal: Reveal,
    pub clocks: Clocks,
}
