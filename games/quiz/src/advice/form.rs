//! Advice for a player at the settings form, from the catalogue of texts.

use parlour_rules::quiz::{Media, Setup};
use parlour_ui::{plural, text};

use super::{Change, Fix, Shortage};
use crate::labels;

pub(super) fn too_few(setup: &Setup, shortage: Shortage, fixes: &[Fix]) -> String {
    let and = |first, second| text!("quiz.advice.and", first = first, second = second);
    let or = |first, second| text!("quiz.advice.or", first = first, second = second);
    let steps = |Fix { changes, fixed }: &Fix| {
        changes.iter().map(|change| step(*change, fixed)).reduce(and)
    };
    let fixes = fixes.iter().filter_map(steps).reduce(or).unwrap_or_default();
    text!("quiz.advice.too_few", cause = cause(setup, shortage), fixes = fixes)
}

pub(super) fn unknown_value(field: &str, given: &str, listed: &str, has_more: bool) -> String {
    match has_more {
        true => text!("quiz.advice.unknown.some", field = field, given = given, known = listed),
        false => text!("quiz.advice.unknown.all", field = field, given = given, known = listed),
    }
}

fn cause(setup: &Setup, shortage: Shortage) -> String {
    let length = setup.length;
    match shortage {
        Shortage::NoMedia => match setup.media {
            Media::Images => text!("quiz.advice.images.no_media").into(),
            Media::Sounds => text!("quiz.advice.sounds.no_media").into(),
            Media::Videos => text!("quiz.advice.videos.no_media").into(),
        },
        Shortage::NoMatch => match setup.media {
            Media::Images => text!("quiz.advice.images.no_match").into(),
            Media::Sounds => text!("quiz.advice.sounds.no_match").into(),
            Media::Videos => text!("quiz.advice.videos.no_match").into(),
        },
        Shortage::Options { birds, options } => {
            plural!("quiz.advice.few_for_options", count = birds, options = options)
        }
        Shortage::Questions { birds } => match setup.media {
            Media::Images => plural!("quiz.advice.images.few", count = birds, length = length),
            Media::Sounds => plural!("quiz.advice.sounds.few", count = birds, length = length),
            Media::Videos => plural!("quiz.advice.videos.few", count = birds, length = length),
        },
    }
}

fn step(change: Change, fixed: &Setup) -> String {
    match change {
        Change::Family => text!("quiz.advice.step.family").into(),
        Change::Order => text!("quiz.advice.step.order").into(),
        Change::Rare => text!("quiz.advice.step.rare").into(),
        Change::Escapes => text!("quiz.advice.step.escapes").into(),
        Change::Country => text!("quiz.advice.step.country").into(),
        Change::Media => text!("quiz.advice.step.media").into(),
        Change::Length => text!("quiz.advice.step.length", length = fixed.length),
        Change::Repeat => text!("quiz.advice.step.repeat").into(),
        Change::Level => text!("quiz.advice.step.level", level = labels::level_name(fixed.level)),
    }
}
