//! Makes a pack for a country from iNaturalist and Wikimedia Commons.

mod birds;
mod client;
mod commons;
mod inaturalist;
#[cfg(test)]
mod mock;
mod offer;
mod only;
#[cfg(test)]
mod tests;

use std::{collections::HashMap, fs, path::PathBuf, time::Duration};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use self::{
    client::{Client, Download},
    commons::Commons,
    inaturalist::{INaturalist, MAX_TAXA_PER_REQUEST, Taxon},
    offer::Licences,
    only::Wanted,
};
use crate::{
    Error, Installed, Media, MediaKind, Origin, Pack, PackDir, PackName, Species, Status,
    country_name,
    locale::{country_code, language_code},
    media::clean::clean,
    pack_dir::Draft,
    text::counted,
};

const LANGUAGES: [&str; 5] = ["en", "nl", "de", "fr", "es"];
const MAX_SEARCH_PAGES: usize = 3;
/// A service that fails for this many birds in a row is down.
const MAX_FAILURES_IN_A_ROW: u32 = 3;

#[derive(Clone, Debug)]
pub struct Services {
    pub inaturalist: String,
    pub commons: String,
    /// The least time between requests. Downloads and retries are paced in proportion.
    pub gap: Duration,
}

impl Default for Services {
    fn default() -> Self {
        Self {
            inaturalist: "https://api.inaturalist.org/v1".into(),
            commons: "https://commons.wikimedia.org/w/api.php".into(),
            gap: Duration::from_secs(1),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Fetch {
    pub country: String,
    /// An iNaturalist place to take the birds from, instead of looking the country up.
    pub place: Option<u64>,
    /// A file that lists the only birds wanted.
    pub only: Option<PathBuf>,
    pub non_commercial: bool,
    /// How many of each to take for a species.
    pub photos: usize,
    pub sounds: usize,
    pub videos: usize,
    /// Languages to fetch names in, besides those of the built-in pack.
    pub languages: Vec<String>,
    /// An email or web address for the services' operators.
    pub contact: Option<String>,
    /// The pack to make or replace; by default the country, and the list's name.
    pub name: Option<PackName>,
    pub services: Services,
}

impl Fetch {
    /// Installs the pack. After a failure or an interruption, running again resumes.
    pub async fn run(&self, dir: &PackDir) -> Result<Installed, Error> {
        let country = country_code(&self.country)?;
        let wanted = self.only.as_deref().map(Wanted::read).transpose()?;
        let languages = self.all_languages()?;
        let name = self.name.clone().unwrap_or_else(|| {
            let list = self.only.as_deref().and_then(|path| path.file_stem()).unwrap_or_default();
            PackName::after(&format!("{country} {}", list.display()))
        });
        let downloads = dir.downloads(&name);
        let mut job = Job {
            fetch: self,
            client: Client::new(&self.services, self.contact.as_deref(), downloads.clone())?,
            draft: dir.draft_in(downloads.clone())?,
            notes: Vec::new(),
            has_gaps: false,
        };
        let species =
            job.species(country, wanted, &languages).await.map_err(|error| match error {
                Error::Unavailable(cause) => {
                    Error::Unavailable(format!("{cause}; run the same command again to resume"))
                }
                other => other,
            })?;

        let installed = job.draft.install(name, Pack::new(Origin::Fetched, None, species))?;
        if job.has_gaps {
            job.notes.push("run the same command again to fetch what failed".into());
        } else {
            // Ignore a failure, because the periodic clean-up deletes leftover downloads.
            let _ = fs::remove_dir_all(downloads);
        }
        Ok(Installed { notes: job.notes, ..installed })
    }

    fn all_languages(&self) -> Result<Vec<&'static str>, Error> {
        let extra = self.languages.iter().map(|text| {
            let unknown =
                || Error::Invalid(format!("{text:?} is not a language: use a code such as sv"));
            language_code(text).ok_or_else(unknown)
        });
        LANGUAGES.into_iter().map(Ok).chain(extra).collect()
    }
}

struct Job<'a> {
    fetch: &'a Fetch,
    client: Client,
    draft: Draft,
    notes: Vec<String>,
    /// Whether a search or a download failed in a way that a later run may fix.
    has_gaps: bool,
}

impl Job<'_> {
    async fn species(
        &mut self,
        country: &str,
        wanted: Option<Wanted>,
        languages: &[&str],
    ) -> Result<Vec<Species>, Error> {
        let mut taxa = self.checklist(country).await?;
        if let Some(wanted) = wanted {
            let (ids, unmatched) = wanted.among(taxa.iter().map(|(taxon, _)| taxon));
            taxa.retain(|(taxon, _)| ids.contains(&taxon.id));
            let (names, country) = (counted(unmatched.len(), "name"), country_name(country));
            let report =
                format!("{names} matched no bird of {country}:\n  {}", unmatched.join("\n  "));
            if taxa.is_empty() {
                return Err(Error::Invalid(format!("nothing to fetch: {report}")));
            }
            self.notes.extend((!unmatched.is_empty()).then_some(report));
        }

        let mut counts = [self.fetch.photos, self.fetch.sounds, self.fetch.videos];
        let bar = progress_bar("Media", taxa.len());
        let (mut species, mut failures) = (Vec::new(), [0; 3]);
        for ((taxon, status), sequence) in taxa.iter().zip(1..) {
            let status = [(country.to_owned(), *status)].into();
            let mut bird = Species { sequence, status, ..birds::species(taxon, languages) };
            bar.set_message(bird.name("en").to_owned());
            for ((kind, count), failures) in
                MediaKind::ALL.into_iter().zip(&mut counts).zip(&mut failures)
            {
                match self.gather(taxon.id, kind, *count, &mut bird).await {
                    Ok(()) => *failures = 0,
                    Err(Error::Unavailable(cause)) if *failures + 1 < MAX_FAILURES_IN_A_ROW => {
                        (*failures, self.has_gaps) = (*failures + 1, true);
                        self.notes.push(format!(
                            "{}s of {}: {cause}",
                            kind.noun(),
                            bird.scientific_name
                        ));
                    }
                    // Videos come from another service, and a pack is worth having without them.
                    Err(Error::Unavailable(cause) | Error::Invalid(cause))
                        if kind == MediaKind::Video =>
                    {
                        (*count, self.has_gaps) = (0, true);
                        self.notes.push(format!("no more videos were asked for: {cause}"));
                    }
                    Err(error) => return Err(error),
                }
            }
            species.push(bird);
            bar.inc(1);
        }
        let bare = species.iter().filter(|bird| bird.media.is_empty()).count();
        if bare == species.len() && self.has_gaps {
            return Err(Error::Unavailable(self.notes.pop().unwrap_or_default()));
        } else if bare == species.len() && counts != [0; 3] {
            return Err(Error::Invalid(
                "no openly licensed media were found for these birds".into(),
            ));
        }
        self.notes.extend(
            (bare > 0).then(|| format!("no usable media were found for {bare} of the species")),
        );
        Ok(species)
    }

    /// The country's birds, with relatives side by side.
    async fn checklist(&mut self, country: &str) -> Result<Vec<(Taxon, Status)>, Error> {
        let service = INaturalist(&self.fetch.services.inaturalist);
        let place = match self.fetch.place {
            Some(place) => place,
            None => {
                let place = service.place(&mut self.client, country_name(country)).await?;
                self.notes.push(format!(
                    "the birds are those of iNaturalist's place {} ({})",
                    place.id, place.name
                ));
                place.id
            }
        };
        let counts = service.counts(&mut self.client, place).await?;
        let by_id: HashMap<_, _> =
            counts.iter().map(|count| (count.taxon.id, count.count)).collect();
        let all_counts = by_id.values().sum();

        let bar = progress_bar("Names", counts.len());
        let mut taxa = Vec::new();
        for batch in counts.chunks(MAX_TAXA_PER_REQUEST) {
            for taxon in service.taxa(&mut self.client, batch, place).await? {
                let status =
                    by_id.get(&taxon.id).map(|&count| birds::status(&taxon, count, all_counts));
                taxa.extend(status.map(|status| (taxon, status)));
            }
            bar.inc(batch.len() as u64);
        }
        if taxa.is_empty() {
            return Err(Error::Invalid(format!("iNaturalist lists no birds for place {place}")));
        }
        taxa.sort_by(|(a, _), (b, _)| a.ancestor_ids.cmp(&b.ancestor_ids));
        Ok(taxa)
    }

    /// Gives `bird` up to `count` files of a kind, skipping those that are missing or unusable.
    async fn gather(
        &mut self,
        taxon: u64,
        kind: MediaKind,
        count: usize,
        bird: &mut Species,
    ) -> Result<(), Error> {
        let Fetch { services, non_commercial, .. } = self.fetch;
        let (client, licences) = (&mut self.client, Licences { non_commercial: *non_commercial });
        let mut refusals = 0;
        for page in (0..MAX_SEARCH_PAGES).take_while(|_| count > 0) {
            let offers = match kind {
                MediaKind::Video => {
                    Commons(&services.commons)
                        .offers(client, &bird.scientific_name, licences, page)
                        .await?
                }
                _ => {
                    INaturalist(&services.inaturalist)
                        .offers(client, taxon, kind, licences, page)
                        .await?
                }
            };
            for offer in offers.found {
                let file = match client.download(&offer.url).await? {
                    Download::File(file) => clean(&file).ok(),
                    Download::Gone => None,
                    Download::Refused(error) if refusals + 1 == MAX_FAILURES_IN_A_ROW => {
                        return Err(error);
                    }
                    Download::Refused(error) => {
                        (refusals, self.has_gaps) = (refusals + 1, true);
                        self.notes.push(format!(
                            "a {} of {}: {error}",
                            kind.noun(),
                            bird.scientific_name
                        ));
                        None
                    }
                };
                let Some((format, bytes)) = file.filter(|(format, _)| format.kind() == kind) else {
                    continue;
                };
                let key = self.draft.add(&bytes)?;
                if bird.media.iter().all(|media| media.key != key) {
                    bird.media.push(Media::new(
                        key,
                        format,
                        &offer.credit,
                        &offer.licence,
                        &offer.source,
                    ));
                }
                if bird.media_of(kind).count() == count {
                    return Ok(());
                }
            }
            if !offers.has_more {
                break;
            }
        }
        Ok(())
    }
}

/// Drawn on standard error, if that is a terminal.
fn progress_bar(stage: &'static str, species: usize) -> ProgressBar {
    let style = ProgressStyle::with_template(
        "{prefix} [{bar:24}] {pos}/{len} species, {eta} left  {wide_msg}",
    );
    let style = style.expect("the template is valid").progress_chars("=> ");
    let bar = ProgressBar::new(species as u64).with_style(style).with_prefix(stage);
    bar.enable_steady_tick(Duration::from_millis(500));
    bar.with_finish(ProgressFinish::AndClear)
}
