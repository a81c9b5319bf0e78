//! A table, for cash or in a tournament: seats, the button and clocks around one [`Hand`] after another.

mod apply;
mod dealer;
mod directed;
mod event;
mod extras;
mod game;
mod ledger;
mod lineup;
mod moves;
mod seating;
#[cfg(test)]
mod tests;
mod view;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Card, Entrant, Hand, HandRecord, LedgerLine, Night, Settings, record::Transfer};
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
    #[serde(default)]
    night: Night,
    /// Shared between copies of the state, because it changes far less often than the rest.
    #[serde(default)]
    ledger: Arc<Vec<LedgerLine>>,
    /// What the player to act has drawn from their time bank.
    #[serde(default)]
    extra_ms: Millis,
    /// Set at a tournament's table.
    #[serde(default)]
    directed: Option<directed::Directed>,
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
    #[serde(default)]
    bank_used_ms: Millis,
    /// The [`Sitter::ticket`](super::orders::Sitter::ticket) at a tournament's table.
    #[serde(default)]
    ticket: Option<u32>,
}

impl Seat {
    fn wants_cards(&self) -> bool {
        // In a tournament those who sit out are dealt in too, and pay their blinds.
        let is_dealt_in = self.sitting_out_since_ms.is_none() || self.ticket.is_some();
        self.chips > 0 && is_dealt_in && !self.left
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
    /// Positions that chose to show their cards once the hand was over.
    #[serde(default)]
    showing: Vec<usize>,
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

    fn can_deal(&self) -> bool {
        let is_cleared = self.directed.is_none_or(|it| it.cleared > self.hands_finished);
        is_cleared && !self.night.held && !self.night.ending && self.has_players()
    }

    /// A hand needs two players. For cash one must be a person, so that bots never play on alone.
    fn has_players(&self) -> bool {
        let mut willing = self.seats.iter().filter(|seat| seat.wants_cards());
        self.live().is_none()
            && willing.clone().count() >= 2
            && (self.directed.is_some() || willing.any(|seat| !seat.player.bot))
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
