//! What the check of a record can find. `Display` gives each as an English sentence.

use std::fmt;

use super::Pattern;
use crate::{Coins, Name, format_coins};

/// Something that [`Record::check`](super::Record::check) proved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finding {
    SeedMatchesCommitment,
    /// `with_entropy` is whether any player added to the draw.
    CallsFollowSeed {
        with_entropy: bool,
    },
    GridsFollowSeed,
    ClaimsJudgedRightly,
    PotWon {
        winner: Name,
        pot: Coins,
        pattern: Pattern,
    },
    StakesReturned,
    HouseKeptPot {
        pot: Coins,
    },
}

/// Why a record fails its check.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    WrongGame,
    UnknownVersion,
    TooManySeats,
    WrongSeed,
    WrongCalls,
    ClaimWithoutSeat,
    ClaimAfterLastCall,
    WrongPot,
    WrongEnding,
    Seat { name: Name, flaw: SeatFlaw },
}

/// What is wrong with one seat of a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SeatFlaw {
    BotAddedEntropy,
    MissingGrid,
    BotChoseGrid,
    WrongGrid,
    ClaimOutOfTurn,
    ClaimMisjudged,
    ValidClaimIgnored,
    KickMismatch,
    WrongPayout,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::SeedMatchesCommitment => "The seed matches the commitment.",
            Self::CallsFollowSeed { with_entropy: true } => {
                "Every call follows from the seed and the players' entropy."
            }
            Self::CallsFollowSeed { with_entropy: false } => {
                "Every call follows from the seed; no player added entropy."
            }
            Self::GridsFollowSeed => "Every automatic grid follows from the seed alone.",
            Self::ClaimsJudgedRightly => "Every claim was judged rightly.",
            Self::PotWon { winner, pot, pattern } => {
                let pot = format_coins(*pot);
                return write!(f, "{winner} won the pot of {pot} with {pattern}.");
            }
            Self::StakesReturned => "Every stake was returned.",
            Self::HouseKeptPot { pot } => {
                let pot = format_coins(*pot);
                return write!(f, "Nobody won, so the house kept the pot of {pot}.");
            }
        })
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::WrongGame => "This is not a bingo record.",
            Self::UnknownVersion => "This record needs a newer release of Parlour.",
            Self::TooManySeats => "The game has more than ten seats.",
            Self::WrongSeed => "The seed is not the committed one.",
            Self::WrongCalls => "The calls do not follow from the seed and the players' entropy.",
            Self::ClaimWithoutSeat => "A claim comes from no seat.",
            Self::ClaimAfterLastCall => "A claim follows the last call.",
            Self::WrongPot => "The pot is not the sum of the stakes.",
            Self::WrongEnding => "The ending does not follow from the calls and claims.",
            Self::Seat { name, flaw } => return write!(f, "{name}: {flaw}"),
        })
    }
}

impl std::error::Error for Flaw {}

impl fmt::Display for SeatFlaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::BotAddedEntropy => "a bot may not add entropy.",
            Self::MissingGrid => "the grid is missing.",
            Self::BotChoseGrid => "a bot's grid must be dealt.",
            Self::WrongGrid => "the automatic grid does not follow from the seed.",
            Self::ClaimOutOfTurn => "claimed out of turn.",
            Self::ClaimMisjudged => "the claim was judged wrongly.",
            Self::ValidClaimIgnored => "a valid claim did not end the game.",
            Self::KickMismatch => "a kick and a false claim must go together.",
            Self::WrongPayout => "the payout is not what was owed.",
        })
    }
}
