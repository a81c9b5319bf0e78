//! Joining and leaving.

use super::{ClassicBingo, Event, MAX_PLAYERS, MAX_SEATS, Participation, deck};
use crate::{
    Coins, Game, PlayerId, Refusal,
    room::{Member, Step},
};

impl ClassicBingo {
    /// The first to join is the host, who may have chosen only to call.
    pub(super) fn next_seat_has_cards(&self) -> bool {
        self.settings.host_plays || !self.seats.is_empty()
    }

    pub(super) fn player_count(&self) -> usize {
        self.seats.iter().filter(|seat| seat.is_playing()).count()
    }
}

pub(super) fn admit(
    step: &mut Step<ClassicBingo>,
    member: &Member,
    stake: Coins,
) -> Result<(), Refusal> {
    if member.bot {
        return Err(Refusal::invalid("no_bots", "Bingo night has no bots."));
    }
    let game = step.game();
    let old_seat = game.seat_of(&member.id);
    if game.player_count() >= MAX_PLAYERS || (old_seat.is_none() && game.seats.len() >= MAX_SEATS) {
        return Err(
            Refusal::conflict("room_full", "This room is full.").with("game", ClassicBingo::KIND)
        );
    }
    let has_paid = old_seat.is_some_and(|at| game.seats[at].is_paid_up());
    let price = if has_paid { 0 } else { game.usual_stake() };
    if price > 0 && game.is_open_prize_won() && game.open_prize() + 1 == game.settings.prizes.len()
    {
        let message = "The last prize has been won. Join the next game.";
        return Err(Refusal::conflict("prizes_gone", message));
    }
    if stake != price && stake != game.usual_stake() {
        return Err(Refusal::invalid("wrong_price", format!("A ticket here costs {price}."))
            .with("price", price));
    }
    let (player, name) = (member.id.clone(), member.name.clone());
    step.emit(match old_seat {
        Some(seat) => Event::Moved { seat, to: Participation::Playing },
        None => {
            let cards = if game.next_seat_has_cards() { game.settings.cards_each } else { 0 };
            Event::Seated { player, name, cards }
        }
    });
    // Someone who comes back has their old cards, and does not pay for them twice.
    step.pay(&member.id, stake - price, "refund");
    Ok(())
}

pub(super) fn dismiss(step: &mut Step<ClassicBingo>, player: &PlayerId, by_host: bool) {
    let game = step.game();
    let Some(seat) = game.seat_of(player) else { return };
    let has_won = game.claims.iter().any(|it| deck::seat_of_card(it.card.serial) == Some(seat));
    // A host must gain nothing by removing someone, so they keep either their prize or their money.
    if game.seats[seat].has_ticket() && (!game.has_called() || (by_host && !has_won)) {
        step.pay(player, game.settings.price, "refund");
        step.emit(Event::Moved { seat, to: Participation::Refunded });
    } else {
        step.emit(Event::Moved { seat, to: Participation::Left });
    }
}
