//! Who finishes where, and what each is paid.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::Options;
use crate::{Coins, Name, PlayerId};

/// One player, over all their entries.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contestant {
    pub player: PlayerId,
    pub name: Name,
    pub bot: bool,
    pub entries: u32,
    /// As of the last hand that their table reported.
    pub chips: Coins,
    /// The round in which they lost their last chip, and the stack that they began that hand with.
    /// The higher of two such pairs is the better finish.
    pub out: Option<(u32, Coins)>,
}

/// How a tournament ended. A stored format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = TournamentEnding))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// One player has all the chips.
    Won,
    /// It was abandoned, or ran to its limit of hands. Those who were out keep their prizes. The rest
    /// each get the lowest prize left, and share the remainder by their chips.
    Stopped,
    /// It never began, or the operator called it off. Every buy-in goes back.
    Refunded,
}

/// A stored format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = TournamentPlace))]
#[non_exhaustive]
pub struct Place {
    pub player: PlayerId,
    pub name: Name,
    pub bot: bool,
    /// Counted from 1. Players who share a place have the same, and the next is skipped.
    pub place: usize,
    pub prize: Coins,
    pub entries: u32,
}

fn usual_shares(players: usize) -> &'static [Coins] {
    match players {
        0..=4 => &[100],
        5..=7 => &[65, 35],
        8..=15 => &[50, 30, 20],
        16..=30 => &[40, 25, 16, 11, 8],
        31..=70 => &[30, 20, 14, 10, 8, 6, 5, 4, 3],
        _ => &[24, 16, 11, 8, 7, 6, 5, 4, 3, 2, 2, 2, 2, 2, 2, 2, 2],
    }
}

/// The prize for each paid place. They add up to the buy-ins.
pub fn prizes(options: &Options, field: &[Contestant]) -> Vec<Coins> {
    let pool = options.buy_in * field.iter().map(|it| Coins::from(it.entries)).sum::<Coins>();
    let shares =
        if options.shares.is_empty() { usual_shares(field.len()) } else { &options.shares };
    divide(pool, &shares[..shares.len().min(field.len())])
}

/// Splits an amount in proportion to the weights. Odd coins go one each to the first parts.
fn divide(amount: Coins, weights: &[Coins]) -> Vec<Coins> {
    let total = u128::from(weights.iter().sum::<Coins>().max(1));
    let part = |weight: &Coins| (u128::from(amount) * u128::from(*weight) / total) as Coins;
    let mut parts = Vec::from_iter(weights.iter().map(part));
    let odd = amount - parts.iter().sum::<Coins>();
    parts.iter_mut().take(odd as usize).for_each(|part| *part += 1);
    parts
}

/// Everyone's place if the tournament ended so now, best first. Those still in rank by their chips.
pub fn places(options: &Options, field: &[Contestant], ending: Ending) -> Vec<Place> {
    let rank = |it: &Contestant| Reverse((it.chips, it.out));
    let mut ranked = Vec::from_iter(field);
    ranked.sort_by_key(|it| rank(it));
    let mut prizes = prizes(options, field);
    prizes.resize(field.len(), 0);

    let stacks = Vec::from_iter(ranked.iter().map(|it| it.chips).filter(|chips| *chips > 0));
    let open = &mut prizes[..stacks.len()];
    let lowest = open.last().copied().unwrap_or(0);
    let parts = divide(open.iter().map(|prize| prize - lowest).sum(), &stacks);
    open.iter_mut().zip(parts).for_each(|(prize, part)| *prize = lowest + part);

    let mut places = Vec::with_capacity(field.len());
    for equals in ranked.chunk_by(|a, b| rank(a) == rank(b)) {
        let first = places.len();
        let shared = prizes[first..first + equals.len()].iter().sum();
        for (it, prize) in equals.iter().zip(divide(shared, &vec![1; equals.len()])) {
            let paid_in = options.buy_in * Coins::from(it.entries);
            places.push(Place {
                player: it.player.clone(),
                name: it.name.clone(),
                bot: it.bot,
                place: first + 1,
                prize: if ending == Ending::Refunded { paid_in } else { prize },
                entries: it.entries,
            });
        }
    }
    places
}
