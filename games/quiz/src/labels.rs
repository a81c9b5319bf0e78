//! The words for values that several screens show.

use parlour_rules::quiz::{Level, Media, Setup};
use parlour_ui::text;

pub(crate) fn level_name(level: Level) -> &'static str {
    match level {
        Level::Beginner => text!("quiz.level.beginner.name"),
        Level::Intermediate => text!("quiz.level.intermediate.name"),
        Level::Advanced => text!("quiz.level.advanced.name"),
    }
}

pub(crate) fn level_description(level: Level) -> &'static str {
    match level {
        Level::Beginner => text!("quiz.level.beginner.description"),
        Level::Intermediate => text!("quiz.level.intermediate.description"),
        Level::Advanced => text!("quiz.level.advanced.description"),
    }
}

pub(crate) fn set_level_name(level: Level) -> &'static str {
    match level {
        Level::Intermediate => text!("quiz.set.typed.name"),
        Level::Beginner | Level::Advanced => text!("quiz.set.picked.name"),
    }
}

pub(crate) fn set_level_description(level: Level) -> &'static str {
    match level {
        Level::Intermediate => text!("quiz.set.typed.description"),
        Level::Beginner | Level::Advanced => text!("quiz.set.picked.description"),
    }
}

/// What a player is asked, in general.
pub(crate) fn question(setup: &Setup) -> &'static str {
    if setup.set_title().is_some() { text!("quiz.set.prompt") } else { text!("quiz.round.prompt") }
}

pub(crate) fn media_name(media: Media) -> &'static str {
    match media {
        Media::Images => text!("quiz.media.images"),
        Media::Sounds => text!("quiz.media.sounds"),
        Media::Videos => text!("quiz.media.videos"),
    }
}

/// Only the server has the names of all countries, which keeps them out of the WASM.
#[cfg(feature = "ssr")]
pub(crate) fn country_name(code: &str) -> &str {
    match code {
        parlour_packs::WORLD => text!("quiz.form.whole_world"),
        _ => parlour_packs::country_name(code),
    }
}
