//! A table that a tournament runs. `poker/orders.rs` has the letters between the two.

use serde::{Deserialize, Serialize};

use super::{
    Poker, Seat, dealer,
    event::{Event, Wish},
    seating,
};
use crate::{
    Refusal, RoomId,
    poker::orders::{self, Habits, Orders, Report},
    room::{Closing, Member, Step},
};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Directed {
    pub tournament: RoomId,
    /// That of the newest orders.
    pub version: u32,
    /// The numbers of the last hand that may be dealt, and of the last that was reported.
    pub cleared: u16,
    pub reported: u16,
}

pub fn refusal() -> Refusal {
    let message = "A tournament runs this table. Do that in the tournament's own room.";
    Refusal::conflict("tournament_table", message)
}

pub fn cash_only(step: &Step<Poker>) -> Result<(), Refusal> {
    if orders::is_for_tournament(step.lobby()) { Err(refusal()) } else { Ok(()) }
}

pub fn obey(step: &mut Step<Poker>, tournament: RoomId, orders: Orders) {
    let Orders { version, cleared, stakes, easy_bots, sitters, closed } = orders;
    if step.game().directed.is_some_and(|known| known.version >= version) {
        return;
    }
    step.emit(Event::Directed { tournament, version, cleared, stakes, easy_bots });
    if closed {
        dealer::close(step, Closing::Voided);
        return step.end();
    }
    for seat in step.game().seats.clone() {
        if sitters.iter().all(|sitter| Some(sitter.ticket) != seat.ticket) {
            seating::cash_out(step, &seat.player.id);
        }
    }
    for sitter in sitters {
        let player = sitter.player.id.clone();
        if step.game().seat(&player).is_none() {
            step.seat(&player, &sitter.player.name, sitter.player.bot);
            step.emit(Event::Arrived(sitter.clone()));
        }
        let is_playing = |seat: &Seat| seat.sitting_out_since_ms.is_none();
        if sitter.has_left && step.game().seat(&player).is_some_and(is_playing) {
            step.emit(Event::Wished { player, wish: Wish::SitOut });
        }
    }
}

pub fn settle(step: &mut Step<Poker>) {
    let table = step.game();
    // Someone who has just lost their last chip gets the whole pause to see how.
    let is_watching = |seat: &&Seat| seat.chips == 0 || seat.sitting_out_since_ms.is_none();
    let people = || table.seats.iter().filter(|seat| !seat.player.bot).filter(is_watching);
    let all_ready = people().next().is_some() && people().all(|seat| seat.ready);
    if table.owes_report() && all_ready {
        report(step);
    } else if table.can_deal() && (table.hands_finished > 0 || all_ready) {
        // The pause between hands came before the report.
        dealer::deal(step);
    }
}

/// A hand is reported once its result has been on view, so that nobody is moved, and no TV tells
/// who is out, before the players have seen the cards.
pub fn report(step: &mut Step<Poker>) {
    let table = step.game();
    let (Some(directed), Some(round), Some((_, big_blind))) =
        (table.directed, &table.round, table.blinds)
    else {
        return;
    };
    let habits = |seat: &Seat| {
        let sitting_out = seat.chips > 0 && seat.sitting_out_since_ms.is_some();
        (seat.player.id.clone(), Habits { bank_used_ms: seat.bank_used_ms, sitting_out })
    };
    let report = Report::Played {
        hand: round.record.clone(),
        big_blind,
        habits: table.seats.iter().map(habits).collect(),
        attended: step.lobby().humans().any(Member::is_present),
    };
    step.emit(Event::Reported);
    step.send(directed.tournament, &report);
}

pub fn break_off(step: &mut Step<Poker>) {
    dealer::close(step, Closing::Voided);
    if let Some(directed) = step.game().directed {
        step.send(directed.tournament, &Report::BrokenOff);
    }
}

impl Poker {
    pub(super) fn owes_report(&self) -> bool {
        self.directed.is_some_and(|it| it.reported < self.hands_finished)
    }
}
