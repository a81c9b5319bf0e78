//! The names of sets and of their files.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::Refusal;

/// Whoever knows it can play the set, so it cannot be guessed.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(value_type = String))]
#[serde(try_from = "String")]
pub struct SetId(String);

/// A picture or a sound: hex digits, a dot and the format's extension.
///
/// It is the same in every game and so identifies an answer. Keep it out of views.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(value_type = String))]
#[serde(try_from = "String")]
pub struct FileId(String);

/// Only the built-in plates are SVG. No upload is given that extension.
const FORMATS: [(&str, &str); 11] = [
    ("jpg", "image/jpeg"),
    ("png", "image/png"),
    ("gif", "image/gif"),
    ("webp", "image/webp"),
    ("svg", "image/svg+xml"),
    ("mp3", "audio/mpeg"),
    ("wav", "audio/wav"),
    ("flac", "audio/flac"),
    ("ogg", "audio/ogg"),
    ("m4a", "audio/mp4"),
    ("weba", "audio/webm"),
];

fn is_hex(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
}

impl SetId {
    pub const DIGITS: usize = 20;

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn not_found() -> Refusal {
        Refusal::not_found("set_not_found", "That set has been deleted, or never existed.")
    }
}

impl FromStr for SetId {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let is_id = text.len() == Self::DIGITS && is_hex(text);
        is_id.then(|| Self(text.into())).ok_or_else(Self::not_found)
    }
}

impl FileId {
    /// An upload's name has this many digits, and that of a pack's file 64.
    pub const UPLOAD_DIGITS: usize = 32;

    pub fn new(name: &str, mime: &str) -> Result<Self, Refusal> {
        let format = FORMATS.iter().find(|format| format.1 == mime);
        format!("{name}.{}", format.map_or("", |format| format.0)).parse()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The digits, without the extension.
    pub fn name(&self) -> &str {
        self.0.split('.').next().unwrap_or_default()
    }

    pub fn mime(&self) -> &'static str {
        let extension = self.0.rsplit('.').next();
        FORMATS.iter().find(|format| Some(format.0) == extension).map_or("", |format| format.1)
    }

    pub fn is_sound(&self) -> bool {
        self.mime().starts_with("audio/")
    }

    pub fn is_upload(&self) -> bool {
        self.name().len() == Self::UPLOAD_DIGITS
    }

    pub fn not_found() -> Refusal {
        Refusal::not_found("upload_not_found", "You have uploaded no such file, or it has expired.")
    }
}

impl FromStr for FileId {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let (name, extension) = text.split_once('.').unwrap_or_default();
        let is_id = matches!(name.len(), Self::UPLOAD_DIGITS | 64)
            && is_hex(name)
            && FORMATS.iter().any(|format| format.0 == extension);
        is_id.then(|| Self(text.into())).ok_or_else(Self::not_found)
    }
}

macro_rules! as_text {
    ($($name:ident),+) => {$(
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
    )+};
}

as_text!(SetId, FileId);
