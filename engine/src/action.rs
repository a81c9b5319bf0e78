use std::{fmt, str::FromStr};

use parlour_rules::Refusal;

/// An idempotency key. It names one request of one player, so that sending it again is harmless.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ActionId(String);

impl ActionId {
    /// A fresh id for a caller who sent none, and so cannot retry safely.
    pub fn random() -> Self {
        Self(crate::random::token())
    }

    /// The id for one step of a request that takes several.
    pub fn step(&self, name: impl fmt::Display) -> Self {
        Self(format!("{}/{name}", self.0))
    }
}

impl FromStr for ActionId {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        if (1..=128).contains(&text.len()) && text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            return Ok(Self(text.to_owned()));
        }
        let message = "An action id or idempotency key is 1 to 128 ASCII characters.";
        Err(Refusal::invalid("invalid_action_id", message))
    }
}

impl fmt::Display for ActionId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
