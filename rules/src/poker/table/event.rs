//! The entries of a table's log.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{Poker, lineup::Lineup};
use crate::{
    Coins, Millis, PlayerId, RoomId,
    fair::{Entropy, Seed},
    poker::{Action, Entrant, Night, Stakes, orders::Sitter},
};

/// A stored format: add to it, but never rename or remove.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Sat(Entrant),
    Bought {
        player: PlayerId,
        chips: Coins,
    },
    Wished {
        player: PlayerId,
        wish: Wish,
    },
    AddedEntropy {
        player: PlayerId,
        entropy: Entropy,
    },
    Dealt {
        id: Uuid,
        lineup: Lineup,
        next_seed: Seed,
    },
    Acted(Action),
    TimedOut(Action),
    /// The hand's stacks go back to the seats.
    Finished,
    /// The hand is called off, and everyone has their bets back.
    Voided,
    Left {
        player: PlayerId,
    },
    /// The seat is cleared too, unless the player is part of the hand being played.
    CashedOut {
        player: PlayerId,
    },
    /// The host changed how the table is run. New stakes count from the next hand.
    Configured {
        night: Night,
        stakes: Stakes,
        action_ms: Millis,
    },
    /// Part of a buy-in went back before the first hand, because the host lowered the limit.
    Refunded {
        player: PlayerId,
        chips: Coins,
    },
    /// The player to act drew on their time bank.
    TookTime,
    Showed {
        position: usize,
    },
    /// A tournament's orders arrived.
    Directed {
        tournament: RoomId,
        version: u32,
        cleared: u16,
        stakes: Stakes,
        easy_bots: bool,
    },
    /// The tournament seated a player here.
    Arrived(Sitter),
    /// The last hand went to the tournament.
    Reported,
}

/// What a player asks of their seat for the next hand.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Wish {
    SitOut,
    SitIn,
    Post,
    Ready,
}

impl Poker {
    /// Checks that the seats and the hand that an event is about exist. Whether an action is legal
    /// shows only when the hand applies it.
    pub(super) fn check_event(&self, event: &Event) -> Result<(), &'static str> {
        let is_taken = |number: &usize| self.seats.iter().any(|seat| seat.player.seat == *number);
        match event {
            Event::Bought { player, .. }
            | Event::Wished { player, .. }
            | Event::Refunded { player, .. }
            | Event::Left { player }
            | Event::CashedOut { player }
                if self.seat(player).is_none() =>
            {
                Err("The player has no seat.")
            }
            Event::Dealt { .. } if self.live().is_some() => Err("A hand is being played."),
            Event::Dealt { lineup, .. } if !lineup.seats.iter().all(is_taken) => {
                Err("An empty seat is dealt in.")
            }
            Event::Acted(_) | Event::TimedOut(_) | Event::Finished | Event::Voided
                if self.live().is_none() =>
            {
                Err("No hand is being played.")
            }
            Event::Finished if self.live().is_some_and(|round| !round.hand.is_over()) => {
                Err("The hand is not over.")
            }
            _ => Ok(()),
        }
    }
}
