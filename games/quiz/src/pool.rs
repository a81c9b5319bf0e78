//! Which of the catalog's birds a setup asks about, and what the form can offer.

use std::collections::HashMap;

use parlour_packs::{Catalog, MediaKind, PackName, Species, Status, WORLD, language_name};
use parlour_rules::{
    Refusal,
    quiz::{self, Bird, Clip, Credit, Media, Setup},
};
use parlour_ui::text;

use crate::{
    advice::{self, Wording},
    checklist::ChecklistBird,
    labels,
    menu::{Choice, Menu},
};

/// The "language" whose names are the scientific ones.
pub(crate) const LATIN: &str = "la";

/// Checks that a setup has enough birds for a game, and returns it with its names and codes
/// spelled as in the catalog.
pub(crate) fn check(
    catalog: &Catalog,
    mut setup: Setup,
    wording: Wording,
) -> Result<Setup, Refusal> {
    setup.check_length()?;
    let known = |given: &str, all: &[&str], code, field| {
        let found = all.iter().find(|name| name.eq_ignore_ascii_case(given.trim()));
        found.map(|name| (*name).to_owned()).ok_or_else(|| {
            Refusal::invalid(code, advice::unknown_value(field, given, all, wording))
        })
    };
    setup.country = known(&setup.country, &catalog.countries(), "unknown_country", "country")?;
    let language = setup.language.split(['-', '_']).next().unwrap_or_default();
    setup.language = known(language, &languages(catalog), "unknown_language", "language")?;
    for (taxon, all, code, field) in [
        (&mut setup.tax_order, catalog.orders(), "unknown_order", "tax_order"),
        (&mut setup.tax_family, catalog.families(), "unknown_family", "tax_family"),
    ] {
        let given = taxon.take().filter(|name| !name.trim().is_empty());
        *taxon = given.map(|name| known(&name, &all, code, field)).transpose()?;
    }
    if is_playable(catalog, &setup) {
        Ok(setup)
    } else {
        Err(advice::too_few(catalog, &setup, wording))
    }
}

pub(crate) fn birds(catalog: &Catalog, setup: &Setup) -> Vec<Bird> {
    let bird = |species: &Species| {
        let english = species.name("en");
        let name = match setup.language.as_str() {
            LATIN => &species.scientific_name,
            language => species.name(language),
        };
        let clips = species.media_of(kind(setup.media)).map(|media| Clip {
            file: media.key.to_string(),
            mime: media.mime().into(),
            credit: Credit {
                author: media.credit.clone(),
                licence: media.licence.clone(),
                source: media.source.clone(),
            },
        });
        Bird {
            name: name.into(),
            english_name: (english != name).then(|| english.into()),
            scientific_name: species.scientific_name.clone(),
            family: species.family.clone(),
            clips: clips.collect(),
        }
    };
    matching(catalog, setup).map(bird).collect()
}

/// Adds what the catalog knows of a game's bird, so that a page can suggest it well.
pub(crate) fn checklist_bird(
    catalog: &Catalog,
    country: &str,
    species: quiz::Species,
) -> ChecklistBird {
    let known = catalog.find(&species.scientific_name);
    let english_name = known.map(|bird| bird.name("en")).filter(|name| *name != species.name);
    ChecklistBird {
        english_name: english_name.map(str::to_owned),
        is_common: known.is_some_and(|bird| bird.status_in(country) == Some(Status::Common)),
        species,
    }
}

/// The default setup, in the country and language of an `Accept-Language` header if the catalog
/// has them.
pub(crate) fn local_setup(catalog: &Catalog, locales: &str) -> Setup {
    let locale = locales.split([',', ';']).next().unwrap_or_default();
    let (language, country) = locale.split_once('-').unwrap_or((locale, locale));
    let spoken =
        check(catalog, Setup { language: language.into(), ..Setup::default() }, Wording::Form);
    let spoken = spoken.unwrap_or_default();
    check(catalog, Setup { country: country.into(), ..spoken.clone() }, Wording::Form)
        .unwrap_or(spoken)
}

/// What the form can offer next to `setup`.
pub fn menu(catalog: &Catalog, setup: &Setup) -> Menu {
    let choice = |value: &str, label: &str| Choice { value: value.into(), label: label.into() };
    // Each order or family is labelled with how many of its birds match `above`, the wider filters.
    let taxa = |names: Vec<&str>, above: Setup, level: fn(&Species) -> &str| -> Vec<Choice> {
        let mut counts = HashMap::<&str, usize>::new();
        for bird in matching(catalog, &above).filter(|it| has_media(it, setup)) {
            *counts.entry(level(bird)).or_default() += 1;
        }
        let offer = |name: &str| {
            let count = counts.get(name).copied().unwrap_or(0);
            let chosen = [&setup.tax_order, &setup.tax_family].map(Option::as_deref);
            let is_offered = count > 0 || chosen.contains(&Some(name));
            is_offered.then(|| choice(name, &format!("{name} ({count})")))
        };
        names.into_iter().filter_map(offer).collect()
    };
    let any_family = Setup { tax_family: None, ..setup.clone() };
    let any_order = Setup { tax_order: None, ..any_family.clone() };
    let mut countries: Vec<_> = catalog
        .countries()
        .into_iter()
        .map(|code| choice(code, labels::country_name(code)))
        .collect();
    countries.sort_by_cached_key(|country| (country.value != WORLD, country.label.clone()));
    let language = |code| {
        choice(
            code,
            if code == LATIN { text!("quiz.form.scientific") } else { language_name(code) },
        )
    };
    let pack = |name| {
        choice(name, if name == PackName::BUILT_IN { text!("quiz.form.built_in") } else { name })
    };
    let refusal = check(catalog, setup.clone(), Wording::Form).err();
    Menu {
        packs: catalog.packs().map(pack).collect(),
        countries,
        languages: languages(catalog).into_iter().map(language).collect(),
        orders: taxa(catalog.orders(), any_order, |bird| &bird.order),
        families: taxa(catalog.families(), any_family, |bird| &bird.family),
        media: Media::ALL.into_iter().filter(|media| catalog.has(kind(*media))).collect(),
        birds: counts(catalog, setup).1,
        problem: refusal.map(|refusal| text::problem(&parlour_engine::Error::from(refusal).into())),
    }
}

fn languages(catalog: &Catalog) -> Vec<&str> {
    catalog.languages().into_iter().filter(|code| *code != LATIN).chain([LATIN]).collect()
}

pub(crate) fn kind(media: Media) -> MediaKind {
    match media {
        Media::Images => MediaKind::Image,
        Media::Sounds => MediaKind::Sound,
        Media::Videos => MediaKind::Video,
    }
}

fn matching<'a>(catalog: &'a Catalog, setup: &Setup) -> impl Iterator<Item = &'a Species> {
    let within = |taxon: &Option<String>, own: &str| taxon.as_ref().is_none_or(|name| name == own);
    catalog.species().iter().filter(move |bird| {
        let occurs = bird.status_in(&setup.country).is_some_and(|status| match status {
            Status::Common => true,
            Status::Rare => setup.include_rare,
            Status::Escape => setup.include_escapes,
        });
        occurs && within(&setup.tax_order, &bird.order) && within(&setup.tax_family, &bird.family)
    })
}

fn has_media(bird: &Species, setup: &Setup) -> bool {
    bird.media_of(kind(setup.media)).next().is_some()
}

/// How many birds match, and how many of those have the chosen kind of media.
pub(crate) fn counts(catalog: &Catalog, setup: &Setup) -> (usize, usize) {
    let with_media = matching(catalog, setup).filter(|bird| has_media(bird, setup));
    (matching(catalog, setup).count(), with_media.count())
}

pub(crate) fn is_playable(catalog: &Catalog, setup: &Setup) -> bool {
    let (birds, with_media) = counts(catalog, setup);
    setup.is_playable_with(birds, with_media)
}
