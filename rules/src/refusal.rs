use std::fmt;

use crate::RoomId;

/// Why the rules said no. A refusal never changes a room.
///
/// A page chooses its own words from `code` and `detail`. Where a code has several messages, the
/// detail tells them apart: it is a `reason`, or the `game` if only the game's wording differs.
/// Where a message holds a value, the detail carries it, and commas separate several values.
///
/// ```
/// use parlour_rules::poker::Stakes;
///
/// let refusal = Stakes::public(10)?.check_buy_in(50).unwrap_err();
/// assert_eq!(refusal.code, "invalid_buy_in");
/// assert_eq!(refusal.detail, Some(("stack_range", "200,2000".into())));
/// # Ok::<(), parlour_rules::Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub kind: RefusalKind,
    /// A stable `snake_case` name for programs.
    pub code: &'static str,
    /// A sentence in English.
    pub message: String,
    /// One more field for the error's body, such as whose turn it is.
    pub detail: Option<(&'static str, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RefusalKind {
    /// Wrong at any moment.
    Invalid,
    /// Not this player's to do.
    Forbidden,
    NotFound,
    /// Wrong at this moment, or already done.
    Conflict,
    /// The rules contradicted themselves, so the step is thrown away.
    Fault,
}

impl Refusal {
    pub fn new(kind: RefusalKind, code: &'static str, message: impl Into<String>) -> Self {
        Self { kind, code, message: message.into(), detail: None }
    }

    pub fn invalid(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(RefusalKind::Invalid, code, message)
    }

    pub fn forbidden(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(RefusalKind::Forbidden, code, message)
    }

    pub fn not_found(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(RefusalKind::NotFound, code, message)
    }

    pub fn conflict(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(RefusalKind::Conflict, code, message)
    }

    pub fn already_joined(room: RoomId) -> Self {
        Self::conflict("already_joined", format!("You are already in lobby {room}."))
            .with("lobby_id", room)
    }

    pub fn key_reused() -> Self {
        Self::conflict("key_reused", "That key belongs to a different request.")
    }

    /// A command's JSON could not be read.
    pub fn invalid_command(cause: impl fmt::Display) -> Self {
        Self::invalid("invalid_command", format!("That is not a valid move: {cause}."))
    }

    /// An event does not fit the state that it is applied to. `cause` is a sentence.
    pub fn bad_event(cause: impl fmt::Display) -> Self {
        let message = format!("An event does not fit the room's state. {cause}");
        Self::new(RefusalKind::Fault, "bad_event", message)
    }

    /// Sets the detail.
    pub fn with(mut self, field: &'static str, value: impl ToString) -> Self {
        self.detail = Some((field, value.to_string()));
        self
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Refusal {}
