//! Photos, sounds and videos.

pub(crate) mod clean;

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{Error, text::tidy};

/// One picture, recording or clip of a species. Every field but `format` can give the bird away.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Media {
    pub key: MediaKey,
    pub format: Format,
    /// Who made it, as plain text; may be empty.
    pub credit: String,
    /// Such as `CC-BY-4.0`, as plain text; may be empty.
    pub licence: String,
    /// Where it came from: an `http(s)` address or plain text; may be empty.
    pub source: String,
}

impl Media {
    /// Truncates the texts, because they come from outside and are copied into a game's log.
    pub(crate) fn new(
        key: MediaKey,
        format: Format,
        credit: &str,
        licence: &str,
        source: &str,
    ) -> Self {
        let cut = |text, max_chars| tidy(text).chars().take(max_chars).collect();
        Self {
            key,
            format,
            credit: cut(credit, 300),
            licence: cut(licence, 100),
            source: cut(source, 1000),
        }
    }

    pub fn kind(&self) -> MediaKind {
        self.format.kind()
    }

    pub fn mime(&self) -> &'static str {
        self.format.mime()
    }

    /// Whether this is one of the built-in illustrations.
    pub fn is_plate(&self) -> bool {
        self.format == Format::Svg
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum MediaKind {
    Image,
    Sound,
    Video,
}

impl MediaKind {
    pub(crate) const ALL: [Self; 3] = [Self::Image, Self::Sound, Self::Video];

    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Image => "photo",
            Self::Sound => "sound",
            Self::Video => "video",
        }
    }
}

/// A file type that browsers play. Only the built-in plates may be SVG, which can hold script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Svg,
    Jpeg,
    Png,
    Gif,
    Webp,
    Mp3,
    Wav,
    Flac,
    Ogg,
    M4a,
    WebmAudio,
    Mp4,
    Webm,
}

impl Format {
    pub fn kind(self) -> MediaKind {
        use Format::*;
        match self {
            Svg | Jpeg | Png | Gif | Webp => MediaKind::Image,
            Mp3 | Wav | Flac | Ogg | M4a | WebmAudio => MediaKind::Sound,
            Mp4 | Webm => MediaKind::Video,
        }
    }

    pub fn mime(self) -> &'static str {
        match self {
            Self::Svg => "image/svg+xml",
            Self::Jpeg => "image/jpeg",
            Self::Png => "image/png",
            Self::Gif => "image/gif",
            Self::Webp => "image/webp",
            Self::Mp3 => "audio/mpeg",
            Self::Wav => "audio/wav",
            Self::Flac => "audio/flac",
            Self::Ogg => "audio/ogg",
            Self::M4a => "audio/mp4",
            Self::WebmAudio => "audio/webm",
            Self::Mp4 => "video/mp4",
            Self::Webm => "video/webm",
        }
    }
}

/// The SHA-256 of a media file, in lower-case hex.
///
/// Keep it from players until they have answered: it is the same in every game, so it would
/// identify the bird.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct MediaKey(String);

impl MediaKey {
    pub fn of(bytes: &[u8]) -> Self {
        Self(hex::encode(Sha256::digest(bytes)))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for MediaKey {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        if text.len() == 64 && text.bytes().all(|b| matches!(b, b'0'..=b'9' | b'a'..=b'f')) {
            return Ok(Self(text));
        }
        Err(Error::Invalid(format!("{text:?} is not a media key")))
    }
}

impl FromStr for MediaKey {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.to_owned().try_into()
    }
}

impl fmt::Display for MediaKey {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}
