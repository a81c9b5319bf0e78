//! Scientific names, as checklists write them.

use std::{collections::HashMap, sync::LazyLock};

use crate::text::{capitalised, fold, words};

/// What a cell of scientific names holds.
#[derive(Debug, PartialEq)]
pub(crate) enum Taxon {
    Species(String),
    /// A subspecies, a group or a domestic form of this species.
    Subspecies(String),
    /// A hybrid, a choice of two, an unidentified bird, a family or an order.
    NoSpecies,
}

impl Taxon {
    /// Accepts any letter case, and an author after the name. Returns `None` if the cell is not a
    /// scientific name.
    pub fn parse(cell: &str) -> Option<Self> {
        let spaced = cell.replace(['_', '*', '†'], " ").replace('×', " x ");
        let words: Vec<_> = spaced.split_whitespace().collect();
        let is_vague = |word: &&str| matches!(&*fold(word), "sp" | "spp" | "spec" | "indet");
        let is_cross = |word: &&str| word.eq_ignore_ascii_case("x");
        if words.iter().any(|word| is_vague(word) || is_cross(word))
            || words.iter().take(2).any(|word| word.contains('/'))
            || ["idae", "inae", "iformes"]
                .iter()
                .any(|end| fold(words.first().unwrap_or(&"")).ends_with(end))
        {
            return Some(Self::NoSpecies);
        }
        let is_latin = |word: &&str| word.chars().all(|c| c.is_ascii_alphabetic() || c == '-');
        let [genus, epithet] = words.first_chunk().filter(|pair| pair.iter().all(is_latin))?;
        let name = capitalised(&format!("{genus} {epithet}").to_lowercase());
        // Tell a subspecies from an author, whose name is capitalised and, in brackets, comes with
        // a year.
        let is_subspecies = words.get(2).is_some_and(|third| {
            third.starts_with(|c: char| c.is_lowercase() || c == '[')
                || (third.starts_with('(') && !cell.contains(|c: char| c.is_ascii_digit()))
        });
        Some(if is_subspecies { Self::Subspecies(name) } else { Self::Species(name) })
    }
}

/// Whether a name has a Latin ending. This is a heuristic, so apply it to a whole column and not to
/// one cell.
pub(crate) fn looks_scientific(cell: &str) -> bool {
    const ENDINGS: [&str; 14] =
        ["us", "um", "is", "a", "ae", "i", "ns", "ps", "x", "os", "es", "or", "ago", "ater"];
    match Taxon::parse(cell) {
        Some(Taxon::Species(name) | Taxon::Subspecies(name)) => {
            ENDINGS.iter().any(|ending| name.ends_with(ending))
        }
        _ => false,
    }
}

/// The name that a species has now, if it is one of the well-known birds that have been moved.
pub(crate) fn current_name(name: &str) -> &str {
    static RENAMED: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
        let lines = include_str!("../data/former_names.tsv").lines();
        lines.filter_map(|line| line.split_once('\t')).collect()
    });
    RENAMED.get(name).copied().unwrap_or(name)
}

/// The epithet without its ending. A species that moves to another genus keeps this stem, but the
/// ending may change.
pub(crate) fn epithet_stem(name: &str) -> &str {
    let epithet = name.split(' ').nth(1).unwrap_or_default();
    ["us", "um", "is", "a", "e"].iter().find_map(|end| epithet.strip_suffix(end)).unwrap_or(epithet)
}

/// The scientific name of a family or an order in a cell such as "Crows (Corvidae)".
pub(crate) fn group_name(cell: &str) -> Option<String> {
    let is_group = |word: &String| word.ends_with("idae") || word.ends_with("iformes");
    words(cell).into_iter().find(is_group).map(|word| capitalised(&word))
}
