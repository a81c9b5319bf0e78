//! What each entry of the log does to a table.

use std::sync::Arc;

use uuid::Uuid;

use super::{
    Poker, Round, Seat,
    directed::Directed,
    event::{Event, Wish},
    lineup::Lineup,
    moves::no_hand,
};
use crate::{
    Millis, PlayerId, Refusal,
    fair::{Entropy, Seed},
    poker::{
        Action, Entrant, Hand, HandRecord, deck, history::Deal, orders::Sitter, record::Transfer,
    },
};

/// Hands in a row in which a player's clock may run out before they are sat out.
const MAX_TIMED_OUT_HANDS: u8 = 2;
const DEPARTED_KEPT: usize = 64;

impl Poker {
    /// Fails if the hand refuses a deal or an action, which then has no effect.
    pub(super) fn apply_event(&mut self, event: &Event, at_ms: Millis) -> Result<(), Refusal> {
        let could_deal = self.can_deal();
        self.events += 1;
        match event {
            Event::Sat(player) => self.sit(player),
            Event::Bought { player, chips } => self.buy(player, *chips as i64),
            Event::Refunded { player, chips } => self.buy(player, -(*chips as i64)),
            Event::Wished { player, wish } => self.note_wish(player, *wish, at_ms),
            Event::AddedEntropy { player, entropy } => {
                self.next_entropy.push((player.clone(), *entropy));
            }
            Event::Dealt { id, lineup, next_seed } => self.deal(*id, lineup, *next_seed, at_ms)?,
            Event::Acted(action) => self.act(action, false, at_ms)?,
            Event::TimedOut(action) => self.act(action, true, at_ms)?,
            Event::Finished => self.finish(at_ms),
            Event::Voided => self.void(),
            Event::Left { player } => self.leave(player),
            Event::CashedOut { player } => self.cash_out(player),
            Event::Configured { night, stakes, action_ms } => {
                // A shorter clock must not end the turn that is running.
                if self.live().is_some() && *action_ms < self.settings.clocks.action_ms {
                    self.clock_started_ms = at_ms;
                }
                (self.night, self.settings.stakes) = (*night, *stakes);
                self.settings.clocks.action_ms = *action_ms;
            }
            Event::TookTime => self.extra_ms = self.actor_bank_ms(),
            Event::Showed { position } => {
                self.round.as_mut().ok_or_else(no_hand)?.showing.push(*position);
            }
            Event::Directed { tournament, version, cleared, stakes, easy_bots } => {
                let reported = self.directed.map_or(0, |it| it.reported);
                let (tournament, version, cleared) = (*tournament, *version, *cleared);
                self.directed = Some(Directed { tournament, version, cleared, reported });
                (self.settings.stakes, self.night.easy_bots) = (*stakes, *easy_bots);
            }
            Event::Arrived(sitter) => self.arrive(sitter, at_ms),
            Event::Reported => {
                self.directed.iter_mut().for_each(|it| it.reported = self.hands_finished);
            }
        }
        let first_deal_ms = at_ms + self.settings.clocks.first_deal_ms();
        if !could_deal && self.can_deal() && self.next_deal_ms < first_deal_ms {
            (self.clock_started_ms, self.next_deal_ms) = (at_ms, first_deal_ms);
        }
        Ok(())
    }

    pub(super) fn seat_mut(&mut self, player: &PlayerId) -> Option<&mut Seat> {
        self.seats.iter_mut().find(|seat| seat.player.id == *player)
    }

    fn arrive(&mut self, sitter: &Sitter, at_ms: Millis) {
        self.sit(&sitter.player);
        self.transfer(&sitter.player.id, sitter.chips as i64);
        if let Some(seat) = self.seat_mut(&sitter.player.id) {
            (seat.ticket, seat.owes_blind) = (Some(sitter.ticket), false);
            seat.bank_used_ms = sitter.habits.bank_used_ms;
            seat.sitting_out_since_ms = sitter.habits.sitting_out.then_some(at_ms);
        }
    }

    fn buy(&mut self, player: &PlayerId, chips: i64) {
        self.transfer(player, chips);
        self.note_in_ledger(player, chips, 0);
    }

    fn sit(&mut self, player: &Entrant) {
        if let Some(seat) = self.seat_mut(&player.id) {
            seat.left = false;
            return;
        }
        let seat = Seat {
            player: player.clone(),
            chips: 0,
            profit: 0,
            hands: 0,
            sitting_out_since_ms: None,
            // Otherwise leaving as the big blind comes, and returning behind it, would save the blinds.
            owes_blind: self.departed.contains(&player.id),
            posting: false,
            ready: false,
            left: false,
            timeouts: (0, 0),
            bank_used_ms: 0,
            ticket: None,
        };
        let place = self.seats.partition_point(|other| other.player.seat < player.seat);
        self.seats.insert(place, seat);
    }

    fn transfer(&mut self, player: &PlayerId, chips: i64) {
        let Some(seat) = self.seat_mut(player) else { return };
        seat.sitting_out_since_ms.take_if(|_| seat.chips == 0);
        seat.chips = seat.chips.saturating_add_signed(chips);
        seat.profit -= chips;
        self.note_transfer(Transfer { player: player.clone(), chips });
    }

    /// Keeps one sum for each player, so that joining and leaving over and over cannot grow the list.
    fn note_transfer(&mut self, transfer: Transfer) {
        match self.transfers.iter_mut().find(|earlier| earlier.player == transfer.player) {
            Some(earlier) => earlier.chips += transfer.chips,
            None => self.transfers.push(transfer),
        }
        self.transfers.retain(|transfer| transfer.chips != 0);
    }

    fn note_wish(&mut self, player: &PlayerId, wish: Wish, at_ms: Millis) {
        let Some(seat) = self.seat_mut(player) else { return };
        if wish == Wish::SitOut {
            seat.sitting_out_since_ms.get_or_insert(at_ms);
            (seat.posting, seat.ready, seat.timeouts) = (false, false, (0, 0));
        } else {
            (seat.sitting_out_since_ms, seat.timeouts) = (None, (0, 0));
            seat.posting |= wish == Wish::Post;
            seat.ready |= wish == Wish::Ready;
        }
    }

    fn deal(
        &mut self,
        id: Uuid,
        lineup: &Lineup,
        next_seed: Seed,
        at_ms: Millis,
    ) -> Result<(), Refusal> {
        let (players, setup) = self.setup(lineup);
        let mut hand = Hand::new(&setup)?;
        let seed = std::mem::replace(&mut self.next_seed, next_seed);
        self.next_commitment = next_seed.commitment();
        let entropy: Vec<Entropy> = self.next_entropy.drain(..).map(|(_, part)| part).collect();
        let cards = deck::shuffled(&seed, &entropy);
        let hole = |position| deck::hole_places(position).map(|place| Some(cards[place]));
        let actions = (0..players.len())
            .map(|position| Action::Deal { position, cards: hole(position) })
            .filter(|action| hand.apply(action).is_ok())
            .collect();
        for seat in &mut self.seats {
            seat.ready = false;
            seat.owes_blind |= lineup.passed.contains(&seat.player.seat);
            if lineup.seats.contains(&seat.player.seat) {
                (seat.chips, seat.owes_blind, seat.posting) = (0, false, false);
                seat.hands += 1;
            }
        }
        let board = std::array::from_fn(|index| cards[deck::board_place(players.len(), index)]);
        let deal = Deal {
            id,
            at_ms,
            stakes: self.settings.stakes,
            reveal: self.settings.reveal,
            button: lineup.button,
            players,
            setup,
            seed,
            entropy,
            transfers: std::mem::take(&mut self.transfers),
        };
        self.round = Some(Round {
            record: HandRecord {
                deal: Arc::new(deal),
                actions,
                finishing_stacks: None,
                ledger: Vec::new(),
            },
            hand,
            board,
            deck_commitment: deck::commitment(&deck::seals(&seed, &cards)),
            walked_out: Vec::new(),
            showing: Vec::new(),
        });
        self.first_deal_ms.get_or_insert(at_ms);
        self.blinds = Some((lineup.small_blind, lineup.big_blind));
        self.turn += 1;
        self.clock_started_ms = at_ms;
        Ok(())
    }

    fn act(&mut self, action: &Action, timed_out: bool, at_ms: Millis) -> Result<(), Refusal> {
        let round = self.round.as_mut().ok_or_else(no_hand)?;
        let is_in_turn = action.position() == round.hand.to_act();
        let actor = round.to_act().filter(|_| is_in_turn).map(|entrant| entrant.id.clone());
        round.hand.apply(action)?;
        round.record.actions.push(action.clone());
        let overtime_ms =
            at_ms.saturating_sub(self.clock_started_ms + self.settings.clocks.action_ms);
        let bank_used_ms = overtime_ms.min(std::mem::take(&mut self.extra_ms));
        self.turn += 1;
        self.clock_started_ms = at_ms;
        let number = self.hands_finished + 1;
        let Some(seat) = actor.and_then(|actor| self.seat_mut(&actor)) else { return Ok(()) };
        seat.bank_used_ms += bank_used_ms;
        // A player whom the clock sat out, and who then makes a move, is back.
        seat.sitting_out_since_ms.take_if(|_| !timed_out && seat.timeouts.1 >= MAX_TIMED_OUT_HANDS);
        seat.timeouts = match seat.timeouts {
            (last, count) if timed_out => (number, count.saturating_add(u8::from(last != number))),
            _ => (0, 0),
        };
        if seat.timeouts.1 >= MAX_TIMED_OUT_HANDS {
            seat.sitting_out_since_ms.get_or_insert(at_ms);
        }
        Ok(())
    }

    fn finish(&mut self, at_ms: Millis) {
        let Some(round) = &mut self.round else { return };
        for seat in &mut self.seats {
            seat.chips += round.position_of(&seat.player.id).map_or(0, |at| round.stack(at));
            if seat.chips == 0 {
                seat.sitting_out_since_ms.get_or_insert(at_ms);
            }
        }
        round.record.finishing_stacks = Some(round.hand.stacks());
        let clocks = &self.settings.clocks;
        let runout_ms = Millis::from(round.hand.runout) * clocks.pace_ms();
        self.next_deal_ms = at_ms + clocks.between_hands_ms + runout_ms;
        self.hands_finished += 1;
    }

    fn void(&mut self) {
        let Some(round) = self.round.take() else { return };
        let deal = &round.record.deal;
        for (position, (player, stack)) in deal.players.iter().zip(&deal.setup.stacks).enumerate() {
            if let Some(seat) = self.seat_mut(&player.id) {
                seat.chips += stack - round.withdrawn(position).unwrap_or(0);
            }
        }
        for transfer in &deal.transfers {
            self.note_transfer(transfer.clone());
        }
    }

    fn leave(&mut self, player: &PlayerId) {
        let mut behind = 0;
        if let Some(round) = self.round.as_mut().filter(|round| round.is_live())
            && let Some(position) = round.position_of(player)
        {
            behind = round.stack(position);
            // With no chips behind the player is all-in, and that hand stays live.
            round.walked_out.extend((behind > 0).then_some((position, behind)));
        }
        if let Some(seat) = self.seat_mut(player) {
            seat.chips += behind;
            seat.left = true;
        }
    }

    fn cash_out(&mut self, player: &PlayerId) {
        let chips = self.seat(player).map_or(0, |seat| seat.chips);
        self.transfer(player, -(chips as i64));
        self.note_in_ledger(player, 0, chips);
        if self.live_position(player).is_none() {
            if self.seat(player).is_some_and(|seat| seat.left && seat.hands > 0) {
                self.departed.retain(|other| other != player);
                self.departed.insert(0, player.clone());
                self.departed.truncate(DEPARTED_KEPT);
            }
            self.seats.retain(|seat| seat.player.id != *player);
        }
    }
}
