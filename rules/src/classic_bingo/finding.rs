//! The outcomes of checking a record. `Display` gives them in English.

use std::fmt;

use super::Serial;
use crate::{Coins, format_coins};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finding {
    SeedMatchesCommitment,
    CallsFollowSeed { with_entropy: bool },
    DrawnFromCage,
    ClaimsHold { claims: usize, on_paper: usize },
    PotSplit { pot: Coins },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    Malformed,
    WrongSeed,
    WrongCalls,
    WrongCard(Serial),
    ClaimOutOfTurn(Serial),
    FalseWin(Serial),
    WrongEnding,
    WrongPayout,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::SeedMatchesCommitment => write!(f, "The seed matches the commitment."),
            Self::CallsFollowSeed { with_entropy } => {
                let entropy = if with_entropy { "and the players' entropy" } else { "alone" };
                write!(f, "Every call follows from the seed {entropy}.")
            }
            Self::DrawnFromCage => {
                write!(f, "The draw was not the hall's: the host typed in balls from a cage.")
            }
            Self::ClaimsHold { claims: 0, .. } => write!(f, "No prize was claimed."),
            Self::ClaimsHold { claims, on_paper } => write!(
                f,
                "Every winning card was in play, follows from its deck and had its pattern \
                 ({claims} in all, {on_paper} on paper)."
            ),
            Self::PotSplit { pot } => {
                write!(f, "The pot of {} was paid out to the coin.", format_coins(pot))
            }
        }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Malformed => write!(f, "This is not a game that this release can have played."),
            Self::WrongSeed => write!(f, "The seed is not the committed one."),
            Self::WrongCalls => write!(f, "The calls are not those of the draw."),
            Self::WrongCard(serial) => write!(f, "Card {serial} is not a card that was in play."),
            Self::ClaimOutOfTurn(serial) => {
                write!(f, "Card {serial} won a prize that was not open.")
            }
            Self::FalseWin(serial) => write!(f, "Card {serial} won without its pattern."),
            Self::WrongEnding => write!(f, "The ending does not fit the calls and the claims."),
            Self::WrongPayout => write!(f, "The coins paid are not what was owed."),
        }
    }
}

impl std::error::Error for Flaw {}
