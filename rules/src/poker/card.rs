use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize, Serializer};

use crate::Refusal;

/// Every card's two letters, in the order of an unshuffled deck.
const CODES: &str = "2c2d2h2s3c3d3h3s4c4d4h4s5c5d5h5s6c6d6h6s7c7d7h7s8c8d8h8s9c9d9h9s\
                     TcTdThTsJcJdJhJsQcQdQhQsKcKdKhKsAcAdAhAs";

const FACES: [&str; 13] = [
    "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen",
    "king", "ace",
];

/// One of the 52 cards, written as rank then suit.
///
/// ```
/// # use parlour_rules::poker::Card;
/// let card: Card = "Td".parse().unwrap();
/// assert_eq!(card.name(), "ten of diamonds");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(value_type = String))]
#[serde(try_from = "String")]
pub struct Card(u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suit {
    Clubs,
    Diamonds,
    Hearts,
    Spades,
}

impl Suit {
    pub fn name(self) -> &'static str {
        ["clubs", "diamonds", "hearts", "spades"][self as usize]
    }
}

impl Card {
    /// An unshuffled deck: 2c, 2d, 2h, 2s, 3c, and so on up to As.
    pub fn deck() -> [Self; 52] {
        std::array::from_fn(|index| Self(index as u8))
    }

    /// 0 for a two, up to 12 for an ace.
    pub fn face(self) -> u8 {
        self.0 / 4
    }

    pub fn suit(self) -> Suit {
        [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades][usize::from(self.0 % 4)]
    }

    pub fn code(self) -> &'static str {
        &CODES[usize::from(self.0) * 2..][..2]
    }

    pub fn name(self) -> String {
        format!("{} of {}", face_name(self.face()), self.suit().name())
    }
}

pub(super) fn face_name(face: u8) -> &'static str {
    FACES[usize::from(face)]
}

impl FromStr for Card {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let card = Self::deck().into_iter().find(|card| card.code() == text);
        card.ok_or_else(|| {
            Refusal::invalid("invalid_card", "A card is a rank and a suit, like As or 7d.")
        })
    }
}

impl TryFrom<String> for Card {
    type Error = Refusal;

    fn try_from(text: String) -> Result<Self, Refusal> {
        text.parse()
    }
}

impl Serialize for Card {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.code())
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code())
    }
}
