//! Advice for clients of the API, whose messages are always in English.

use parlour_rules::quiz::Setup;

use super::{Change, Fix, Shortage};

pub(super) fn too_few(setup: &Setup, shortage: Shortage, fixes: &[Fix]) -> String {
    let steps = |Fix { changes, fixed }: &Fix| {
        changes.iter().map(|change| step(*change, fixed)).collect::<Vec<_>>().join(", and ")
    };
    let fixes: Vec<_> = fixes.iter().map(steps).collect();
    format!("{} To get enough, {}.", cause(setup, shortage), fixes.join(", or "))
}

pub(super) fn unknown_value(field: &str, given: &str, listed: &str, has_more: bool) -> String {
    let more = if has_more { " and more" } else { "" };
    format!("No birds have the {field} \"{given}\". This hall has {listed}{more}.")
}

fn cause(setup: &Setup, shortage: Shortage) -> String {
    let media = setup.media.as_str();
    let only = |count| match count {
        1 => "Only 1 bird".to_owned(),
        _ => format!("Only {count} birds"),
    };
    match shortage {
        Shortage::NoMedia => format!(
            "This hall has no {media}: `parlour pack fetch` or `parlour pack import` adds some."
        ),
        Shortage::NoMatch => format!("No birds with {media} match."),
        Shortage::Options { birds, options } => format!("{} for {options} options.", only(birds)),
        Shortage::Questions { birds } => {
            format!("{} with {media} for {} questions.", only(birds), setup.length)
        }
    }
}

fn step(change: Change, fixed: &Setup) -> String {
    match change {
        Change::Family => "choose any family".into(),
        Change::Order => "choose any order".into(),
        Change::Rare => "include rare birds".into(),
        Change::Escapes => "include escapes".into(),
        Change::Country => "set the country to the whole world".into(),
        Change::Media => "choose images as the media".into(),
        Change::Length => format!("lower the length to {}", fixed.length),
        Change::Repeat => "let birds repeat".into(),
        Change::Level => format!("play at the {} level", fixed.level.as_str()),
    }
}
