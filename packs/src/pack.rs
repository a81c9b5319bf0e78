//! What a pack's `pack.json` holds.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    str::FromStr,
};

use serde::{Deserialize, Serialize};

use crate::{
    Error, Media, MediaKind, WORLD,
    text::{counted, fold, words},
};

/// The version of the folder format. Every release must open every earlier one.
const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pack {
    format: u32,
    pub origin: Origin,
    /// When it was installed. Of two packs with one name, the later is the one in use.
    pub installed_ms: u64,
    /// A country that has all of these birds; they are common there unless some pack says otherwise.
    pub country: Option<String>,
    pub species: Vec<Species>,
}

impl Pack {
    pub(crate) fn new(origin: Origin, country: Option<String>, species: Vec<Species>) -> Self {
        Self { format: FORMAT, origin, installed_ms: 0, country, species }
    }

    pub(crate) fn from_json(json: &[u8]) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }
        let damaged = |cause| Error::Invalid(format!("its pack.json is damaged: {cause}"));
        let Versioned { format } = serde_json::from_slice(json).map_err(damaged)?;
        if format > FORMAT {
            return Err(Error::Invalid(format!("it has format {format}: upgrade Parlour")));
        }
        let pack: Self = serde_json::from_slice(json).map_err(damaged)?;
        if pack.media().any(Media::is_plate) {
            return Err(Error::Invalid("it holds an SVG file, which could run script".into()));
        }
        Ok(pack)
    }

    pub(crate) fn to_json(&self) -> Vec<u8> {
        serde_json::to_vec_pretty(self).expect("a pack has only text keys")
    }

    pub fn media(&self) -> impl Iterator<Item = &Media> {
        self.species.iter().flat_map(|species| &species.media)
    }

    pub fn built_in() -> &'static Self {
        &crate::builtin::PACK
    }

    /// The codes of the countries that it has birds for.
    pub fn countries(&self) -> BTreeSet<&str> {
        let codes = self.species.iter().flat_map(|species| species.status.keys());
        codes.chain(&self.country).map(String::as_str).collect()
    }

    /// Such as "37 species, 39 photos, 30 sounds, 1 video".
    pub fn summary(&self) -> String {
        let counts = MediaKind::ALL.map(|kind| {
            let is_plate = kind == MediaKind::Image && self.origin == Origin::BuiltIn;
            let count = self.media().filter(|media| media.kind() == kind).count();
            counted(count, if is_plate { "plate" } else { kind.noun() })
        });
        format!("{} species, {}", self.species.len(), counts.join(", "))
    }
}

/// Where a pack came from. Where packs disagree, a later variant wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    BuiltIn,
    Fetched,
    Imported,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Species {
    /// What identifies a species, within a pack and between packs.
    pub scientific_name: String,
    /// Empty where no pack gives it; likewise `family`.
    pub order: String,
    pub family: String,
    /// The place in taxonomic sequence, from 1. A catalog numbers its species afresh.
    pub sequence: u32,
    /// By lower-case ISO 639 code.
    pub names: BTreeMap<String, String>,
    /// By upper-case ISO 3166 code.
    pub status: BTreeMap<String, Status>,
    pub media: Vec<Media>,
}

impl Species {
    /// The name in `language`, else in English, else the scientific name.
    pub fn name(&self, language: &str) -> &str {
        let name = self.names.get(language).or_else(|| self.names.get("en"));
        name.filter(|_| language != crate::LATIN).unwrap_or(&self.scientific_name)
    }

    /// `None` where the bird does not occur. Every bird is common in [`WORLD`].
    pub fn status_in(&self, country: &str) -> Option<Status> {
        if country == WORLD { Some(Status::Common) } else { self.status.get(country).copied() }
    }

    pub fn media_of(&self, kind: MediaKind) -> impl Iterator<Item = &Media> {
        self.media.iter().filter(move |media| media.kind() == kind)
    }

    pub(crate) fn genus(&self) -> &str {
        self.scientific_name.split(' ').next().unwrap_or_default()
    }
}

/// From the likeliest to be seen to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Common,
    Rare,
    Escape,
}

impl Status {
    /// The status that a checklist's word stands for.
    pub(crate) fn named(word: &str) -> Option<Self> {
        const WORDS: [(Status, &str); 3] = [
            (
                Status::Common,
                "common abundant uncommon fairlycommon relativelycommon regular resident migrant \
                 native endemic introduced algemeen vrijalgemeen haufig commun comun",
            ),
            (
                Status::Rare,
                "rare veryrare scarce vagrant accidental rareaccidental zeldzaam zeerzeldzaam \
                 schaars dwaalgast selten sehrselten irrgast accidentel raro rara escaso",
            ),
            (
                Status::Escape,
                "escape escapee escaped exotic exoot ontsnapt gefangenschaftsfluchtling echappe exotico",
            ),
        ];
        let word = fold(word);
        let found = WORDS.iter().find(|(_, words)| words.split(' ').any(|known| known == word));
        found.map(|(status, _)| *status)
    }
}

/// A pack's name, which is also its folder's: lower-case letters, digits, `-` and `_`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PackName(String);

impl PackName {
    const MAX_LEN: usize = 64;
    /// What `pack list` calls the built-in pack.
    pub const BUILT_IN: &str = "built-in";

    /// Derives a valid name from any text, leaving room for a numeric suffix.
    pub(crate) fn after(text: &str) -> Self {
        let words = words(text).into_iter().filter(|word| word.is_ascii());
        let mut name = words.collect::<Vec<_>>().join("-");
        name.truncate(Self::MAX_LEN - 8);
        name.parse().unwrap_or_else(|_| Self("birds".into()))
    }

    pub(crate) fn numbered(&self, number: u16) -> Self {
        Self(format!("{self}-{number}"))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for PackName {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text == Self::BUILT_IN {
            return Err(Error::Invalid("the built-in pack cannot be replaced or removed".into()));
        }
        let allowed = |b: u8| matches!(b, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_');
        if (1..=Self::MAX_LEN).contains(&text.len()) && text.bytes().all(allowed) {
            return Ok(Self(text.to_owned()));
        }
        Err(Error::Invalid(format!(
            "{text:?} is not a pack name: use up to {} lower-case letters, digits, - and _",
            Self::MAX_LEN
        )))
    }
}

impl fmt::Display for PackName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}
