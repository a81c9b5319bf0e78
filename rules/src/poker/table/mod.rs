//! A cash table: seats, the button and clocks around one [`Hand`] after another.

mod apply;
mod dealer;
mod event;
mod game;
mod lineup;
mod moves;
mod seating;
#[cfg(test)]
mod tests;
mod view;

use serde::{Deserialize, Serialize};

use super::{Card, Entrant, Hand, HandRecord, Settings, record::Transfer};
use crate::{
    Coins, Millis, PlayerId,
    fair::{Digest, Entropy, Seed},
    room::Room,
};

/// The whole state of a table, secrets included.
#[derive(Clone, Serialize, Deserialize)]
pub struct Poker {
    settings: Settings,
    /// The occupied seats, in order.
    seats: Vec<Seat>,
    /// The hand being played, or else the last one.
    round: Option<Round>,
    /// The seats where the small and the big blind last fell.
    blinds: Option<(usize, usize)>,
    next_seed: Seed,
    next_commitment: Digest,
    next_entropy: Vec<(PlayerId, Entropy)>,
    /// Buy-ins and cash-outs since the last deal.
    transfers: Vec<Transfer>,
    hands_finished: u16,
    events: u32,
    /// Counts deals and actions, so that a move can say which state it answers.
    turn: u32,
    /// When the current turn or pause began.
    clock_started_ms: Millis,
    next_deal_ms: Millis,
    #[serde(default)]
    first_deal_ms: Option<Millis>,
    /// Who played here and gave up their seat, the latest first.
    #[serde(default)]
    departed: Vec<PlayerId>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Seat {
    player: Entrant,
    /// The stack between hands. During a hand it is 0, because the [`Hand`] holds the chips.
    chips: Coins,
    /// Cash-outs less buy-ins.
    profit: i64,
    hands: u32,
    sitting_out_since_ms: Option<Millis>,
    /// The big blind passed while they sat out.
    owes_blind: bool,
    /// They have asked to post a big blind instead of waiting for it.
    posting: bool,
    ready: bool,
    left: bool,
    /// The last hand in which their clock ran out, and how many such hands since they last acted.
    timeouts: (u16, u8),
}

impl Seat {
    fn wants_cards(&self) -> bool {
        self.chips > 0 && self.sitting_out_since_ms.is_none() && !self.left
    }
}

/// A hand, with what the table knows about it beyond its betting.
#[derive(Clone, Serialize, Deserialize)]
struct Round {
    record: HandRecord,
    hand: Hand,
    /// The five cards that the board will have.
    board: [Card; 5],
    deck_commitment: Digest,
    /// Positions that left with chips behind, and took those chips. They fold when they can.
    walked_out: Vec<(usize, Coins)>,
}

impl Round {
    fn is_live(&self) -> bool {
        self.record.finishing_stacks.is_none()
    }

    fn position_of(&self, player: &PlayerId) -> Option<usize> {
        self.record.deal.position_of(Some(player))
    }

    fn withdrawn(&self, position: usize) -> Option<Coins> {
        self.walked_out.iter().find(|(at, _)| *at == position).map(|(_, chips)| *chips)
    }

    /// The chips behind that are still at the table.
    fn stack(&self, position: usize) -> Coins {
        self.hand.players[position].stack - self.withdrawn(position).unwrap_or(0)
    }

    fn is_contending(&self, position: usize) -> bool {
        self.hand.players[position].is_in() && self.withdrawn(position).is_none()
    }

    fn to_act(&self) -> Option<&Entrant> {
        self.hand.to_act().map(|position| &self.record.deal.players[position])
    }
}

impl Poker {
    fn live(&self) -> Option<&Round> {
        self.round.as_ref().filter(|round| round.is_live())
    }

    /// The hand being played and the player's position in it.
    fn live_position(&self, player: &PlayerId) -> Option<(&Round, usize)> {
        self.live().and_then(|round| Some((round, round.position_of(player)?)))
    }

    fn seat(&self, player: &PlayerId) -> Option<&Seat> {
        self.seats.iter().find(|seat| seat.player.id == *player)
    }

    fn stack(&self, seat: &Seat) -> Coins {
        let in_play = self.live_position(&seat.player.id);
        seat.chips + in_play.map_or(0, |(round, position)| round.stack(position))
    }

    /// A hand needs two players, and one must be a person so that bots never play on alone.
    fn can_deal(&self) -> bool {
        let mut willing = self.seats.iter().filter(|seat| seat.wants_cards());
        self.live().is_none()
            && willing.clone().count() >= 2
            && willing.any(|seat| !seat.player.bot)
    }
}

impl Room<Poker> {
    pub fn hands_finished(&self) -> u16 {
        self.game().hands_finished
    }

    /// The hand being played, or else the last one. Earlier hands are in the archive.
    pub fn latest_hand(&self) -> Option<&HandRecord> {
        self.game().round.as_ref().map(|round| &round.record)
    }
}
