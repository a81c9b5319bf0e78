use parlour_rules::{Coins, Millis, Refusal, format_coins};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Every way an operation can fail. The text is fit to show to the caller, except for `Internal`.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("{message}")]
    Unauthorized { code: &'static str, message: &'static str },
    #[error("That takes {} coins, and you have {}.", format_coins(*needed), format_coins(*balance))]
    TooFewCoins { needed: Coins, balance: Coins },
    #[error("{message}")]
    Limited { code: &'static str, message: &'static str, retry_after_ms: Millis },
    /// Redis did not answer, so a write may or may not have happened. Retry with the same key.
    #[error("The hall is out of service for a moment. Try again.")]
    Unavailable,
    #[error("{0}")]
    Internal(String),
}

/// The error codes that the engine itself acts on.
#[derive(Clone, Copy)]
pub(crate) enum Code {
    AlreadyJoined,
    InvalidToken,
    NoVacancy,
    RoomNotFound,
    StakeWithdrawn,
}

impl Code {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::AlreadyJoined => "already_joined",
            Self::InvalidToken => "invalid_token",
            Self::NoVacancy => "no_vacancy",
            Self::RoomNotFound => "room_not_found",
            Self::StakeWithdrawn => "stake_withdrawn",
        }
    }
}

impl Error {
    pub(crate) fn is(&self, wanted: Code) -> bool {
        match self {
            Self::Unauthorized { code, .. } => *code == wanted.as_str(),
            _ => self.has_code(wanted.as_str()),
        }
    }

    pub fn no_such_player() -> Self {
        Refusal::not_found("no_such_player", "No player has that id or login name.").into()
    }

    pub(crate) fn room_not_found() -> Self {
        Refusal::not_found(Code::RoomNotFound.as_str(), "That room has closed, or never existed.")
            .into()
    }

    /// Whether this is the refusal with that code.
    pub fn has_code(&self, code: &str) -> bool {
        matches!(self, Self::Refused(refusal) if refusal.code == code)
    }
}

impl From<serde_json::Error> for Error {
    // Report only the position, because serde's own message may quote a secret from the data.
    fn from(error: serde_json::Error) -> Self {
        let (category, column) = (error.classify(), error.column());
        Self::Internal(format!("stored data is unreadable: {category:?} error at column {column}"))
    }
}

#[cfg(test)]
mod tests {
    use parlour_rules::RoomId;

    use super::*;

    #[test]
    fn the_rules_spell_already_joined_as_the_engine_does() {
        let error = Error::from(Refusal::already_joined(RoomId::from_bytes([0; 16])));
        assert!(error.is(Code::AlreadyJoined));
    }
}
