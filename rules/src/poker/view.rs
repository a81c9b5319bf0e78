//! What a viewer sees. Live tables and replays yield the same type, so one page draws both.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{
    Card, Entrant, Hand, HandLog, Options, OwnView, Reveal, Stakes, Street, Verb,
    hand::{Holding, Player},
};
use crate::{Coins, Millis, Name, PlayerId, Refusal, RoomId, fair::Digest};

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A table as one viewer may see it. Between hands it still shows the last one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = GameState))]
#[serde(rename_all = "camelCase")]
pub struct View {
    pub table_id: RoomId,
    pub street: Street,
    /// This street's bets included. It is 0 once it has been paid.
    pub pot: Coins,
    pub current_bet: Coins,
    /// In seat order.
    pub players: Vec<PlayerView>,
    /// Empty until an all-in divides `pot`; then all its parts, the main pot first.
    pub side_pots: Vec<SidePot>,
    #[cfg_attr(feature = "schema", schema(value_type = Option<String>))]
    pub hand_id: Option<Uuid>,
    pub to_act: Option<PlayerId>,
    pub board: Vec<Card>,
    pub button: Option<usize>,
    pub stakes: Stakes,
    /// Changes with every action. A move may name it, to be refused if it comes late.
    pub turn: u32,
    /// When the turn, or the wait for the next hand, began and when it runs out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock_ms: Option<(Millis, Millis)>,
    /// How many streets were dealt at once after an all-in, and how long to dwell on each.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub runout: Option<(u8, Millis)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reveal: Reveal,
    /// The commitment to the order of this hand's deck.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deck_commitment: Option<Digest>,
    /// The commitment to the next hand's seed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next_commitment: Option<Digest>,
    /// The viewer's own cards.
    pub hole_cards: Vec<Card>,
    /// What the viewer may do. It is set only on their turn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub options: Option<Options>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = PokerPlayer))]
#[serde(rename_all = "camelCase")]
pub struct PlayerView {
    pub id: PlayerId,
    pub stack: Coins,
    pub bet: Coins,
    /// Also true of a player who was not dealt in.
    pub folded: bool,
    pub all_in: bool,
    pub seat: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    pub status: SeatStatus,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last: Option<Verb>,
    /// Cards that were turned up for everyone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shown: Option<[Card; 2]>,
    /// From the hand just finished, and already part of `stack`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub won: Coins,
    /// Set in a replay and for a player who has left, because the lobby then has no name for them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<Name>,
}

/// Whether a player will be dealt into the next hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub enum SeatStatus {
    #[default]
    Playing,
    /// Does not need the rest of the pause between hands.
    Ready,
    /// Waits for the big blind to come round, unless they post one.
    Waiting,
    SittingOut,
    /// The seat is free once the hand ends. Cards that were shown stay in sight until the next deal.
    Left,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct SidePot {
    pub amount: Coins,
    pub players: Vec<PlayerId>,
}

impl View {
    pub(super) fn empty(table_id: RoomId, stakes: Stakes) -> Self {
        Self {
            table_id,
            street: Street::Preflop,
            pot: 0,
            current_bet: 0,
            players: Vec::with_capacity(stakes.seats()),
            side_pots: Vec::new(),
            hand_id: None,
            to_act: None,
            hole_cards: Vec::new(),
            board: Vec::new(),
            button: None,
            stakes,
            turn: 0,
            options: None,
            clock_ms: None,
            runout: None,
            reveal: Reveal::default(),
            deck_commitment: None,
            next_commitment: None,
        }
    }

    /// Fills in the middle of the table and what is the viewer's alone.
    pub(super) fn show_hand(&mut self, hand: &Hand, entrants: &[Entrant], own: Option<usize>) {
        let id = |position: usize| entrants[position].id.clone();
        self.street = hand.street();
        self.pot = hand.pot();
        self.current_bet = hand.current_bet;
        self.to_act = hand.to_act().map(id);
        self.board = hand.board.iter().flatten().copied().collect();
        OwnView { hole_cards: self.hole_cards, options: self.options, .. } = OwnView::of(hand, own);
        let pots = if hand.players.iter().any(Player::is_all_in) { hand.pots() } else { vec![] };
        if pots.len() > 1 {
            self.side_pots.extend(pots.into_iter().map(|pot| SidePot {
                amount: pot.amount,
                players: pot.positions.into_iter().map(id).collect(),
            }));
        }
    }

    pub fn player(&self, id: &PlayerId) -> Option<&PlayerView> {
        self.players.iter().find(|player| player.id == *id)
    }

    /// A bot's id is derived from its table's, so this also works in a replay, which has no lobby.
    pub fn is_bot(&self, id: &PlayerId) -> bool {
        RoomId::parse_part(id.as_str()).is_some_and(|(room, _)| room == self.table_id)
    }

    /// Counts the table's hands from 1. It is 0 before the first.
    pub fn hand_number(&self) -> u16 {
        self.hand_id.map_or(0, |id| RoomId::of_part(id).1)
    }

    /// The amounts of `side_pots`, without the part of a bet that nobody has called yet. It is empty
    /// if that leaves a single pot.
    pub fn contested_pots(&self) -> Vec<Coins> {
        let mut bets: Vec<Coins> = self.players.iter().map(|player| player.bet).collect();
        bets.sort_unstable();
        let mut uncalled = bets.pop().unwrap_or(0) - bets.pop().unwrap_or(0);
        let mut pots: Vec<Coins> = self.side_pots.iter().map(|pot| pot.amount).collect();
        for pot in pots.iter_mut().rev() {
            let part = uncalled.min(*pot);
            (*pot, uncalled) = (*pot - part, uncalled - part);
        }
        pots.retain(|pot| *pot > 0);
        if pots.len() > 1 { pots } else { Vec::new() }
    }

    /// The total to raise to for a share of the pot, within what is allowed.
    pub fn pot_raise(&self, percent: Coins) -> Option<Coins> {
        let Options { call, raise } = self.options?;
        let (least, most) = raise?;
        Some((self.current_bet + (self.pot + call) * percent / 100).max(least).min(most))
    }
}

impl PlayerView {
    pub(super) fn new(id: &PlayerId, seat: usize, player: &Player) -> Self {
        Self {
            id: id.clone(),
            stack: player.stack,
            bet: player.bet,
            folded: !player.is_in(),
            all_in: player.is_all_in(),
            seat,
            status: SeatStatus::Playing,
            last: player.last,
            shown: player.known_cards().filter(|_| player.holding == Holding::Shown),
            won: player.won,
            name: None,
        }
    }
}

impl HandLog {
    /// The table after the action at `index`, as the log's reader saw it.
    pub fn state(&self, index: usize) -> Result<View, Refusal> {
        let hand = self.replay(index)?;
        let mut view = View::empty(self.table_id(), self.stakes);
        view.show_hand(&hand, &self.players, self.reader());
        view.hand_id = Some(self.hand_id);
        view.button = Some(self.button);
        for (entrant, player) in self.players.iter().zip(&hand.players) {
            let name = Some(entrant.name.clone());
            let player = PlayerView { name, ..PlayerView::new(&entrant.id, entrant.seat, player) };
            let place = view.players.partition_point(|other| other.seat < player.seat);
            view.players.insert(place, player);
        }
        Ok(view)
    }
}
