//! Checks a record on its own. It may be forged, so no index or amount in it is trusted.

use super::{
    Ball, Bingo, Claim, Ending, Finding, Flaw, GridSource, MAX_PLAYERS, Participation, Record,
    SeatFlaw, SeatRecord, draw,
};
use crate::{Coins, Game, MAX_COINS};

impl Record {
    /// What [`Game::verify`] says, as values that a page can put in its own words.
    pub fn check(&self) -> Result<Vec<Finding>, Flaw> {
        ensure(self.game == Bingo::KIND, Flaw::WrongGame)?;
        ensure(self.version == Self::VERSION, Flaw::UnknownVersion)?;
        ensure(self.seats.len() <= MAX_PLAYERS, Flaw::TooManySeats)?;
        [commitment, calls, grids, claims, payout].iter().map(|check| check(self)).collect()
    }
}

fn ensure(holds: bool, flaw: Flaw) -> Result<(), Flaw> {
    if holds { Ok(()) } else { Err(flaw) }
}

fn ensure_of(seat: &SeatRecord, holds: bool, flaw: SeatFlaw) -> Result<(), Flaw> {
    ensure(holds, Flaw::Seat { name: seat.name.clone(), flaw })
}

fn commitment(record: &Record) -> Result<Finding, Flaw> {
    ensure(record.seed.commitment() == record.commitment, Flaw::WrongSeed)?;
    Ok(Finding::SeedMatchesCommitment)
}

fn calls(record: &Record) -> Result<Finding, Flaw> {
    for seat in &record.seats {
        ensure_of(seat, !seat.bot || seat.entropy.is_none(), SeatFlaw::BotAddedEntropy)?;
    }
    let entropy: Vec<_> = record.seats.iter().filter_map(|seat| seat.entropy).collect();
    let follows = draw::balls(&record.seed, &entropy).starts_with(&record.calls);
    ensure(follows, Flaw::WrongCalls)?;
    Ok(Finding::CallsFollowSeed { with_entropy: !entropy.is_empty() })
}

fn grids(record: &Record) -> Result<Finding, Flaw> {
    for (number, seat) in record.seats.iter().enumerate() {
        let (Some(grid), Some(source)) = (seat.grid, seat.grid_source) else {
            ensure_of(seat, record.calls.is_empty(), SeatFlaw::MissingGrid)?;
            continue;
        };
        ensure_of(seat, !seat.bot || source == GridSource::Dealt, SeatFlaw::BotChoseGrid)?;
        if source != GridSource::Player {
            let picked = (source == GridSource::Shuffled).then(|| grid.selection());
            let follows = grid == draw::grid(&record.seed, number, picked);
            ensure_of(seat, follows, SeatFlaw::WrongGrid)?;
        }
    }
    Ok(Finding::GridsFollowSeed)
}

fn claims(record: &Record) -> Result<Finding, Flaw> {
    for (order, claim) in record.claims.iter().enumerate() {
        let seat = record.seats.get(claim.seat).ok_or(Flaw::ClaimWithoutSeat)?;
        let called = record.calls.get(..claim.calls).ok_or(Flaw::ClaimAfterLastCall)?;
        let may_follow = |earlier: &Claim| {
            earlier.seat != claim.seat && earlier.calls <= claim.calls && earlier.pattern.is_none()
        };
        ensure_of(seat, record.claims[..order].iter().all(may_follow), SeatFlaw::ClaimOutOfTurn)?;
        let verdict = seat.grid.map(|grid| grid.judge(called).ok());
        ensure_of(seat, verdict == Some(claim.pattern), SeatFlaw::ClaimMisjudged)?;
        let stood = seat.standing == Participation::Playing && claim.calls == record.calls.len();
        ensure_of(seat, claim.pattern.is_none() || stood, SeatFlaw::ValidClaimIgnored)?;
    }
    for (number, seat) in record.seats.iter().enumerate() {
        let claimed_falsely = record.claims.iter().any(|c| c.seat == number && c.pattern.is_none());
        let kicked = seat.standing == Participation::Kicked;
        ensure_of(seat, claimed_falsely == kicked, SeatFlaw::KickMismatch)?;
    }
    Ok(Finding::ClaimsJudgedRightly)
}

fn payout(record: &Record) -> Result<Finding, Flaw> {
    let staked = |seat: &SeatRecord| seat.standing != Participation::Removed;
    let stakes = record.seats.iter().filter(|seat| staked(seat)).count() as Coins;
    let adds_up = record.stake <= MAX_COINS && record.pot == record.stake * stakes;
    ensure(adds_up, Flaw::WrongPot)?;

    let winner = Claim::winning(&record.claims).map(|(seat, _)| seat);
    let someone_plays = record.seats.iter().any(|s| !s.bot && s.standing == Participation::Playing);
    let had_cause = match record.ending {
        Ending::Unclaimed => record.calls.len() == Ball::COUNT,
        Ending::Deserted => !someone_plays,
        Ending::Won | Ending::CalledOff => true,
    };
    let fits = had_cause && winner.is_some() == (record.ending == Ending::Won);
    ensure(fits, Flaw::WrongEnding)?;

    for (number, seat) in record.seats.iter().enumerate() {
        let refund =
            if record.ending == Ending::CalledOff && staked(seat) { record.stake } else { 0 };
        let owed = if winner == Some(number) { record.pot } else { refund };
        ensure_of(seat, seat.paid == owed, SeatFlaw::WrongPayout)?;
    }
    let pot = record.pot;
    Ok(match record.winner() {
        Some((winner, pattern)) => Finding::PotWon { winner: winner.name.clone(), pot, pattern },
        None if record.ending == Ending::CalledOff => Finding::StakesReturned,
        None => Finding::HouseKeptPot { pot },
    })
}
