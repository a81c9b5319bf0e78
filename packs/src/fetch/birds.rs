//! From iNaturalist's counts and taxa to a pack's species.

use super::inaturalist::{Name, Taxon};
use crate::{
    Species, Status,
    text::{capitalised, tidy},
};

/// A bird is rare below one observation in this many.
const RARE_SHARE: u64 = 10_000;
/// Where few people watch birds, a share says little.
const RARE_BELOW: u64 = 3;

/// iNaturalist knows no rarity, and calls both pheasants and stray parrots "introduced".
pub(super) fn status(taxon: &Taxon, count: u64, all_counts: u64) -> Status {
    let is_rare = count < RARE_BELOW || count.saturating_mul(RARE_SHARE) < all_counts;
    match taxon.preferred_establishment_means.as_deref() {
        _ if !is_rare => Status::Common,
        Some("introduced") => Status::Escape,
        _ => Status::Rare,
    }
}

pub(super) fn species(taxon: &Taxon, languages: &[&str]) -> Species {
    let ancestor = |rank: &str| {
        let found = taxon.ancestors.iter().find(|ancestor| ancestor.rank == rank);
        found.map(|ancestor| tidy(&ancestor.name)).unwrap_or_default()
    };
    let name_in = |language: &str| {
        // A locale may have a region, as in zh-CN.
        let is_in = |name: &&Name| {
            name.locale.iter().any(|locale| locale.split('-').next() == Some(language))
        };
        let valid = taxon.names.iter().filter(is_in).filter(|name| name.is_valid != Some(false));
        // The name that a place prefers may be in any language, so it only picks among these.
        let is_preferred = |name: &Name| taxon.preferred_common_name.as_ref() == Some(&name.name);
        let best =
            valid.min_by_key(|name| (!is_preferred(name), name.position.unwrap_or(i64::MAX)));
        Some((language.to_owned(), capitalised(&tidy(&best?.name))))
    };
    Species {
        scientific_name: tidy(&taxon.name),
        order: ancestor("order"),
        family: ancestor("family"),
        names: languages.iter().filter_map(|language| name_in(language)).collect(),
        ..Species::default()
    }
}
