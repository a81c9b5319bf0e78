//! Sitting down, buying chips and getting up.

use super::{
    Poker, Seat, dealer, directed,
    event::{Event, Wish},
};
use crate::{
    Coins, Millis, PlayerId, Refusal,
    poker::{Entrant, PlayerResult, orders},
    room::{Lobby, Member, Step},
};

/// How long a seat is kept for someone who sits out or has no chips.
const MAX_SIT_OUT_MS: Millis = 15 * 60_000;

pub fn admit(step: &mut Step<Poker>, member: &Member, chips: Coins) -> Result<(), Refusal> {
    if orders::is_for_tournament(step.lobby()) {
        return Err(directed::refusal());
    }
    if member.bot && step.lobby().is_matched() && step.lobby().bots_added == 1 {
        report_ranked_results(step)?;
    }
    let table = step.game();
    // Someone who left during this hand still has their seat.
    let kept = table.seat(&member.id).map(|seat| seat.player.seat);
    let Some(seat) = kept.or_else(|| table.free_seat()) else {
        return Err(Refusal::conflict("table_full", "Every seat at this table is taken."));
    };
    let Member { id, name, bot, .. } = member.clone();
    step.emit(Event::Sat(Entrant { id, name, bot, seat }));
    buy(step, &member.id, chips)
}

/// The first bot makes a public table unranked. What was won and lost until then still counts, so
/// it is reported now, and each player starts afresh with the same stack.
fn report_ranked_results(step: &mut Step<Poker>) -> Result<(), Refusal> {
    if step.game().live().is_some() {
        return Err(Refusal::conflict("hand_in_progress", "Add a bot once this hand is over.")
            .with("reason", "add_bot"));
    }
    for seat in step.game().seats.clone().into_iter().filter(|seat| seat.hands > 0) {
        let player = seat.player.id.clone();
        report(step, &seat);
        step.emit(Event::CashedOut { player: player.clone() });
        step.emit(Event::Sat(seat.player));
        step.emit(Event::Bought { player: player.clone(), chips: seat.chips });
        if seat.sitting_out_since_ms.is_some() {
            step.emit(Event::Wished { player, wish: Wish::SitOut });
        }
    }
    Ok(())
}

fn report(step: &mut Step<Poker>, Seat { player, chips, profit, hands, .. }: &Seat) {
    step.report_result(&player.id, profit + *chips as i64, PlayerResult::Played { hands: *hands });
}

pub fn rebuy(step: &mut Step<Poker>, player: &PlayerId, chips: Coins) -> Result<(), Refusal> {
    directed::cash_only(step)?;
    if step.game().live_position(player).is_some_and(|(round, at)| round.is_contending(at)) {
        return Err(Refusal::conflict("hand_in_progress", "Add chips once your hand is over.")
            .with("reason", "rebuy"));
    }
    buy(step, player, chips)
}

fn buy(step: &mut Step<Poker>, player: &PlayerId, chips: Coins) -> Result<(), Refusal> {
    let table = step.game();
    let stack = table.seat(player).map_or(0, |seat| table.stack(seat));
    table.check_buy_in(if chips == 0 { 0 } else { stack.saturating_add(chips) })?;
    step.emit(Event::Bought { player: player.clone(), chips });
    Ok(())
}

/// Pays the chips behind at once. Whatever an all-in goes on to win follows when the hand ends.
pub fn leave(step: &mut Step<Poker>, player: &PlayerId) {
    step.emit(Event::Left { player: player.clone() });
    cash_out(step, player);
}

pub fn cash_out(step: &mut Step<Poker>, player: &PlayerId) {
    let Some(seat) = step.game().seat(player).cloned() else { return };
    step.emit(Event::CashedOut { player: player.clone() });
    // A tournament's chips are not coins.
    if step.game().directed.is_some() {
        return step.unseat(player);
    }
    step.pay(player, seat.chips, "cash_out");
    if seat.hands > 0 && step.game().seat(player).is_none() {
        report(step, &seat);
    }
}

fn players_who(table: &Poker, test: impl Fn(&Seat) -> bool) -> Vec<PlayerId> {
    table.seats.iter().filter(|seat| test(seat)).map(|seat| seat.player.id.clone()).collect()
}

pub fn cash_out_everyone(step: &mut Step<Poker>) {
    for player in players_who(step.game(), |_| true) {
        cash_out(step, &player);
    }
}

/// After a hand, clears the seats of those who left during it and restakes broke bots.
pub fn after_hand(step: &mut Step<Poker>) {
    if step.game().directed.is_some() {
        return;
    }
    for player in players_who(step.game(), |seat| seat.left) {
        cash_out(step, &player);
    }
    for player in players_who(step.game(), |seat| seat.player.bot && seat.chips == 0) {
        let chips = step.game().usual_buy_in();
        step.stake_from_house(chips);
        step.emit(Event::Bought { player, chips });
    }
}

/// Unseats, in seat order, everyone whose time is up.
pub fn forfeit_overdue(step: &mut Step<Poker>) {
    let (table, lobby, now_ms) = (step.game(), step.lobby(), step.now_ms());
    let overdue = |seat: &Seat| table.forfeit_ms(seat, lobby).is_some_and(|at_ms| at_ms <= now_ms);
    for player in players_who(table, overdue) {
        step.unseat(&player);
        leave(step, &player);
    }
    dealer::advance(step);
}

impl Poker {
    pub(super) fn forfeit_ms(&self, seat: &Seat, lobby: &Lobby) -> Option<Millis> {
        let away_since_ms =
            lobby.member(&seat.player.id).filter(|_| self.directed.is_none())?.away_since_ms;
        // A host goes away to send the invite, so at a private table the grace runs from the first deal.
        let earliest_ms = if lobby.code().is_some() { self.first_deal_ms } else { Some(0) };
        let gone_ms = (away_since_ms.zip(earliest_ms))
            .map(|(since, earliest)| since.max(earliest) + self.settings.clocks.reconnect_grace_ms);
        let idle_ms = seat.sitting_out_since_ms.map(|since_ms| since_ms + MAX_SIT_OUT_MS);
        gone_ms.into_iter().chain(idle_ms).min()
    }
}
