//! Names for players and rooms. None can be built invalid, through serde either.

use std::{fmt, str::FromStr, sync::Arc};

use serde::{Deserialize, Deserializer, Serialize, de};
use unicode_normalization::char::is_combining_mark;
use uuid::Uuid;

use crate::{Refusal, fair::Digest, text};

/// Declares a cheaply cloned string that has passed `$check`, or `$load` if it came through serde.
macro_rules! checked_text {
    ($(#[$doc:meta])* $name:ident, $check:ident, $load:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Eq, PartialOrd, Ord, Hash, Serialize)]
        #[allow(clippy::derived_hash_with_manual_eq, reason = "it is equal when its text is")]
        #[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(value_type = String))]
        pub struct $name(Arc<str>);

        impl PartialEq for $name {
            /// Views search a room's lists for their viewer, and the first bytes rule out nearly
            /// everyone without a call.
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                let [start, other_start] = [self, other].map(|it| it.0.as_bytes().first_chunk::<8>());
                start == other_start && self.0 == other.0
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $load(&String::deserialize(deserializer)?).map(Self).map_err(de::Error::custom)
            }
        }

        impl $name {
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl FromStr for $name {
            type Err = Refusal;

            fn from_str(text: &str) -> Result<Self, Refusal> {
                $check(text).map(Self)
            }
        }

        impl TryFrom<String> for $name {
            type Error = Refusal;

            fn try_from(text: String) -> Result<Self, Refusal> {
                text.parse()
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&self.0)
            }
        }
    };
}

checked_text! {
    /// A token's subject: a UUID for guests and bots, or whatever an outside issuer chose.
    PlayerId, check_player_id, check_player_id
}

checked_text! {
    /// What other players see: 1 to 24 characters on one line.
    ///
    /// Parse what a player types. Serde and [`Name::stored`] are for names that the hall has
    /// accepted before, and leave them as they are.
    Name, check_new_name, check_name
}

checked_text! {
    /// Five characters that can be read out across a room. Parsing ignores case.
    RoomCode, check_code, check_code
}

fn check_player_id(text: &str) -> Result<Arc<str>, Refusal> {
    if (1..=128).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_graphic()) {
        return Ok(text.into());
    }
    Err(Refusal::invalid("invalid_player_id", "A player id is 1 to 128 visible ASCII characters."))
}

fn check_new_name(typed: &str) -> Result<Arc<str>, Refusal> {
    let name = check_name(&text::composed(typed))?;
    if text::is_blank(&name.replace(is_combining_mark, "")) {
        return Err(Refusal::invalid("invalid_name", "A name needs a character that can be seen.")
            .with("reason", "invisible"));
    }
    Ok(name)
}

/// Logs and accounts hold names that passed only this check, so it must never become stricter.
fn check_name(text: &str) -> Result<Arc<str>, Refusal> {
    let name = text.trim();
    let blank = |c: char| c.is_whitespace() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{feff}');
    if name.chars().all(blank) || name.chars().count() > Name::MAX_CHARS {
        return Err(Refusal::invalid("invalid_name", "A name has 1 to 24 characters.")
            .with("reason", "length"));
    }
    if name.chars().any(breaks_layout) {
        return Err(Refusal::invalid("invalid_name", "A name cannot hold control characters.")
            .with("reason", "control_character"));
    }
    Ok(name.into())
}

/// Line breaks and direction overrides let one player's text rearrange what surrounds it.
pub(crate) fn breaks_layout(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn check_code(text: &str) -> Result<Arc<str>, Refusal> {
    let code = text.trim().to_ascii_uppercase();
    let well_formed =
        code.len() == RoomCode::LENGTH && code.bytes().all(|byte| byte.is_ascii_alphanumeric());
    if !well_formed {
        let message = "A room code is five letters and digits, like K7PQ2.";
        return Err(Refusal::invalid("invalid_code", message));
    }
    let Some(stray) = code.bytes().find(|byte| !RoomCode::ALPHABET.contains(byte)) else {
        return Ok(code.into());
    };
    let stray = char::from(stray);
    let message =
        format!("Check the “{stray}” in {code}. Room codes never have A, E, I, L, O, U, 0 or 1.");
    Err(Refusal::invalid("invalid_code", message).with("stray", format!("{stray},{code}")))
}

impl From<Uuid> for PlayerId {
    fn from(id: Uuid) -> Self {
        Self(id.to_string().into())
    }
}

impl Name {
    pub const MAX_CHARS: usize = 24;

    /// Reads back a name that the hall accepted earlier, perhaps by an older release's rules.
    pub fn stored(text: &str) -> Result<Self, Refusal> {
        check_name(text).map(Self)
    }

    /// The form in which two names count as the same, because a reader could mistake one for the
    /// other. Pages should not call it, because it adds Unicode's tables to their download.
    ///
    /// ```
    /// # use parlour_rules::Name;
    /// let folded = |name: &str| name.parse::<Name>().unwrap().folded();
    /// assert_eq!(folded("Zoë"), folded("ZOE\u{308}\u{200b}"));
    /// assert_ne!(folded("Zoë"), folded("Zoe"));
    /// ```
    pub fn folded(&self) -> String {
        // Cyrillic and Greek letters that look like these Latin ones in one case or both.
        const FOREIGN: &str = "авекмнорстухіјѕαβεζηικμνορτυχ";
        const LATIN: &str = "abekmhopctyxijsabezhikmnoptyx";
        let latin = |c: char| {
            let twin = FOREIGN.chars().zip(LATIN.chars()).find(|(foreign, _)| *foreign == c);
            twin.map_or(c, |(_, latin)| latin)
        };
        text::fold(&self.0).chars().map(latin).collect()
    }

    pub(crate) fn of_bot(number: u32) -> Self {
        const NAMES: [&str; 12] = [
            "Sprocket", "Widget", "Cog", "Gizmo", "Rivet", "Bobbin", "Dynamo", "Ratchet", "Tinker",
            "Piston", "Toggle", "Spindle",
        ];
        Self(NAMES[number as usize % NAMES.len()].into())
    }
}

impl RoomCode {
    const LENGTH: usize = 5;
    /// Without vowels a code cannot spell a word. 0, 1 and L are left out as easy to misread.
    const ALPHABET: &[u8] = b"BCDFGHJKMNPQRSTVWXYZ23456789";

    pub fn from_number(mut number: u64) -> Self {
        let base = Self::ALPHABET.len() as u64;
        let mut next = || {
            let letter = Self::ALPHABET[(number % base) as usize];
            number /= base;
            char::from(letter)
        };
        Self((0..Self::LENGTH).map(|_| next()).collect::<String>().into())
    }
}

/// A UUID whose last two bytes are zero.
///
/// Those bytes number the room's parts (a hand, a question), so a part's id leads to its room
/// without an index.
///
/// ```
/// # use parlour_rules::RoomId;
/// let table = RoomId::from_bytes([7; 16]);
/// assert_eq!(RoomId::of_part(table.part(12)), (table, 12));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(value_type = String))]
#[serde(try_from = "String")]
pub struct RoomId(Uuid);

impl RoomId {
    pub fn from_bytes(random: [u8; 16]) -> Self {
        Self::of_part(uuid::Builder::from_random_bytes(random).into_uuid()).0
    }

    /// The id of this room's part `number`, counted from 1.
    pub fn part(self, number: u16) -> Uuid {
        Uuid::from_u128(self.0.as_u128() | u128::from(number))
    }

    /// The id of a room that this one runs. It is derived, so that opening it twice opens it once.
    pub fn child(self, number: u16) -> Self {
        let digest = Digest::of("room/child", &[self.as_bytes(), &number.to_be_bytes()]);
        Self::from_bytes(std::array::from_fn(|index| digest.0[index]))
    }

    pub fn of_part(id: Uuid) -> (Self, u16) {
        let bits = id.as_u128();
        (Self(Uuid::from_u128(bits & !0xffff)), bits as u16)
    }

    /// Like [`RoomId::of_part`], from text.
    pub fn parse_part(text: &str) -> Option<(Self, u16)> {
        Uuid::try_parse(text).ok().map(Self::of_part)
    }

    pub fn as_bytes(&self) -> &[u8; 16] {
        self.0.as_bytes()
    }
}

impl FromStr for RoomId {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        match Self::parse_part(text) {
            Some((room, 0)) => Ok(room),
            _ => Err(Refusal::not_found("room_not_found", "There is no room with that id.")),
        }
    }
}

impl TryFrom<String> for RoomId {
    type Error = Refusal;

    fn try_from(text: String) -> Result<Self, Refusal> {
        text.parse()
    }
}

impl fmt::Display for RoomId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests;
