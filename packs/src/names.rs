//! The birds' names in one language.

use std::{
    collections::HashMap,
    sync::{Mutex, PoisonError},
};

use crate::{Catalog, Species, text::fold};

/// The "language" whose names are the scientific ones.
pub const LATIN: &str = "la";

/// For each language that has been searched, the birds' places by their folded names.
#[derive(Debug, Default)]
pub(crate) struct NameIndex(Mutex<HashMap<String, HashMap<String, usize>>>);

impl Species {
    pub fn has_name_in(&self, language: &str) -> bool {
        language == LATIN || self.names.contains_key(language)
    }
}

impl Catalog {
    /// The bird that [`Species::name`] calls so. Case, accents and spacing do not count.
    pub fn find_by_name(&self, language: &str, name: &str) -> Option<&Species> {
        let mut languages = self.name_index.0.lock().unwrap_or_else(PoisonError::into_inner);
        let index = || self.species().iter().map(|it| fold(it.name(language))).zip(0..).collect();
        let place = languages.entry(language.into()).or_insert_with(index).get(&fold(name))?;
        self.species().get(*place)
    }
}
