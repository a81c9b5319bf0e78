//! What the check of a hand can find. `Display` gives each as an English sentence.

use std::fmt;

use super::Card;
use crate::Refusal;

/// Something that [`Proof::check`](super::Proof::check) proved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finding {
    /// If the hand is `finished`, its payout was checked too.
    MovesLegal { finished: bool },
    /// The cards that the reader saw were fixed before the deal.
    CardsSealed { count: usize },
    /// Only a proof that comes with its seed shows this.
    DeckFollowsSeed,
}

/// Why a proof fails its check.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    UnknownVersion,
    WrongPayout,
    WrongSeals,
    MissingBoardCard,
    WrongCardsOpened,
    WrongSeed,
    WrongDeck,
    IllegalMove(Refusal),
    CardNotSealed(Card),
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::MovesLegal { finished: true } => {
                "Every move was legal, and the pots were paid by the rules."
            }
            Self::MovesLegal { finished: false } => "Every move so far was legal.",
            Self::CardsSealed { count } => {
                return write!(
                    f,
                    "The {count} cards seen were sealed in the deck before the deal."
                );
            }
            Self::DeckFollowsSeed => {
                "The deck is the shuffle of the committed seed and the entropy."
            }
        })
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::UnknownVersion => "This proof needs a newer release.",
            Self::WrongPayout => "The payout does not follow from the moves.",
            Self::WrongSeals => "The seals are not the ones committed to.",
            Self::MissingBoardCard => "A card of the board is missing.",
            Self::WrongCardsOpened => "The cards opened are not the cards played.",
            Self::WrongSeed => "The seed is not the one committed to.",
            Self::WrongDeck => "The deck does not follow from the seed and the entropy.",
            Self::IllegalMove(why) => return write!(f, "A move is illegal: {why}"),
            Self::CardNotSealed(card) => {
                return write!(f, "The {} is not the card that was sealed.", card.name());
            }
        })
    }
}

impl std::error::Error for Flaw {}
