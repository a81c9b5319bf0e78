//! Every pack merged into one list of birds.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use crate::{
    LATIN, Media, MediaKind, Pack, PackName, Species, Status, WORLD, builtin, names::NameIndex,
    taxon::current_name,
};

#[derive(Debug)]
pub struct Catalog {
    species: Vec<Species>,
    by_name: HashMap<String, usize>,
    pub(crate) name_index: NameIndex,
    /// What each pack added: the places of its birds in `species`, each with the pack's own media.
    packs: BTreeMap<String, BTreeMap<usize, Vec<Media>>>,
    languages: Vec<String>,
    complete_languages: Vec<String>,
}

impl Catalog {
    /// The built-in birds alone.
    pub fn built_in() -> Self {
        Self::of_named(Vec::new())
    }

    /// Like [`Catalog::merge`], and remembers which pack has what.
    pub(crate) fn of_named(installed: Vec<(String, Pack)>) -> Self {
        let mut catalog = Self::merge(installed.iter().map(|(_, pack)| pack));
        let built_in = (PackName::BUILT_IN.into(), Pack::clone(&builtin::PACK));
        for (name, pack) in installed.into_iter().chain([built_in]) {
            let birds = catalog.packs.entry(name).or_default();
            for bird in pack.species {
                let place = catalog.by_name[current_name(&bird.scientific_name)];
                birds.entry(place).or_default().extend(bird.media);
            }
        }
        catalog
    }

    /// The packs' names, in alphabetical order.
    pub fn packs(&self) -> impl Iterator<Item = &str> {
        self.packs.keys().map(String::as_str)
    }

    /// Only one pack's birds. They show that pack's own media, and other packs' only of a kind
    /// that it has none of for the bird, so that a bare checklist can be played too.
    pub fn of_pack(&self, name: &str) -> Option<Self> {
        let with_own_media = |(place, own): (&usize, &Vec<Media>)| {
            let mut bird = self.species[*place].clone();
            bird.media.retain(|other| own.iter().all(|media| media.kind() != other.kind()));
            bird.media.extend(own.iter().cloned());
            bird
        };
        let species = Vec::from_iter(self.packs.get(name)?.iter().map(with_own_media));
        let by_name = species.iter().map(|bird| bird.scientific_name.clone()).zip(0..).collect();
        let packs = self.packs().map(|name| (name.into(), BTreeMap::new())).collect();
        Some(Self {
            complete_languages: complete_languages(&species),
            species,
            by_name,
            name_index: NameIndex::default(),
            packs,
            languages: self.languages.clone(),
        })
    }

    /// The built-in birds and those of `installed`, matched by their current scientific names.
    pub(crate) fn merge<'a>(installed: impl IntoIterator<Item = &'a Pack>) -> Self {
        let mut packs: Vec<&Pack> = installed.into_iter().collect();
        packs.push(&builtin::PACK);
        packs.sort_by_key(|pack| (pack.origin, pack.installed_ms));

        let mut merged: HashMap<&str, Species> = HashMap::new();
        for pack in &packs {
            for bird in &pack.species {
                absorb(merged.entry(current_name(&bird.scientific_name)).or_default(), bird, pack);
            }
        }
        borrow_taxonomy(&mut merged, &packs);

        // Each pack has its own numbering, so only the relative order of its birds can be merged.
        let [orders, families, genera, names] = LEVELS.map(|level| {
            let taxon = |bird: &Species| level(&merged[current_name(&bird.scientific_name)]);
            interleave(packs.iter().map(|pack| in_sequence(pack).map(taxon).collect()))
        });
        let mut species: Vec<Species> = merged.values().cloned().collect();
        species.sort_by_cached_key(|bird| {
            let name = bird.scientific_name.as_str();
            (orders[&*bird.order], families[&*bird.family], genera[bird.genus()], names[name])
        });

        let mut by_name = HashMap::new();
        for (bird, sequence) in species.iter_mut().zip(1..) {
            bird.sequence = sequence;
            if bird.media_of(MediaKind::Image).any(|image| !image.is_plate()) {
                bird.media.retain(|media| !media.is_plate());
            }
            by_name.insert(bird.scientific_name.clone(), sequence as usize - 1);
        }
        let codes = BTreeSet::from_iter(species.iter().flat_map(|bird| bird.names.keys()));
        let languages = codes.into_iter().cloned().collect();
        Self {
            complete_languages: complete_languages(&species),
            species,
            by_name,
            name_index: NameIndex::default(),
            packs: BTreeMap::new(),
            languages,
        }
    }

    /// In taxonomic sequence, so look-alikes are neighbours. Some may have no media at all.
    pub fn species(&self) -> &[Species] {
        &self.species
    }

    pub fn find(&self, scientific_name: &str) -> Option<&Species> {
        self.by_name.get(current_name(scientific_name)).map(|&index| &self.species[index])
    }

    /// Country codes in alphabetical order, then [`WORLD`].
    pub fn countries(&self) -> Vec<&str> {
        let codes = self.species.iter().flat_map(|bird| bird.status.keys().map(String::as_str));
        codes.collect::<BTreeSet<_>>().into_iter().chain([WORLD]).collect()
    }

    /// Language codes in alphabetical order.
    pub fn languages(&self) -> Vec<&str> {
        self.languages.iter().map(String::as_str).collect()
    }

    /// Whether every bird has a name in a language.
    pub fn names_all_in(&self, language: &str) -> bool {
        language == LATIN || self.complete_languages.iter().any(|code| code == language)
    }

    /// In taxonomic sequence.
    pub fn orders(&self) -> Vec<&str> {
        self.taxa(|bird| &bird.order)
    }

    /// In taxonomic sequence.
    pub fn families(&self) -> Vec<&str> {
        self.taxa(|bird| &bird.family)
    }

    /// Whether any bird has media of this kind.
    pub fn has(&self, kind: MediaKind) -> bool {
        self.species.iter().any(|bird| bird.media_of(kind).next().is_some())
    }

    fn taxa(&self, level: Level) -> Vec<&str> {
        let mut seen = HashSet::from([""]);
        self.species.iter().map(level).filter(|taxon| seen.insert(taxon)).collect()
    }
}

type Level = fn(&Species) -> &str;

const LEVELS: [Level; 4] =
    [|bird| &bird.order, |bird| &bird.family, Species::genus, |bird| &bird.scientific_name];

fn complete_languages(species: &[Species]) -> Vec<String> {
    let codes = species.iter().take(1).flat_map(|bird| bird.names.keys());
    codes.filter(|code| species.iter().all(|bird| bird.has_name_in(code))).cloned().collect()
}

fn in_sequence(pack: &Pack) -> impl Iterator<Item = &Species> {
    let mut birds: Vec<_> = pack.species.iter().collect();
    birds.sort_by_key(|bird| bird.sequence);
    birds.into_iter()
}

/// Merges one pack's data on a bird into that of earlier packs. On a conflict, this pack wins.
fn absorb(known: &mut Species, bird: &Species, pack: &Pack) {
    known.scientific_name = current_name(&bird.scientific_name).into();
    for (taxon, given) in [(&mut known.order, &bird.order), (&mut known.family, &bird.family)] {
        if !given.is_empty() {
            taxon.clone_from(given);
        }
    }
    known.names.extend(bird.names.clone());
    known.status.extend(bird.status.clone());
    if let Some(country) = &pack.country {
        known.status.entry(country.clone()).or_insert(Status::Common);
    }
    let same_file = |old: &Media| bird.media.iter().any(|new| new.key == old.key);
    known.media.retain(|old| !same_file(old));
    known.media.extend(bird.media.iter().cloned());
}

/// Fills in a missing family from other birds of the genus, and a missing order from other birds of
/// the family.
fn borrow_taxonomy(merged: &mut HashMap<&str, Species>, packs: &[&Pack]) {
    let (mut family_of, mut order_of) = (HashMap::new(), HashMap::new());
    for bird in packs.iter().flat_map(|pack| &pack.species).filter(|bird| !bird.family.is_empty()) {
        family_of.insert(bird.genus(), bird.family.as_str());
        if !bird.order.is_empty() {
            order_of.insert(bird.family.as_str(), bird.order.as_str());
        }
    }
    for bird in merged.values_mut() {
        if bird.family.is_empty() {
            bird.family = family_of.get(bird.genus()).copied().unwrap_or_default().into();
        }
        if bird.order.is_empty() {
            bird.order = order_of.get(bird.family.as_str()).copied().unwrap_or_default().into();
        }
    }
}

/// Merges several ordered lists into one ranking. An item that no earlier list had goes after the
/// nearest ranked item above it, or else before the first ranked item below it.
fn interleave<'a>(lists: impl Iterator<Item = Vec<&'a str>>) -> HashMap<&'a str, usize> {
    let mut ranks: HashMap<&str, usize> = HashMap::new();
    for list in lists {
        let mut places: HashMap<_, _> = ranks.iter().map(|(&item, &at)| (item, (at, 0))).collect();
        let first_known = list.iter().find_map(|item| ranks.get(item));
        let mut anchor = first_known.map_or(ranks.len(), |rank| rank - 1);
        for (item, position) in list.into_iter().zip(1..) {
            anchor = ranks.get(item).copied().unwrap_or(anchor);
            places.entry(item).or_insert((anchor, position));
        }
        let mut items: Vec<_> = places.into_iter().collect();
        items.sort_by_key(|&(_, place)| place);
        ranks = items.into_iter().map(|(item, _)| item).zip(1..).collect();
    }
    ranks
}
