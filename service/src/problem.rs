use std::fmt;

use parlour_rules::{Refusal, RefusalKind};
use serde::{Deserialize, Serialize};
use server_fn::{
    codec::JsonEncoding,
    error::{FromServerFnError, ServerFnErrorErr},
};

/// A failure as a client sees it, from a server function, a REST route or a socket.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    /// The HTTP status, or 0 if the hall was never reached.
    pub status: u16,
    /// A stable `snake_case` code.
    pub error: String,
    pub message: String,
    /// One more field for the body, such as the lobby that the player is already in.
    pub detail: Option<(String, String)>,
    pub retry_after_s: Option<u64>,
}

impl Problem {
    pub fn new(status: u16, error: &str, message: impl Into<String>) -> Self {
        let (error, message) = (error.into(), message.into());
        Self { status, error, message, detail: None, retry_after_s: None }
    }

    pub fn unreachable() -> Self {
        Self::new(0, "unreachable", "The hall cannot be reached. Check your connection.")
    }

    /// Whether the outcome is unknown, so that the request is worth sending again with the same
    /// idempotency key.
    pub fn is_transient(&self) -> bool {
        matches!(self.status, 0 | 502..=504)
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        let status = match refusal.kind {
            RefusalKind::Invalid => 400,
            RefusalKind::Forbidden => 403,
            RefusalKind::NotFound => 404,
            RefusalKind::Conflict => 409,
            RefusalKind::Fault => 500,
        };
        let detail = refusal.detail.map(|(field, value)| (field.into(), value));
        Self { detail, ..Self::new(status, refusal.code, refusal.message) }
    }
}

impl FromServerFnError for Problem {
    type Encoder = JsonEncoding;

    fn from_server_fn_error(error: ServerFnErrorErr) -> Self {
        match error {
            ServerFnErrorErr::Args(cause) | ServerFnErrorErr::MissingArg(cause) => {
                Self::new(400, "invalid_request", cause)
            }
            // Only on the server does this mean a bad request. In a browser it means that the
            // response was unreadable.
            #[cfg(feature = "server")]
            ServerFnErrorErr::Deserialization(cause) => Self::new(400, "invalid_request", cause),
            _ => Self::unreachable(),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Problem {}
