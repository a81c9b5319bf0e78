//! How a game moves from forming to arranging, calling and the finish.

use super::{
    Ball, Bingo, Ending, Event, GridSource, MAX_PLAYERS, MIN_PLAYERS, Participation, PlayerResult,
    Record, Status, absence, bot, draw, moves, state::Seat,
};
use crate::{
    Game, Millis,
    room::{Lobby, Step},
};

/// When the running clock has work to do. Only matched lobbies start by the clock, and never with
/// one player.
pub fn clock_deadline(game: &Bingo, lobby: &Lobby) -> Option<Millis> {
    let running = match game.status {
        Status::Forming => lobby.is_matched() && game.seats.len() >= MIN_PLAYERS,
        Status::Arranging | Status::Active => true,
        Status::Finished => false,
    };
    running.then(|| game.clock_ends_ms())
}

/// The bot whose claim comes first, and when.
///
/// A pause gives a bot its full reaction time again, which can be longer than the gap between
/// balls. So after a pause its claim comes before the next ball, or pausing after every ball would
/// stop it from ever claiming.
pub fn next_bot_claim(game: &Bingo, lobby: &Lobby) -> Option<(Millis, usize)> {
    let claims = game.seats.iter().enumerate().filter(|_| game.status == Status::Active);
    let (at_ms, seat) =
        claims.filter_map(|(number, seat)| Some((seat.claim_at_ms?, number))).min()?;
    let paused_since_ball = game.clock_from_ms <= lobby.clocks_restarted_at_ms;
    Some((if paused_since_ball { at_ms.min(game.clock_ends_ms()) } else { at_ms }, seat))
}

/// Makes every change of phase whose condition holds.
pub fn advance(step: &mut Step<Bingo>) {
    if step.game().status == Status::Forming {
        let (seats, starting) = (step.game().seats.len(), has_formed(step));
        absence::free_seats(step, starting);
        if step.game().seats.len() < seats && step.lobby().humans().next().is_none() {
            finish(step, Ending::CalledOff);
        } else if has_formed(step) {
            step.emit(Event::ArrangingBegan);
        }
    }
    let game = step.game();
    let mut playing = game.seats.iter().filter(|seat| seat.is_playing());
    match game.status {
        Status::Arranging if playing.all(Seat::has_arranged) => begin_calling(step),
        Status::Active if playing.next().is_none() => finish(step, Ending::Deserted),
        _ => {}
    }
}

fn has_formed(step: &Step<Bingo>) -> bool {
    let (game, lobby) = (step.game(), step.lobby());
    let present = || game.seats.iter().filter(|seat| lobby.is_present(&seat.player));
    let all_ready = present().count() >= MIN_PLAYERS
        && present().all(|seat| seat.ready)
        && present().any(|seat| !seat.bot);
    all_ready
        // A party fills every seat at once, and its host says when to begin.
        || (game.seats.len() == MAX_PLAYERS && lobby.party().is_none())
        || clock_deadline(game, lobby).is_some_and(|at_ms| at_ms <= step.now_ms())
}

pub fn on_deadline(step: &mut Step<Bingo>) {
    let game = step.game();
    let bot_claim =
        next_bot_claim(game, step.lobby()).filter(|(at_ms, _)| *at_ms <= game.clock_ends_ms());
    match (game.status, bot_claim) {
        (Status::Arranging, _) => begin_calling(step),
        // A bot that is due is in the game and has a line, so its claim is never refused.
        (Status::Active, Some((_, seat))) => drop(moves::claim(step, seat)),
        (Status::Active, None) if game.called().len() < Ball::COUNT => call(step),
        (Status::Active, None) => finish(step, Ending::Unclaimed),
        (Status::Forming | Status::Finished, _) => advance(step),
    }
}

fn begin_calling(step: &mut Step<Bingo>) {
    for seat in 0..step.game().seats.len() {
        let Seat { numbers, grid: None, .. } = step.game().seats[seat] else { continue };
        let source = if numbers.is_some() { GridSource::Shuffled } else { GridSource::Dealt };
        let grid = draw::grid(&step.game().seed, seat, numbers);
        step.emit(Event::Arranged { seat, grid, source });
    }
    step.emit(Event::CallingBegan);
}

fn call(step: &mut Step<Bingo>) {
    step.emit(Event::Called);
    for number in 0..step.game().seats.len() {
        let (game, seat) = (step.game(), &step.game().seats[number]);
        if !seat.bot || !seat.is_playing() || seat.claim_at_ms.is_some() {
            continue;
        }
        let view = game.view(step.lobby(), Some(&seat.player));
        let mut dice = game.seed.dice(&format!("bingo/bot/{number}/{}", view.calls), &[]);
        if let Some(mark) = bot::react(&view, &seat.player, &seat.marks, &mut dice) {
            let bot::Mark { ball, claim_in_ms } = mark;
            step.emit(Event::BotMarked { seat: number, ball, claim_in_ms });
        }
    }
}

/// Counts people as having left if they pause a game against bots and never return. A refund would
/// let a host take back the stake on any card that is losing.
pub fn forfeit_to_bots(step: &mut Step<Bingo>) {
    let game = step.game();
    let against_bots = game.seats.iter().any(|seat| seat.bot && seat.is_playing());
    if game.called().is_empty() || !against_bots || step.lobby().paused_at_ms.is_none() {
        return;
    }
    for seat in 0..game.seats.len() {
        if let Seat { bot: false, standing: Participation::Playing, .. } = step.game().seats[seat] {
            step.emit(Event::Dropped { seat, standing: Participation::Left });
        }
    }
}

/// Ends the room. The payouts are read from the record, so that the two cannot differ.
pub fn finish(step: &mut Step<Bingo>, ending: Ending) {
    step.emit(Event::Finished(ending));
    let record = Record::of(step.game(), step.lobby(), ending);
    for seat in &record.seats {
        if ending == Ending::CalledOff {
            step.pay(&seat.player, seat.paid, "refund");
            continue;
        }
        step.pay(&seat.player, seat.paid, "pot");
        if let Some(result) = PlayerResult::of(&record, seat) {
            step.report_result(&seat.player, seat.paid as i64 - record.stake as i64, result);
        }
    }
    step.archive(0, record);
    step.end();
}
