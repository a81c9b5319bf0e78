//! Converts iNaturalist's observation counts and taxa into a pack's species.

use super::inaturalist::{Name, Taxon};
use crate::{
    Species, Status,
    text::{capitalised, tidy},
};

/// A bird is rare below one observation in this many.
const RARE_SHARE: u64 = 10_000;
/// A bird with fewer observations than this is always rare, because a share of a small total says
/// little.
const RARE_BELOW: u64 = 3;

/// Estimates the status from observation counts, because iNaturalist has no rarity field. It calls
/// both pheasants and stray parrots "introduced", so only a rare one counts as an escape.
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
        // A place's preferred name may be in any language, so use it only to choose among this
        // language's names.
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
