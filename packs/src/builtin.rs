//! The pack that is embedded in the binary, so that the quiz works from the first run.

use std::{collections::HashMap, sync::LazyLock};

use crate::{
    Format, Media, MediaKey, Origin, Pack,
    import::birds::Birds,
    sheet::{Column, Sheet, Table},
};

const SHEET: &str = include_str!("../builtin/species.csv");
const PLATES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/plates.rs"));

pub(crate) static PACK: LazyLock<Pack> = LazyLock::new(|| {
    let table = Table::Text(SHEET.into());
    let sheet = Sheet::find(&table).expect("the built-in sheet has a header");
    let mut birds = Birds::default();
    for row in sheet.rows() {
        let plate = sheet.cell(&row, Column::File).and_then(plate);
        let taxon = birds.identify(&sheet, &row);
        let added = taxon.and_then(|it| birds.add(&sheet, &row, &it, None, Vec::from_iter(plate)));
        added.expect("a test reads every row");
    }
    Pack::new(Origin::BuiltIn, None, birds.into_species())
});

fn plate(file: &str) -> Option<Media> {
    let (_, bytes) = PLATES.iter().find(|(path, _)| *path == file)?;
    Some(Media {
        key: MediaKey::of(bytes),
        format: Format::Svg,
        credit: "Parlour (illustration)".into(),
        licence: env!("CARGO_PKG_LICENSE").into(),
        source: String::new(),
    })
}

pub(crate) fn media(key: &MediaKey) -> Option<&'static [u8]> {
    static BY_KEY: LazyLock<HashMap<MediaKey, &[u8]>> =
        LazyLock::new(|| PLATES.iter().map(|&(_, bytes)| (MediaKey::of(bytes), bytes)).collect());
    BY_KEY.get(key).copied()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Catalog;

    #[test]
    fn every_bird_has_five_names_and_a_plate_that_keeps_quiet() {
        assert!(PACK.species.len() >= 48);
        assert_eq!(PACK.species.len(), PLATES.len());
        for bird in &PACK.species {
            assert_eq!(bird.names.keys().collect::<Vec<_>>(), ["de", "en", "es", "fr", "nl"]);
            let svg = str::from_utf8(media(&bird.media[0].key).unwrap()).unwrap().to_lowercase();
            let telling =
                ["<title", "<desc", "<text", "<!--", "<script", &bird.genus().to_lowercase()];
            for text in telling.into_iter().chain([&*bird.name("en").to_lowercase()]) {
                assert!(!svg.contains(text), "the plate of {} holds {text}", bird.scientific_name);
            }
        }
    }

    #[test]
    fn the_catalog_keeps_the_sheets_sequence() {
        assert_eq!(Catalog::built_in().species(), PACK.species);
    }
}
