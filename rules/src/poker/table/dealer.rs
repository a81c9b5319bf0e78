//! What the table does by itself: dealing, showing, paying, bots and timeouts.

use super::{Poker, Round, Seat, event::Event, seating};
use crate::{
    Game, Millis,
    poker::{
        Action, Entrant, HandRecord, Page, bot,
        hand::{Holding, Phase},
    },
    room::{Closing, Step},
};

const MAX_HANDS: u16 = 1_000;
/// Keeps a table of very long hands well inside the engine's bound on a log.
const MAX_EVENTS: u32 = 45_000;

pub fn deal(step: &mut Step<Poker>) {
    let Some(lineup) = step.game().lineup() else { return };
    let id = step.lobby().id.part(step.game().hands_finished + 1);
    let next_seed = step.fresh_seed();
    step.emit(Event::Dealt { id, lineup, next_seed });
    advance(step);
}

/// Plays on until a player has to decide, or the hand is over and paid.
pub fn advance(step: &mut Step<Poker>) {
    // The loop ends, because each forced action deals a street or removes a hidden hand.
    while let Some(action) = step.game().live().and_then(Round::forced_action) {
        let turn = step.game().turn;
        step.emit(Event::Acted(action));
        // A refused action leaves the turn as it was, and would be chosen again for ever.
        if step.game().turn == turn {
            break;
        }
    }
    if step.game().live().is_some_and(|round| round.hand.is_over()) {
        finish(step);
    }
}

fn finish(step: &mut Step<Poker>) {
    step.emit(Event::Finished);
    if let Some(round) = &step.game().round {
        step.archive(step.game().hands_finished, Page::Hand(round.record.clone()));
    }
    seating::after_hand(step);
}

/// The move of a bot, or of someone whose clock has run out.
pub fn play_for_actor(step: &mut Step<Poker>) {
    let Some(actor) = step.game().live().and_then(Round::to_act).cloned() else { return };
    let mut choice = None;
    if actor.bot {
        let mut dice = step.fresh_seed().dice("poker/bot", &[]);
        let view = step.game().view(step.lobby(), Some(&actor.id));
        let choose = if step.game().night.easy_bots { bot::choose_easy } else { bot::choose };
        choice = step.game().action_for(&actor.id, &choose(&view, &mut dice)).ok();
    }
    let Some((round, position)) = step.game().live_position(&actor.id) else { return };
    let event = match (choice, round.hand.check_or_call(position)) {
        (Some(action), _) => Event::Acted(action),
        (None, check @ Action::Check { .. }) => Event::TimedOut(check),
        (None, _) => Event::TimedOut(Action::Fold { position }),
    };
    step.emit(event);
    advance(step);
}

pub fn close(step: &mut Step<Poker>, why: Closing) {
    // Playing the hand out keeps an all-in live, and nobody undoes a bad hand by closing the table.
    for _ in 0..MAX_EVENTS {
        if why == Closing::Voided || step.game().live().is_none() {
            break;
        }
        play_for_actor(step);
    }
    if step.game().live().is_some() {
        step.emit(Event::Voided);
    }
    seating::cash_out_everyone(step);
    let (table, game) = (step.lobby().id, step.game());
    let (hands, transfers) = (game.hands_finished, game.transfers.clone());
    if let Some(round) = game.round.as_ref().filter(|_| game.directed.is_none()) {
        let last = HandRecord { ledger: game.ledger(), ..round.record.clone() };
        step.archive(hands, Page::Hand(last));
    }
    step.archive(0, Page::Closed { table, hands, transfers });
}

/// Closes a table that has had its last hand.
pub fn end(step: &mut Step<Poker>) {
    close(step, Closing::Abandoned);
    step.end();
}

impl Poker {
    /// Whether the table has had its last hand.
    pub(super) fn has_reached_limit(&self) -> bool {
        self.live().is_none() && (self.hands_finished >= MAX_HANDS || self.events >= MAX_EVENTS)
    }

    /// When the player to act runs out of time, or the next hand is dealt.
    pub(super) fn clock_ends_ms(&self) -> Option<Millis> {
        match self.live() {
            Some(_) => Some(self.clock_started_ms + self.settings.clocks.action_ms + self.extra_ms),
            None => (self.can_deal() || self.owes_report() || self.night.ending)
                .then_some(self.next_deal_ms),
        }
    }

    pub(super) fn dealer_due_ms(&self) -> Option<Millis> {
        // Nobody waits for a tournament's player who is sitting out.
        let is_absent = |seat: &Seat| seat.ticket.is_some() && seat.sitting_out_since_ms.is_some();
        let is_automatic =
            |actor: &Entrant| actor.bot || self.seat(&actor.id).is_some_and(is_absent);
        if self.live().and_then(Round::to_act).is_some_and(is_automatic) {
            // The delay varies from half of the pace to all of it, so that bots seem less mechanical.
            let tenths = 5 + Millis::from(self.turn) * 5 % 6;
            return Some(self.clock_started_ms + self.settings.clocks.pace_ms() * tenths / 10);
        }
        self.clock_ends_ms()
    }
}

impl Round {
    fn forced_action(&self) -> Option<Action> {
        let hand = &self.hand;
        let mut leavers = self.walked_out.iter().map(|(position, _)| *position);
        let contenders = (0..hand.players.len()).filter(|at| self.is_contending(*at));
        // A player who has left folds on their turn where possible, because hand history formats
        // have no fold out of turn.
        let leaver = leavers.find(|at| hand.players[*at].holding == Holding::Hidden);
        match (hand.phase, leaver) {
            (Phase::Dealing | Phase::Over, _) => None,
            (Phase::Turn(position), _) if self.withdrawn(position).is_some() => {
                Some(Action::Fold { position })
            }
            (Phase::Showdown, Some(position)) => Some(Action::Muck { position }),
            (_, Some(position)) if contenders.count() <= 1 => Some(Action::Forfeit { position }),
            (Phase::Turn(_), _) => None,
            (Phase::Board | Phase::Showdown, _) => hand.next_reveal().or_else(|| {
                let due = self.board[hand.board.len()..].iter().take(hand.board_cards_due());
                Some(Action::Board { cards: due.copied().map(Some).collect() })
            }),
        }
    }
}
