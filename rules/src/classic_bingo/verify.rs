//! Checks a record on its own. Anyone can write one, so its numbers are bounded before they are used.

use std::collections::BTreeSet;

use super::{
    ClassicBingo, DrawnBy, Ending, Finding, Flaw, Judge, MAX_SEATS, Record, calling, claims, deck,
};
use crate::Game;

impl Record {
    /// What [`Game::verify`] says, as values that a page can put in its own words.
    pub fn check(&self) -> Result<Vec<Finding>, Flaw> {
        let is_possible = self.game == ClassicBingo::KIND
            && self.version == Self::VERSION
            && self.settings.check().is_ok()
            && self.drawn_by == DrawnBy::of(&self.settings)
            && self.seats.len() <= MAX_SEATS
            && self.seats.iter().all(|seat| [0, self.settings.cards_each].contains(&seat.cards));
        if !is_possible {
            return Err(Flaw::Malformed);
        }
        if self.seed.commitment() != self.commitment {
            return Err(Flaw::WrongSeed);
        }
        let (calls, claims) = (self.check_calls()?, self.check_claims()?);
        let mut findings = vec![Finding::SeedMatchesCommitment, calls, claims];
        findings.extend(self.check_payout()?);
        Ok(findings)
    }

    fn check_calls(&self) -> Result<Finding, Flaw> {
        let order = calling::draw(&self.seed, &self.seats, self.settings.balls);
        let with_entropy = self.seats.iter().any(|seat| seat.entropy.is_some());
        let mut uncalled = BTreeSet::from_iter(&order);
        match self.drawn_by {
            DrawnBy::Hall if order.starts_with(&self.calls) => {
                Ok(Finding::CallsFollowSeed { with_entropy })
            }
            DrawnBy::Cage if self.calls.iter().all(|ball| uncalled.remove(ball)) => {
                Ok(Finding::DrawnFromCage)
            }
            _ => Err(Flaw::WrongCalls),
        }
    }

    fn check_claims(&self) -> Result<Finding, Flaw> {
        let (settings, balls) = (&self.settings, usize::from(self.settings.balls.count()));
        let (mut seen, mut last) = (BTreeSet::new(), None);
        for claim in &self.claims {
            let serial = claim.card.serial;
            if claims::find_card(serial, settings, self.seed, &self.seats) != Ok(claim.card) {
                return Err(Flaw::WrongCard(serial));
            }
            // All who share a prize claim on one ball, and the next prize opens with the next call.
            let is_in_turn = match last.replace((claim.prize, claim.calls)) {
                None => claim.prize == 0,
                Some((prize, calls)) if prize == claim.prize => calls == claim.calls,
                Some((prize, calls)) => {
                    prize + 1 == claim.prize && (calls < claim.calls || claim.calls == balls)
                }
            };
            let is_new = seen.insert((claim.prize, serial));
            let called = self.calls.get(..claim.calls);
            let called =
                called.filter(|_| is_in_turn && is_new && claim.prize < settings.prizes.len());
            let called = called.ok_or(Flaw::ClaimOutOfTurn(serial))?;
            let judge = Judge::new(settings.pattern(claim.prize), settings.balls, called);
            if !judge.verdict(&claim.card.rows).is_win() {
                return Err(Flaw::FalseWin(serial));
            }
        }
        let all_won = last == Some((settings.prizes.len() - 1, self.calls.len()));
        let ending_fits = match self.ending {
            Ending::Won => all_won,
            Ending::Unclaimed => !all_won && self.calls.len() == balls,
            Ending::Stopped | Ending::Voided => true,
        };
        let on_paper = self.claims.iter().filter(|it| deck::seat_of_card(it.card.serial).is_none());
        let finding = Finding::ClaimsHold { claims: self.claims.len(), on_paper: on_paper.count() };
        if ending_fits { Ok(finding) } else { Err(Flaw::WrongEnding) }
    }

    fn check_payout(&self) -> Result<Option<Finding>, Flaw> {
        let payout = self.payout();
        let mut seats = self.seats.iter().zip(&payout.seats);
        if payout.pot != self.pot || seats.any(|(seat, part)| seat.paid != part.won + part.returned)
        {
            return Err(Flaw::WrongPayout);
        }
        Ok((self.pot > 0).then_some(Finding::PotSplit { pot: self.pot }))
    }
}
