//! The pack that the binary carries, so that the quiz works from the first run.

use std::{collections::HashMap, sync::LazyLock};

use crate::{Format, Media, MediaKey, Origin, Pack, Species, Status};

const SHEET: &str = include_str!("../builtin/species.csv");
const PLATES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/plates.rs"));

pub(crate) static PACK: LazyLock<Pack> = LazyLock::new(|| {
    let mut lines = SHEET.lines().map(|line| line.split(','));
    let header: Vec<_> = lines.next().into_iter().flatten().collect();
    let species = lines.zip(1..).map(|(cells, sequence)| {
        let mut bird = Species { sequence, ..Species::default() };
        for (&column, cell) in header.iter().zip(cells).filter(|(_, cell)| !cell.is_empty()) {
            match column.split_once('_').unwrap_or((column, "")) {
                ("scientific", _) => bird.scientific_name = cell.into(),
                ("order", _) => bird.order = cell.into(),
                ("family", _) => bird.family = cell.into(),
                ("name", language) => drop(bird.names.insert(language.into(), cell.into())),
                ("status", country) => {
                    let status = match cell {
                        "rare" => Status::Rare,
                        "escape" => Status::Escape,
                        _ => Status::Common,
                    };
                    bird.status.insert(country.into(), status);
                }
                ("file", _) => bird.media.extend(plate(cell)),
                _ => {}
            }
        }
        bird
    });
    Pack::new(Origin::BuiltIn, None, species.collect())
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
