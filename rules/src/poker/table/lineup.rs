//! Who is dealt in, and where the button and the blinds fall.
//!
//! The big blind moves on by one player each hand, so nobody skips it or pays it twice. The small
//! blind and the button go to the seats that it has just left, and are dead if those are empty.

use serde::{Deserialize, Serialize};

use super::{Poker, Seat};
use crate::{
    Coins,
    poker::{Entrant, Setup},
};

/// Who plays a hand. Every number in it is a seat number. A stored format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lineup {
    /// By position.
    pub seats: Vec<usize>,
    pub button: usize,
    pub small_blind: usize,
    pub big_blind: usize,
    /// Those who post a big blind out of position.
    pub posting: Vec<usize>,
    /// Those who sat out as the big blind went by.
    pub passed: Vec<usize>,
}

impl Poker {
    /// Clockwise steps from one seat to another: a whole lap if they are the same.
    fn steps(&self, from: usize, to: usize) -> usize {
        let count = self.settings.stakes.seats();
        (to + count - from - 1) % count + 1
    }

    fn is_between(&self, from: usize, seat: usize, to: usize) -> bool {
        self.steps(from, seat) < self.steps(from, to)
    }

    /// The free seat that the big blind reaches first, so leaving and coming back dodges nothing.
    pub(super) fn free_seat(&self) -> Option<usize> {
        let is_free = |number: &usize| self.seats.iter().all(|seat| seat.player.seat != *number);
        let free = (0..self.settings.stakes.seats()).filter(is_free);
        free.min_by_key(|seat| self.blinds.map_or(*seat, |(_, big)| self.steps(big, *seat)))
    }

    /// `None` with fewer than two willing players.
    pub(super) fn lineup(&self) -> Option<Lineup> {
        let willing: Vec<&Seat> = self.seats.iter().filter(|seat| seat.wants_cards()).collect();
        let number = |seat: &&Seat| seat.player.seat;
        // The first button goes to the first seat.
        let opening = (number(willing.first()?), number(willing.get(1)?));
        let heads_up_opening = (opening.1, opening.0);
        let (last_small, last_big) =
            self.blinds.unwrap_or(if willing.len() == 2 { heads_up_opening } else { opening });
        let big_blind = willing.iter().map(number).min_by_key(|to| self.steps(last_big, *to))?;

        // A newcomer between the last two blinds would play a round without paying one, so they
        // wait, unless that leaves fewer than three players.
        let is_inside_blinds =
            |seat: &Seat| self.is_between(last_small, seat.player.seat, last_big);
        let can_spare = willing.iter().filter(|seat| !is_inside_blinds(seat)).count() >= 3;
        let must_wait = |seat: &Seat| {
            seat.player.seat != big_blind
                && (seat.owes_blind || can_spare && is_inside_blinds(seat))
        };
        let mut dealt = willing.clone();
        dealt.retain(|seat| seat.posting || !must_wait(seat));
        let mut posting: Vec<usize> =
            dealt.iter().filter(|seat| must_wait(seat)).map(number).collect();
        if dealt.len() < 2 {
            dealt = willing;
        }

        let mut seats: Vec<usize> = dealt.iter().map(number).collect();
        let (small_blind, button);
        if seats.len() == 2 {
            // Heads-up, the button posts the small blind and acts first before the flop.
            seats.sort_by_key(|seat| *seat != big_blind);
            (small_blind, button) = (seats[1], seats[1]);
            posting.clear();
        } else {
            seats.sort_by_key(|seat| (*seat != last_big, self.steps(last_big, *seat)));
            let last = *seats.last()?;
            let is_dead = self.is_between(last, last_small, last_big);
            (small_blind, button) = (last_big, if is_dead { last_small } else { last });
        }
        let skipped = |seat: &usize| self.is_between(last_big, *seat, big_blind);
        let passed = self.seats.iter().map(|seat| seat.player.seat).filter(skipped).collect();
        Some(Lineup { seats, button, small_blind, big_blind, posting, passed })
    }

    pub(super) fn setup(&self, lineup: &Lineup) -> (Vec<Entrant>, Setup) {
        let stakes = &self.settings.stakes;
        let at = |number: &usize| self.seats.iter().find(|seat| seat.player.seat == *number);
        let dealt: Vec<&Seat> = lineup.seats.iter().filter_map(at).collect();
        let each = |amount: &dyn Fn(usize) -> Coins| -> Vec<Coins> {
            dealt.iter().map(|seat| amount(seat.player.seat)).collect()
        };
        // In a tournament the big blind antes for the table, with what is left after the blind.
        let ante = |seat: &&Seat| match self.directed {
            None => stakes.ante(),
            Some(_) if seat.player.seat != lineup.big_blind => 0,
            Some(_) => stakes.ante().min(seat.chips.saturating_sub(stakes.big_blind())),
        };
        let setup = Setup {
            stacks: dealt.iter().map(|seat| seat.chips).collect(),
            antes: dealt.iter().map(ante).collect(),
            blinds: each(&|seat| match seat {
                _ if lineup.posting.contains(&seat) => 0,
                _ if seat == lineup.big_blind => stakes.big_blind(),
                _ if seat == lineup.small_blind => stakes.small_blind(),
                _ => 0,
            }),
            posts: each(&|seat| Coins::from(lineup.posting.contains(&seat)) * stakes.big_blind()),
            min_bet: stakes.big_blind(),
            dead_antes: self.directed.is_some(),
        };
        (dealt.iter().map(|seat| seat.player.clone()).collect(), setup)
    }
}
