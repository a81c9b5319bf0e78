//! Coins on their way between a wallet and a room.

use std::{fmt, str::FromStr};

use parlour_rules::{Coins, PlayerId, RoomId};
use serde::{Deserialize, Serialize};

use crate::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Direction {
    /// From a wallet to a room.
    Stake,
    /// From a room to a wallet.
    Payout,
}

/// One movement of coins. Its text form is its id, under which both shards' journals record it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Transfer {
    pub direction: Direction,
    pub room: RoomId,
    /// For a stake, when it was made and a random part; for a payout, its number in the room.
    pub id: String,
    pub amount: Coins,
    pub player: PlayerId,
}

impl fmt::Display for Transfer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let direction = match self.direction {
            Direction::Stake => "stake",
            Direction::Payout => "payout",
        };
        write!(f, "{direction} {} {} {} {}", self.room, self.id, self.amount, self.player)
    }
}

impl FromStr for Transfer {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parse = || {
            let mut words = text.split(' ');
            Some(Self {
                direction: match words.next()? {
                    "stake" => Direction::Stake,
                    "payout" => Direction::Payout,
                    _ => return None,
                },
                room: words.next()?.parse().ok()?,
                id: words.next()?.to_owned(),
                amount: words.next()?.parse().ok()?,
                player: words.next()?.parse().ok()?,
            })
        };
        parse().ok_or_else(|| Error::Internal(format!("unreadable transfer {text:?}")))
    }
}

impl TryFrom<String> for Transfer {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

impl From<Transfer> for String {
    fn from(transfer: Transfer) -> String {
        transfer.to_string()
    }
}
