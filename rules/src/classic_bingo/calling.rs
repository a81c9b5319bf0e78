//! The caller's moves: the next ball, taking one back, and the finish.

use std::sync::Arc;

use super::{Balls, Calling, ClassicBingo, Ending, Event, PlayerResult, Record, Seat, pot::Payout};
use crate::{Refusal, fair::Seed, room::Step};

/// Every ball in the order it is called, as `docs/fairness.md` specifies. It must never change.
pub(super) fn draw(seed: &Seed, seats: &[Arc<Seat>], balls: Balls) -> Vec<u8> {
    let entropy: Vec<_> = seats.iter().filter_map(|seat| seat.entropy).collect();
    let mut order: Vec<u8> = balls.numbers().collect();
    seed.dice("classic_bingo/balls", &entropy).shuffle(&mut order);
    order
}

/// Closes a prize that has been won, and calls a ball if there is anything left to play for.
/// `typed` is the ball from a real cage.
pub(super) fn call(step: &mut Step<ClassicBingo>, typed: Option<u64>) -> Result<(), Refusal> {
    let game = step.game();
    if typed.is_some() && game.settings.calling != Calling::Cage {
        return Err(no_cage());
    }
    let is_won = game.is_open_prize_won();
    let is_empty = game.called.len() == usize::from(game.settings.balls.count());
    if is_won && game.open_prize() + 1 == game.settings.prizes.len() {
        finish(step, Ending::Won);
    } else if is_empty && !is_won {
        finish(step, Ending::Unclaimed);
    } else {
        let ball = (!is_empty).then(|| next_ball(game, typed)).transpose()?;
        let events =
            is_won.then_some(Event::PrizeClosed).into_iter().chain(ball.map(Event::Called));
        events.for_each(|event| step.emit(event));
    }
    Ok(())
}

fn next_ball(game: &ClassicBingo, typed: Option<u64>) -> Result<u8, Refusal> {
    let balls = game.settings.balls;
    if game.settings.calling != Calling::Cage {
        return Ok(draw(&game.seed, &game.seats, balls)[game.called.len()]);
    }
    let last = balls.count();
    let Some(ball) = (1..=last).find(|ball| Some(u64::from(*ball)) == typed) else {
        let message = format!("Give the ball from the cage: a number from 1 to {last}.");
        return Err(Refusal::invalid("invalid_ball", message).with("balls", last));
    };
    if game.called.contains(&ball) {
        let message = format!("{ball} has been called already.");
        return Err(Refusal::conflict("already_called", message).with("ball", ball));
    }
    Ok(ball)
}

pub(super) fn undo(step: &mut Step<ClassicBingo>) -> Result<(), Refusal> {
    if step.game().settings.calling != Calling::Cage {
        return Err(no_cage());
    }
    if step.game().called.is_empty() {
        return Err(no_ball_yet());
    }
    step.emit(Event::Undone);
    Ok(())
}

pub(super) fn no_ball_yet() -> Refusal {
    Refusal::conflict("not_started", "No ball has been called yet.").with("reason", "no_ball")
}

fn no_cage() -> Refusal {
    let message = "The hall draws this game's balls, so none can be typed in or taken back.";
    Refusal::conflict("no_cage", message)
}

/// Pays everyone, and ends the room.
pub(super) fn finish(step: &mut Step<ClassicBingo>, ending: Ending) {
    step.emit(Event::Finished(ending));
    let game = step.game();
    let payout = Payout::of(&game.settings, &game.seats, &game.claims, Some(ending));
    let record = Record::of(game, step.lobby().id, ending, &payout);
    let was_played = game.has_called() && ending != Ending::Voided;
    for (seat, part) in record.seats.iter().zip(payout.seats) {
        step.pay(&seat.player, part.won, "pot");
        step.pay(&seat.player, part.returned, "refund");
        if was_played && seat.has_ticket() {
            let result = PlayerResult { prizes: part.prizes, coins: part.won };
            step.report_result(
                &seat.player,
                seat.paid as i64 - record.settings.price as i64,
                result,
            );
        }
    }
    step.archive(0, record);
    step.end();
}
