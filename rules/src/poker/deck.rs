//! The shuffle and its commitments, as `docs/fairness.md` specifies them. Old proofs are checked
//! with this code, so it must never change.

use super::Card;
use crate::fair::{Digest, Entropy, Seed};

pub fn shuffled(seed: &Seed, entropy: &[Entropy]) -> [Card; 52] {
    let mut deck = Card::deck();
    seed.dice("poker/deck", entropy).shuffle(&mut deck);
    deck
}

/// Opening one place's salt tells nothing about the seed or any other place.
pub fn salt(seed: &Seed, place: usize) -> Digest {
    Digest::of("poker/salt", &[&seed.0, &[place as u8]])
}

/// A salted hash of one card. It fixes the card before the deal without showing it.
pub fn seal(salt: &Digest, card: Card) -> Digest {
    Digest::of("poker/card", &[&salt.0, card.code().as_bytes()])
}

pub fn seals(seed: &Seed, deck: &[Card; 52]) -> Vec<Digest> {
    deck.iter().enumerate().map(|(place, card)| seal(&salt(seed, place), *card)).collect()
}

/// The one hash that stands for all the seals, published with the deal.
pub fn commitment(seals: &[Digest]) -> Digest {
    Digest::of("poker/deck", &seals.iter().map(|seal| &seal.0[..]).collect::<Vec<_>>())
}

/// Each player takes two cards off the top, in order of position.
pub fn hole_places(position: usize) -> [usize; 2] {
    [2 * position, 2 * position + 1]
}

/// The board follows the last player's cards. Nothing is burnt.
pub fn board_place(players: usize, index: usize) -> usize {
    2 * players + index
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The values were computed from the description alone, in Python.
    #[test]
    fn the_documented_example_holds() {
        let seed = Seed([1; 32]);
        let deck = shuffled(&seed, &[Entropy([2; 32])]);
        assert_eq!(deck.map(Card::code)[..9].join(" "), "4d Td 3d 5h As Ad 6s 9s 6h");
        let expected = "8e84ba1ee28ca46dc98ba097617f7f0ac8e273858fbee3059d8c9171e29208a2";
        assert_eq!(String::from(commitment(&seals(&seed, &deck))), expected);
    }
}
