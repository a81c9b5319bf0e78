//! What a card is called: its number, and a letter that shows up typing mistakes.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize, Serializer};

use crate::Refusal;

/// There are 23, a prime, so a wrong digit or two swapped neighbours always give another letter.
/// I, O and Q are left out, because they look like digits.
pub(super) const LETTERS: &[u8; 23] = b"ABCDEFGHJKLMNPRSTUVWXYZ";

/// A number of at least four digits and a check letter. Only its [`Deck`](super::Deck) can tell
/// whether the letter is the right one.
///
/// ```
/// # use parlour_rules::classic_bingo::Serial;
/// let serial: Serial = " 0042-k".parse()?;
/// assert_eq!((serial.number(), serial.to_string()), (42, "0042K".to_owned()));
/// # Ok::<(), parlour_rules::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct Serial {
    number: u16,
    letter: u8,
}

impl Serial {
    pub(super) fn new(number: u16, offset: u8) -> Self {
        let letter = LETTERS[(usize::from(number) + usize::from(offset)) % LETTERS.len()];
        Self { number, letter }
    }

    pub fn number(self) -> u16 {
        self.number
    }

    pub(super) fn mistyped() -> Refusal {
        let message = "That serial is mistyped, or belongs to another deck. One looks like 0042K.";
        Refusal::invalid("mistyped_serial", message)
    }
}

impl FromStr for Serial {
    type Err = Refusal;

    /// Case, spaces and hyphens do not count.
    fn from_str(typed: &str) -> Result<Self, Refusal> {
        let mut digits = typed.replace(|c: char| c.is_whitespace() || c == '-', "");
        let letter = digits.pop().and_then(|letter| u8::try_from(letter.to_ascii_uppercase()).ok());
        // The zeros in front must be typed, or a dropped digit could name another card.
        let number = digits.parse().ok().filter(|number: &u16| format!("{number:04}") == digits);
        match (number, letter) {
            (Some(number), Some(letter)) if LETTERS.contains(&letter) => {
                Ok(Self { number, letter })
            }
            _ => Err(Self::mistyped()),
        }
    }
}

impl TryFrom<String> for Serial {
    type Error = Refusal;

    fn try_from(typed: String) -> Result<Self, Refusal> {
        typed.parse()
    }
}

impl fmt::Display for Serial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}{}", self.number, char::from(self.letter))
    }
}

impl Serialize for Serial {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
