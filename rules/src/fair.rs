//! Draws that players can check. The hall publishes the hash of a secret seed, players add their
//! own entropy, and the seed is revealed afterwards.
//!
//! `docs/fairness.md` specifies every byte. Old records are checked with this code, so it must
//! never change.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize, Serializer, ser::Error as _};
use sha2::{Digest as _, Sha256};

use crate::Refusal;

/// Declares 32 bytes that travel as lower-case hex.
macro_rules! bytes32 {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
        #[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(value_type = String))]
        #[serde(try_from = "String")]
        pub struct $name(pub [u8; 32]);

        impl FromStr for $name {
            type Err = Refusal;

            fn from_str(text: &str) -> Result<Self, Refusal> {
                parse_hex(text).map(Self)
            }
        }

        impl TryFrom<String> for $name {
            type Error = Refusal;

            fn try_from(text: String) -> Result<Self, Refusal> {
                text.parse()
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serialize_hex(&self.0, serializer)
            }
        }

        impl From<$name> for String {
            fn from(value: $name) -> String {
                hex::encode(value.0)
            }
        }
    };
}

bytes32! {
    /// The server's secret part of a draw.
    Seed
}

bytes32! {
    /// A player's part of a draw.
    Entropy
}

bytes32! {
    /// A SHA-256 hash, such as the commitment to a seed.
    Digest
}

/// Encodes on the stack, because every view that is sent holds a few such values.
fn serialize_hex<S: Serializer>(bytes: &[u8; 32], serializer: S) -> Result<S::Ok, S::Error> {
    let mut digits = [0; 64];
    hex::encode_to_slice(bytes, &mut digits).map_err(S::Error::custom)?;
    serializer.serialize_str(str::from_utf8(&digits).map_err(S::Error::custom)?)
}

fn parse_hex(text: &str) -> Result<[u8; 32], Refusal> {
    let mut bytes = [0; 32];
    match hex::decode_to_slice(text, &mut bytes) {
        Ok(()) => Ok(bytes),
        Err(_) => Err(Refusal::invalid("invalid_hex", "Expected 64 hexadecimal digits.")),
    }
}

// A seed must not reach a log line by way of `{:?}`.
impl fmt::Debug for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Seed(..)")
    }
}

impl fmt::Debug for Entropy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from(*self))
    }
}

impl fmt::Debug for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from(*self))
    }
}

impl Digest {
    /// `SHA-256("parlour/v1/" + domain + 0x00 + parts)`.
    pub fn of(domain: &str, parts: &[&[u8]]) -> Self {
        let mut hash = Sha256::new();
        for part in [b"parlour/v1/", domain.as_bytes(), &[0]].iter().chain(parts) {
            hash.update(part);
        }
        Self(hash.finalize().into())
    }
}

impl Seed {
    pub fn commitment(&self) -> Digest {
        Digest::of("commit", &[&self.0])
    }

    /// The numbers for one purpose, such as `"bingo/balls"`.
    ///
    /// The players' parts are sorted first, so the server gains nothing by reordering them.
    pub fn dice(&self, purpose: &str, entropy: &[Entropy]) -> Dice {
        let mut sorted: Vec<&[u8]> = Vec::with_capacity(entropy.len() + 1);
        for part in entropy {
            sorted.insert(sorted.partition_point(|other| *other < &part.0[..]), &part.0);
        }
        sorted.insert(0, &self.0);
        Dice { key: Digest::of(&format!("draw/{purpose}"), &sorted), rolls: 0 }
    }
}

/// An endless, reproducible supply of unbiased numbers.
pub struct Dice {
    key: Digest,
    rolls: u32,
}

impl Dice {
    fn word(&mut self) -> u32 {
        let hash = Sha256::new().chain_update(self.key.0).chain_update(self.rolls.to_be_bytes());
        self.rolls += 1;
        let bytes = hash.finalize();
        u32::from_be_bytes([bytes[0], bytes[1], bytes[2], bytes[3]])
    }

    /// A number in `0..bound`, each as likely as any other. `bound` must not be zero.
    pub fn below(&mut self, bound: u32) -> u32 {
        // Words past the last whole multiple of `bound` would favour small results.
        let limit = (1u64 << 32) / u64::from(bound) * u64::from(bound);
        loop {
            let word = self.word();
            if u64::from(word) < limit {
                return word % bound;
            }
        }
    }

    /// Fisher-Yates, from the last position down.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn order(seed: u8, purpose: &str, entropy: &[Entropy]) -> Vec<u8> {
        let mut items: Vec<u8> = (1..=50).collect();
        Seed([seed; 32]).dice(purpose, entropy).shuffle(&mut items);
        items
    }

    #[test]
    fn every_input_but_the_order_of_entropy_changes_the_draw() {
        let (a, b) = (Entropy([1; 32]), Entropy([2; 32]));
        let draw = order(0, "balls", &[a, b]);
        assert_eq!(draw, order(0, "balls", &[b, a]));
        assert_ne!(draw, order(1, "balls", &[a, b]));
        assert_ne!(draw, order(0, "cards", &[a, b]));
        assert_ne!(draw, order(0, "balls", &[a]));
    }

    #[test]
    fn all_orders_of_four_are_about_equally_likely() {
        let mut dice = Seed([9; 32]).dice("test", &[]);
        let mut counts = std::collections::BTreeMap::new();
        for _ in 0..24_000 {
            let mut items = [0, 1, 2, 3];
            dice.shuffle(&mut items);
            *counts.entry(items).or_insert(0.0) += 1.0;
        }
        let chi_squared: f64 = counts.values().map(|n: &f64| (n - 1000.0).powi(2) / 1000.0).sum();
        assert_eq!(counts.len(), 24);
        // The 99.9th percentile for 23 degrees of freedom.
        assert!(chi_squared < 49.7, "{chi_squared}");
    }
}
