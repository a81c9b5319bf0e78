//! Recognises the birds that the hall has already, under the other names that a sheet gives them.

use std::collections::HashMap;

use crate::{
    Catalog, Species,
    taxon::{current_name, epithet_stem},
    text::{spelling, words},
};

#[derive(Default)]
pub(crate) struct Known<'a> {
    by_scientific_name: HashMap<&'a str, &'a Species>,
    by_epithet: HashMap<&'a str, Vec<&'a Species>>,
    by_common_name: HashMap<String, Vec<&'a Species>>,
}

impl<'a> Known<'a> {
    pub fn in_catalog(catalog: &'a Catalog) -> Self {
        let mut known = Self::default();
        for bird in catalog.species() {
            known.by_scientific_name.insert(&bird.scientific_name, bird);
            known.by_epithet.entry(epithet_stem(&bird.scientific_name)).or_default().push(bird);
            for name in bird.names.values() {
                let birds = known.by_common_name.entry(spelling(name)).or_default();
                birds.push(bird);
                birds.dedup_by_key(|bird| &bird.scientific_name);
            }
        }
        known
    }

    pub fn bird(&self, scientific_name: &str) -> Option<&'a Species> {
        self.by_scientific_name.get(scientific_name).copied()
    }

    /// The one bird that has this common name, in any language.
    pub fn called(&self, name: &str) -> Option<&'a Species> {
        match self.by_common_name.get(&spelling(name))?[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    /// The scientific name under which the hall knows a species. A known bird with the same epithet
    /// and common name is taken to be the same species, moved to another genus.
    pub fn name_for(&self, scientific_name: &str, common_names: &[&str]) -> String {
        let name = current_name(scientific_name);
        let is_same = |bird: &&&Species| {
            bird.names.values().any(|known| common_names.iter().any(|given| agree(known, given)))
        };
        let namesakes = self.by_epithet.get(epithet_stem(name)).into_iter().flatten();
        let moved = namesakes.filter(|_| self.bird(name).is_none()).find(is_same);
        moved.map_or(name, |bird| &bird.scientific_name).to_owned()
    }
}

/// Whether two common names match. One may lack its first word, because national lists call the
/// "Western Jackdaw" just "Jackdaw".
fn agree(a: &str, b: &str) -> bool {
    let shortened = |name: &str| spelling(&words(name).get(1..).unwrap_or_default().concat());
    spelling(a) == spelling(b) || shortened(a) == spelling(b) || spelling(a) == shortened(b)
}
