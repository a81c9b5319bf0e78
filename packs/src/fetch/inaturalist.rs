//! iNaturalist's API, version 1: a country's birds, their names, photos and sounds.

use serde::Deserialize;

use super::{
    client::Client,
    offer::{Licences, Offer, Offers},
};
use crate::{Error, MediaKind, text::fold};

const BIRDS: &str = "3";
/// The API answers a request for more taxa with 422.
pub(super) const MAX_TAXA_PER_REQUEST: usize = 30;
const SPECIES_PER_PAGE: usize = 500;
const MAX_SPECIES_PAGES: usize = 20;
const OBSERVATIONS_PER_PAGE: usize = 20;

/// A client for iNaturalist. It holds the API's base URL.
pub(super) struct INaturalist<'a>(pub &'a str);

#[derive(Deserialize)]
struct Page<T> {
    total_results: usize,
    results: Vec<T>,
}

#[derive(Deserialize)]
pub(super) struct Place {
    pub id: u64,
    pub name: String,
    /// 0 for a country; none for a place that a user drew.
    admin_level: Option<i32>,
}

#[derive(Deserialize)]
pub(super) struct Count {
    pub count: u64,
    pub taxon: Taxon,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Taxon {
    pub id: u64,
    pub name: String,
    pub rank: String,
    pub ancestor_ids: Vec<u64>,
    pub ancestors: Vec<Taxon>,
    pub names: Vec<Name>,
    pub preferred_common_name: Option<String>,
    pub preferred_establishment_means: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Name {
    pub name: String,
    /// `sci` for scientific names, old ones included.
    pub locale: Option<String>,
    pub is_valid: Option<bool>,
    pub position: Option<i64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Observation {
    id: u64,
    photos: Vec<Item>,
    sounds: Vec<Item>,
    user: User,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct User {
    login: String,
    name: Option<String>,
}

#[derive(Deserialize)]
struct Item {
    /// None means "all rights reserved".
    license_code: Option<String>,
    url: Option<String>,
    file_url: Option<String>,
    hidden: Option<bool>,
    #[serde(default)]
    flags: Vec<serde::de::IgnoredAny>,
}

impl INaturalist<'_> {
    /// Finds a country by name, because places have no ISO code. It prefers a country and an exact
    /// match, since "Georgia" is also a state and "Niger" also matches "Nigeria".
    pub async fn place(&self, client: &mut Client, country: &str) -> Result<Place, Error> {
        let url = format!("{}/places/autocomplete", self.0);
        let page: Page<Place> = client.json(&url, &[("q", country), ("per_page", "20")]).await?;
        let is_exact = |place: &Place| fold(&place.name) == fold(country);
        let fits =
            |place: &Place| place.admin_level.is_some_and(|level| level == 0 || is_exact(place));
        let places = page.results.into_iter().filter(fits);
        places.min_by_key(|place| (place.admin_level.map(i32::abs), !is_exact(place))).ok_or_else(
            || {
                Error::Invalid(format!(
                    "iNaturalist has no place called {country}; give its id with --place"
                ))
            },
        )
    }

    pub async fn counts(&self, client: &mut Client, place: u64) -> Result<Vec<Count>, Error> {
        let url = format!("{}/observations/species_counts", self.0);
        let mut counts = Vec::new();
        for number in 1..=MAX_SPECIES_PAGES {
            let query = [
                ("place_id", &*place.to_string()),
                ("taxon_id", BIRDS),
                ("quality_grade", "research"),
                ("captive", "false"),
                ("hrank", "species"),
                ("per_page", &SPECIES_PER_PAGE.to_string()),
                ("page", &number.to_string()),
            ];
            let page: Page<Count> = client.json(&url, &query).await?;
            let is_last =
                page.results.is_empty() || counts.len() + page.results.len() >= page.total_results;
            counts.extend(page.results);
            if is_last {
                break;
            }
        }
        // Drop hybrids, which have a rank of their own, and species that moved between pages and so
        // came twice.
        counts.retain(|count| count.taxon.rank == "species");
        counts.sort_by_key(|count| count.taxon.id);
        counts.dedup_by_key(|count| count.taxon.id);
        Ok(counts)
    }

    /// The names and ancestors of some taxa.
    pub async fn taxa(
        &self,
        client: &mut Client,
        of: &[Count],
        place: u64,
    ) -> Result<Vec<Taxon>, Error> {
        let ids: Vec<_> = of.iter().map(|count| count.taxon.id.to_string()).collect();
        let url = format!("{}/taxa/{}", self.0, ids.join(","));
        let query =
            [("all_names", "true"), ("locale", "en"), ("preferred_place_id", &place.to_string())];
        Ok(client.json::<Page<Taxon>>(&url, &query).await?.results)
    }

    /// The best-liked photos or sounds, one from each observation. Pages count from 0.
    pub async fn offers(
        &self,
        client: &mut Client,
        taxon: u64,
        kind: MediaKind,
        licences: Licences,
        page: usize,
    ) -> Result<Offers, Error> {
        let is_photo = kind == MediaKind::Image;
        let (has, licence) =
            if is_photo { ("photos", "photo_license") } else { ("sounds", "sound_license") };
        let query = [
            ("taxon_id", &*taxon.to_string()),
            (has, "true"),
            (licence, &licences.codes().join(",")),
            ("quality_grade", "research"),
            ("order_by", "votes"),
            ("per_page", &OBSERVATIONS_PER_PAGE.to_string()),
            ("page", &(page + 1).to_string()),
        ];
        let reply: Page<Observation> =
            client.json(&format!("{}/observations", self.0), &query).await?;
        let offer = |seen: Observation| {
            let items = if is_photo { seen.photos } else { seen.sounds };
            // Check each item's licence, because the filter only guarantees it for one item of the
            // observation.
            let mut shown =
                items.into_iter().filter(|item| item.hidden != Some(true) && item.flags.is_empty());
            let (licence, url) = shown.find_map(|item| {
                let url = item.file_url.or(item.url.map(|url| url.replace("/square.", "/large.")));
                licences.accept(&item.license_code?).zip(url)
            })?;
            let credit =
                seen.user.name.filter(|name| !name.trim().is_empty()).unwrap_or(seen.user.login);
            let source = format!("https://www.inaturalist.org/observations/{}", seen.id);
            Some(Offer { url, credit, licence, source })
        };
        let has_more = (page + 1) * OBSERVATIONS_PER_PAGE < reply.total_results;
        Ok(Offers { found: reply.results.into_iter().filter_map(offer).collect(), has_more })
    }
}
