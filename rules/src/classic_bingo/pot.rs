//! Splits the pot between the prizes, and each prize between its cards, to the coin.

use std::sync::Arc;

use super::{Claim, Ending, Seat, Settings, deck};
use crate::Coins;

/// Where the pot goes if the game ends with these claims.
pub(super) struct Payout {
    pub pot: Coins,
    /// What each prize is worth.
    pub prizes: Vec<Coins>,
    /// What each claim wins.
    pub claims: Vec<Coins>,
    pub seats: Vec<SeatPart>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct SeatPart {
    /// How many prizes the seat won or shared.
    pub prizes: usize,
    pub won: Coins,
    /// The seat's part of what nobody won.
    pub returned: Coins,
}

/// Equal parts, of which the first few have the odd coins.
fn split(amount: Coins, parts: usize) -> impl Iterator<Item = Coins> {
    let parts = parts as Coins;
    (0..parts).map(move |at| amount / parts + Coins::from(at < amount % parts))
}

impl Payout {
    pub fn of(
        settings: &Settings,
        seats: &[Arc<Seat>],
        claims: &[Claim],
        ending: Option<Ending>,
    ) -> Self {
        let holders: Vec<_> = (0..seats.len()).filter(|at| seats[*at].has_ticket()).collect();
        let pot = settings.price * holders.len() as Coins;
        let mut payout = Self {
            pot,
            prizes: Vec::new(),
            claims: vec![0; claims.len()],
            seats: vec![SeatPart::default(); seats.len()],
        };
        let standing = if ending == Some(Ending::Voided) { &[] } else { claims };
        let mut left = pot;
        for (number, prize) in settings.prizes.iter().enumerate() {
            let shares: u64 = settings.prizes[number..].iter().map(|prize| prize.share).sum();
            let worth = (left * prize.share).checked_div(shares).unwrap_or(0);
            payout.prizes.push(worth);
            let is_claimed = standing.iter().any(|claim| claim.prize == number);
            left -= if is_claimed { payout.award(number, claims) } else { worth };
        }
        let unwon = pot - payout.claims.iter().sum::<Coins>();
        for (seat, coins) in holders.iter().zip(split(unwon, holders.len())) {
            payout.seats[*seat].returned = coins;
        }
        payout
    }

    /// Shares one prize out, and returns how much of it was paid. A paper card has no wallet, so its
    /// part stays in the pot for the later prizes.
    fn award(&mut self, prize: usize, claims: &[Claim]) -> Coins {
        let winners: Vec<_> = (0..claims.len()).filter(|at| claims[*at].prize == prize).collect();
        let (mut paid, mut counted) = (0, vec![false; self.seats.len()]);
        for (claim, coins) in winners.iter().zip(split(self.prizes[prize], winners.len())) {
            let seat = deck::seat_of_card(claims[*claim].card.serial);
            let Some(seat) = seat.filter(|seat| *seat < self.seats.len()) else { continue };
            self.claims[*claim] = coins;
            self.seats[seat].won += coins;
            self.seats[seat].prizes += usize::from(!std::mem::replace(&mut counted[seat], true));
            paid += coins;
        }
        paid
    }
}
