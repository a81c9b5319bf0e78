//! What goes into a hand. These are stored formats.

use serde::{Deserialize, Serialize};

use crate::{Coins, Refusal, poker::Card};

/// How a hand begins. Each list is by position: 0 is left of the button, the last is the button.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = HandSetup))]
#[serde(rename_all = "camelCase")]
pub struct Setup {
    pub stacks: Vec<Coins>,
    pub antes: Vec<Coins>,
    /// Blinds and straddles. The player after the largest opens the betting.
    pub blinds: Vec<Coins>,
    /// Live blinds posted out of position, which leave the order of play as it is.
    pub posts: Vec<Coins>,
    pub min_bet: Coins,
    /// Whether a player who is all-in for part of an ante still plays for all the antes.
    pub dead_antes: bool,
}

impl Setup {
    /// As many as one deck can serve.
    const MAX_PLAYERS: usize = 23;
    /// Low enough that no sum can overflow.
    const MAX_CHIPS: Coins = 1 << 53;

    pub(super) fn check(&self) -> Result<(), Refusal> {
        let lists = [&self.stacks, &self.antes, &self.blinds, &self.posts];
        let mut amounts = lists.into_iter().flatten().chain([&self.min_bet]);
        let problem = if !(2..=Self::MAX_PLAYERS).contains(&self.stacks.len()) {
            "A hand has 2 to 23 players."
        } else if lists.iter().any(|list| list.len() != self.stacks.len()) {
            "The antes, blinds and stacks must have one entry for each player."
        } else if self.min_bet == 0 || self.stacks.contains(&0) {
            "The minimum bet and every stack must be more than zero."
        } else if amounts.any(|amount| *amount > Self::MAX_CHIPS) {
            "An amount is too large."
        } else {
            return Ok(());
        };
        Err(Refusal::invalid("invalid_setup", problem))
    }
}

/// One thing that the dealer or a player does. A card that the reader never saw is `None`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = HandAction))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Action {
    Deal {
        position: usize,
        cards: [Option<Card>; 2],
    },
    Board {
        cards: Vec<Option<Card>>,
    },
    Fold {
        position: usize,
    },
    Check {
        position: usize,
    },
    Call {
        position: usize,
        amount: Coins,
    },
    Bet {
        position: usize,
        to: Coins,
    },
    Raise {
        position: usize,
        to: Coins,
    },
    Show {
        position: usize,
        cards: [Card; 2],
    },
    Muck {
        position: usize,
    },
    /// A fold out of turn, by a player who has left the table.
    Forfeit {
        position: usize,
    },
}

impl Action {
    /// The player whom it concerns.
    pub fn position(&self) -> Option<usize> {
        match *self {
            Self::Board { .. } => None,
            Self::Deal { position, .. }
            | Self::Fold { position }
            | Self::Check { position }
            | Self::Call { position, .. }
            | Self::Bet { position, .. }
            | Self::Raise { position, .. }
            | Self::Show { position, .. }
            | Self::Muck { position }
            | Self::Forfeit { position } => Some(position),
        }
    }
}

/// A player's latest move, as shown beside their seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub enum Verb {
    Fold,
    Check,
    Call,
    Bet,
    Raise,
    Muck,
}
