//! Checks a record with nothing but the record. It may come from anywhere, so nothing is assumed.

use super::{
    Ball, Bingo, Claim, Ending, GridSource, MAX_PLAYERS, Record, SeatRecord, Standing, draw,
};
use crate::{Coins, Game, MAX_COINS, format_coins};

type Finding = Result<String, String>;

pub fn verify(record: &Record) -> Result<Vec<String>, String> {
    ensure(record.game == Bingo::KIND, "This is not a bingo record.")?;
    ensure(record.version == Record::VERSION, "This record needs a newer release of Parlour.")?;
    ensure(record.seats.len() <= MAX_PLAYERS, "The game has more than ten seats.")?;
    [commitment, calls, grids, claims, payout].iter().map(|check| check(record)).collect()
}

fn ensure(holds: bool, fault: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault.to_owned()) }
}

fn ensure_of(seat: &SeatRecord, holds: bool, fault: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(format!("{}: {fault}", seat.name)) }
}

fn commitment(record: &Record) -> Finding {
    ensure(record.seed.commitment() == record.commitment, "The seed is not the committed one.")?;
    Ok("The seed matches the commitment.".to_owned())
}

fn calls(record: &Record) -> Finding {
    for seat in &record.seats {
        ensure_of(seat, !seat.bot || seat.entropy.is_none(), "a bot may not add entropy.")?;
    }
    let entropy: Vec<_> = record.seats.iter().filter_map(|seat| seat.entropy).collect();
    let follows = draw::balls(&record.seed, &entropy).starts_with(&record.calls);
    ensure(follows, "The calls do not follow from the seed and the players' entropy.")?;
    let added = if entropy.is_empty() { "; no player added" } else { " and the players'" };
    Ok(format!("Every call follows from the seed{added} entropy."))
}

fn grids(record: &Record) -> Finding {
    for (number, seat) in record.seats.iter().enumerate() {
        let (Some(grid), Some(source)) = (seat.grid, seat.grid_source) else {
            ensure_of(seat, record.calls.is_empty(), "the grid is missing.")?;
            continue;
        };
        ensure_of(seat, !seat.bot || source == GridSource::Dealt, "a bot's grid must be dealt.")?;
        if source != GridSource::Player {
            let picked = (source == GridSource::Shuffled).then(|| grid.selection());
            let follows = grid == draw::grid(&record.seed, number, picked);
            ensure_of(seat, follows, "the automatic grid does not follow from the seed.")?;
        }
    }
    Ok("Every automatic grid follows from the seed alone.".to_owned())
}

fn claims(record: &Record) -> Finding {
    for (order, claim) in record.claims.iter().enumerate() {
        let seat = record.seats.get(claim.seat).ok_or("A claim comes from no seat.")?;
        let called = record.calls.get(..claim.calls).ok_or("A claim follows the last call.")?;
        let may_follow = |earlier: &Claim| {
            earlier.seat != claim.seat && earlier.calls <= claim.calls && earlier.pattern.is_none()
        };
        ensure_of(seat, record.claims[..order].iter().all(may_follow), "claimed out of turn.")?;
        let verdict = seat.grid.map(|grid| grid.judge(called).ok());
        ensure_of(seat, verdict == Some(claim.pattern), "the claim was judged wrongly.")?;
        let stood = seat.standing == Standing::Playing && claim.calls == record.calls.len();
        ensure_of(seat, claim.pattern.is_none() || stood, "a valid claim did not end the game.")?;
    }
    for (number, seat) in record.seats.iter().enumerate() {
        let erred = record.claims.iter().any(|c| c.seat == number && c.pattern.is_none());
        let kicked = seat.standing == Standing::Kicked;
        ensure_of(seat, erred == kicked, "a kick and a false claim must go together.")?;
    }
    Ok("Every claim was judged rightly.".to_owned())
}

fn payout(record: &Record) -> Finding {
    let staked = |seat: &SeatRecord| seat.standing != Standing::Removed;
    let stakes = record.seats.iter().filter(|seat| staked(seat)).count() as Coins;
    let adds_up = record.stake <= MAX_COINS && record.pot == record.stake * stakes;
    ensure(adds_up, "The pot is not the sum of the stakes.")?;

    let winner = Claim::winning(&record.claims).map(|(seat, _)| seat);
    let someone_plays = record.seats.iter().any(|s| !s.bot && s.standing == Standing::Playing);
    let had_cause = match record.ending {
        Ending::Unclaimed => record.calls.len() == Ball::COUNT,
        Ending::Deserted => !someone_plays,
        Ending::Won | Ending::CalledOff => true,
    };
    let fits = had_cause && winner.is_some() == (record.ending == Ending::Won);
    ensure(fits, "The ending does not follow from the calls and claims.")?;

    for (number, seat) in record.seats.iter().enumerate() {
        let refund =
            if record.ending == Ending::CalledOff && staked(seat) { record.stake } else { 0 };
        let owed = if winner == Some(number) { record.pot } else { refund };
        ensure_of(seat, seat.paid == owed, "the payout is not what was owed.")?;
    }
    let pot = format_coins(record.pot);
    Ok(match record.winner() {
        Some((winner, pattern)) => format!("{} won the pot of {pot} with {pattern}.", winner.name),
        None if record.ending == Ending::CalledOff => "Every stake was returned.".to_owned(),
        None => format!("Nobody won, so the house kept the pot of {pot}."),
    })
}
