//! Finds a game's command that could never arrive, because the room would take it as its own.

use std::{fmt, iter};

use serde::de::{self, DeserializeOwned, Expected, Unexpected, value::MapDeserializer};

use super::client::reserved_types;
use crate::Game;

/// A game accepts a `type` of command that belongs to every room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CommandClash {
    /// The game's [`Game::KIND`].
    pub game: &'static str,
    pub command_type: &'static str,
}

impl fmt::Display for CommandClash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { game, command_type } = self;
        write!(f, "{game} does not reject the type `{command_type}`, a command of every room")
    }
}

impl std::error::Error for CommandClash {}

/// Checks that none of a game's commands has the `type` of a room's command or of chat. An engine
/// runs it once, as it registers the game.
///
/// The command must reject each such `type` as an unknown variant, as an enum with
/// `#[serde(tag = "type")]` does, and a struct whose `type` field is an enum. A command that takes
/// any text as its `type`, or is an untagged enum, fails because nothing rules a clash out.
///
/// ```
/// use parlour_rules::{bingo::Bingo, poker::Poker, quiz::Quiz, wire::check_commands};
///
/// assert_eq!(check_commands::<Bingo>(), Ok(()));
/// assert_eq!(check_commands::<Poker>(), Ok(()));
/// assert_eq!(check_commands::<Quiz>(), Ok(()));
/// ```
pub fn check_commands<G: Game>() -> Result<(), CommandClash> {
    match first_clash::<G::Command>() {
        Some(command_type) => Err(CommandClash { game: G::KIND, command_type }),
        None => Ok(()),
    }
}

/// Serde cannot list a type's variants, so this reads `{"type": ...}` and sees how that fails.
pub(super) fn first_clash<C: DeserializeOwned>() -> Option<&'static str> {
    reserved_types().find(|command_type| {
        let probe = MapDeserializer::new(iter::once(("type", *command_type)));
        !matches!(C::deserialize(probe), Err(ProbeError::TypeRejected))
    })
}

#[derive(Debug)]
enum ProbeError {
    TypeRejected,
    /// Such as a missing field, which means that the `type` itself was accepted.
    Other,
}

impl de::Error for ProbeError {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self::Other
    }

    fn unknown_variant(_: &str, _: &'static [&'static str]) -> Self {
        Self::TypeRejected
    }

    /// A game without moves has the command `()`, which rejects every object.
    fn invalid_type(found: Unexpected<'_>, _: &dyn Expected) -> Self {
        if found == Unexpected::Map { Self::TypeRejected } else { Self::Other }
    }
}

impl fmt::Display for ProbeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl std::error::Error for ProbeError {}
