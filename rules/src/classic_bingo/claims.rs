//! A player's claim, and the host's check of a card by its serial.

use std::sync::Arc;

use super::{Card, Claim, ClassicBingo, Deck, Event, Reply, Seat, Serial, Settings, deck};
use crate::{Refusal, fair::Seed, room::Step};

/// The card that a serial names in a game, whether on paper or on a phone.
pub(super) fn find_card(
    serial: Serial,
    settings: &Settings,
    seed: Seed,
    seats: &[Arc<Seat>],
) -> Result<Card, Refusal> {
    let number = serial.number();
    let (deck, is_in_play) = match deck::seat_of_card(serial) {
        None => (settings.paper_deck(), settings.paper.contains(number)),
        Some(at) => {
            let holds = |seat: &Arc<Seat>| {
                seat.has_ticket() && deck::numbers_of_seat(at, seat.cards).contains(&number)
            };
            (Deck::with_key(seed, settings.balls), seats.get(at).is_some_and(holds))
        }
    };
    if deck.serial(number) != serial {
        return Err(Serial::mistyped());
    }
    deck.cards(number..=number).pop().filter(|_| is_in_play).ok_or_else(|| not_in_play(serial))
}

fn not_in_play(serial: Serial) -> Refusal {
    Refusal::not_found("not_in_play", format!("Card {serial} is not in play in this game."))
        .with("serial", serial)
}

/// Claims with one of a seat's cards, or else with all of them.
pub(super) fn claim(
    step: &mut Step<ClassicBingo>,
    seat: usize,
    serial: Option<Serial>,
) -> Result<Reply, Refusal> {
    let game = step.game();
    let mut cards = game.cards_of(seat).to_vec();
    cards.retain(|card| serial.is_none_or(|serial| serial == card.serial));
    if cards.is_empty() {
        return Err(Refusal::forbidden("not_your_card", "You hold no such card in this game."));
    }
    cards.retain(|card| !game.waiting.contains(&card.serial));
    if cards.is_empty() {
        return Err(Refusal::conflict("wait_for_call", "Wait for the next call to claim again."));
    }
    let reply = judge(step, cards);
    if let Reply::NotYet { cards, .. } = &reply {
        step.emit(Event::Missed(cards.iter().map(|card| card.serial).collect()));
    }
    Ok(reply)
}

pub(super) fn check(step: &mut Step<ClassicBingo>, serial: Serial) -> Result<Reply, Refusal> {
    let game = step.game();
    let card = find_card(serial, &game.settings, game.seed, &game.seats)?;
    if deck::seat_of_card(serial).is_some_and(|seat| !game.seats[seat].is_playing()) {
        return Err(not_in_play(serial));
    }
    let reply = judge(step, vec![card]);
    // The host needs a moment to give the verdict, whatever it is.
    delay_next_call(step);
    Ok(reply)
}

/// Gives the open prize to each card that has won it. A card that has it already keeps its one share.
fn judge(step: &mut Step<ClassicBingo>, cards: Vec<Card>) -> Reply {
    let game = step.game();
    let (judge, prize, calls) = (game.judge(), game.open_prize(), game.called.len());
    let pattern = game.settings.pattern(prize);
    let winners =
        Vec::from_iter(cards.iter().copied().filter(|it| judge.verdict(&it.rows).is_win()));
    if winners.is_empty() {
        return Reply::NotYet { prize: pattern, calls, cards };
    }
    for claim in winners.iter().map(|&card| Claim { prize, calls, card }) {
        if !step.game().claims.contains(&claim) {
            step.emit(Event::Won(claim));
            delay_next_call(step);
        }
    }
    Reply::Won { prize: pattern, calls, cards: winners }
}

fn delay_next_call(step: &mut Step<ClassicBingo>) {
    let (game, now_ms) = (step.game(), step.now_ms());
    if game.next_call_ms().is_some_and(|at_ms| at_ms < now_ms + game.settings.claim_wait_ms) {
        step.emit(Event::Delayed);
    }
}
