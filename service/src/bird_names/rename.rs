//! Renames the birds in a JSON text. A big room does this for every viewer, so it reads the text
//! once and builds no tree.
//!
//! A bird is an object with a `name` or `label`, and a `scientific_name` or (as an answer has) a
//! `species_id`. A field `language` says what language the names are in.

use std::{borrow::Cow, fmt};

use parlour_packs::{LATIN, Species};
use serde::{
    Deserialize, Deserializer,
    de::{DeserializeSeed, MapAccess, SeqAccess, Visitor},
};
use serde_json::value::RawValue;

use super::BirdNames;

/// A string in the text that must be replaced.
struct Edit<'a> {
    old: &'a str,
    /// `None` for a `language` field.
    bird: Option<&'a Species>,
    /// Set inside a question, whose options decide the language.
    language: Option<&'a str>,
}

/// Visits a JSON value, and lists the edits that it needs.
struct Scanner<'a> {
    names: &'a BirdNames,
    /// The best first.
    languages: [&'a str; 4],
    edits: Vec<Edit<'a>>,
}

/// What a value turned out to be, and in which of the scanner's languages its birds all have names.
enum Found {
    Bird([bool; 4]),
    List([bool; 4]),
    Other,
}

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "snake_case")]
enum Field {
    #[serde(alias = "label")]
    Name,
    ScientificName,
    SpeciesId,
    Language,
    Options,
    #[serde(other)]
    Other,
}

#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

/// It is `None` if there is nothing to rename. The fields keep their order.
pub(super) fn rename_birds(names: &BirdNames, json: &str) -> Option<String> {
    let languages = [&names.wanted, &names.stored, "en", LATIN];
    let mut scanner = Scanner { names, languages, edits: Vec::with_capacity(16) };
    (&mut scanner).deserialize(&mut serde_json::Deserializer::from_str(json)).ok()?;
    scanner.edits.first()?;
    scanner.edits.sort_unstable_by_key(|edit| edit.old.as_ptr());

    let (mut renamed, mut copied) = (Vec::with_capacity(json.len() * 5 / 4), 0);
    for Edit { old, bird, language } in scanner.edits {
        let start = old.as_ptr().addr() - json.as_ptr().addr();
        renamed.extend_from_slice(&json.as_bytes()[copied..start]);
        let language = language.unwrap_or(&names.wanted);
        serde_json::to_writer(&mut renamed, bird.map_or(language, |it| it.name(language))).ok()?;
        copied = start + old.len();
    }
    renamed.extend_from_slice(&json.as_bytes()[copied..]);
    String::from_utf8(renamed).ok()
}

fn text(value: Option<&RawValue>) -> Option<Cow<'_, str>> {
    Some(Text::deserialize(value?).ok()?.0)
}

impl Scanner<'_> {
    /// Puts a question, whose edits start at `first`, in a language that all its options have a name
    /// in. Birds with pictures tend to have more names than others, so one option in another language
    /// could give the answer away. If a bird has left the catalog, the stored names stay.
    fn use_shared_language(&mut self, first: usize, is_shared: [bool; 4]) {
        match is_shared.iter().position(|it| *it) {
            Some(best) => self.edits[first..].iter_mut().for_each(|edit| {
                edit.language.get_or_insert(self.languages[best]);
            }),
            None => self.edits.truncate(first),
        }
    }
}

impl<'a> DeserializeSeed<'a> for &mut Scanner<'a> {
    type Value = Found;

    fn deserialize<D: Deserializer<'a>>(self, value: D) -> Result<Found, D::Error> {
        value.deserialize_any(self)
    }
}

impl<'a> Visitor<'a> for &mut Scanner<'a> {
    type Value = Found;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any JSON")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut fields: A) -> Result<Found, A::Error> {
        let [mut name, mut scientific_name, mut species_id, mut language] = [None::<&RawValue>; 4];
        let (first, mut options) = (self.edits.len(), Found::Other);
        while let Some(field) = fields.next_key()? {
            match field {
                Field::Name => name = Some(fields.next_value()?),
                Field::ScientificName => scientific_name = Some(fields.next_value()?),
                Field::SpeciesId => species_id = Some(fields.next_value()?),
                Field::Language => language = Some(fields.next_value()?),
                Field::Options => options = fields.next_value_seed(&mut *self)?,
                Field::Other => _ = fields.next_value_seed(&mut *self)?,
            }
        }
        if let Found::List(is_shared) = options {
            self.use_shared_language(first, is_shared);
        }
        let BirdNames { catalog, stored, .. } = self.names;
        let bird = match text(scientific_name) {
            Some(scientific_name) => catalog.find(&scientific_name),
            None if species_id.is_some_and(|id| id.get() != "null") => {
                text(name).and_then(|name| catalog.find_by_name(stored, &name))
            }
            None => None,
        };
        let edit = |old: &'a RawValue, bird| Edit { old: old.get(), bird, language: None };
        self.edits.extend(bird.and(name).map(|name| edit(name, bird)));
        self.edits.extend(language.map(|language| edit(language, None)));
        let found = |bird: &Species| Found::Bird(self.languages.map(|it| bird.has_name_in(it)));
        Ok(bird.map_or(Found::Other, found))
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<Found, A::Error> {
        let mut is_shared = [true; 4];
        while let Some(item) = items.next_element_seed(&mut *self)? {
            is_shared = match item {
                Found::Bird(has_name) => std::array::from_fn(|at| is_shared[at] && has_name[at]),
                _ => [false; 4],
            };
        }
        Ok(Found::List(is_shared))
    }

    fn visit_str<E>(self, _: &str) -> Result<Found, E> {
        Ok(Found::Other)
    }

    fn visit_u64<E>(self, _: u64) -> Result<Found, E> {
        Ok(Found::Other)
    }

    fn visit_i64<E>(self, _: i64) -> Result<Found, E> {
        Ok(Found::Other)
    }

    fn visit_f64<E>(self, _: f64) -> Result<Found, E> {
        Ok(Found::Other)
    }

    fn visit_bool<E>(self, _: bool) -> Result<Found, E> {
        Ok(Found::Other)
    }

    fn visit_unit<E>(self) -> Result<Found, E> {
        Ok(Found::Other)
    }
}
