//! What to change when a setup has too few birds.

use parlour_packs::{Catalog, WORLD};
use parlour_rules::{
    Refusal,
    quiz::{Level, Media, Setup},
};

use super::{help, pool};

/// Advice names a setting as its reader knows it: by the form's label, or by the API's field.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wording {
    Form,
    Api,
}

/// One setting made looser, in the order in which they are applied and listed. The length and the
/// level come after the filters, because they adapt to the birds that the filters leave.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    Family,
    Order,
    Rare,
    Escapes,
    Country,
    Media,
    Length,
    Repeat,
    Level,
}

impl Change {
    /// Those that alter the game least come first.
    const BY_SIZE: [Self; 9] = [
        Self::Length,
        Self::Repeat,
        Self::Rare,
        Self::Escapes,
        Self::Level,
        Self::Family,
        Self::Order,
        Self::Country,
        Self::Media,
    ];

    fn apply(self, catalog: &Catalog, setup: &mut Setup) {
        match self {
            Self::Family => setup.tax_family = None,
            Self::Order => setup.tax_order = None,
            Self::Rare => setup.include_rare = true,
            Self::Escapes => setup.include_escapes = true,
            Self::Country => setup.country = WORLD.into(),
            Self::Media => setup.media = Media::Images,
            Self::Length => {
                setup.length = pool::counts(catalog, setup).1.clamp(1, setup.length.into()) as u16;
            }
            Self::Repeat => setup.repeat = true,
            Self::Level => {
                let has_options = pool::counts(catalog, setup).0 >= Level::Beginner.options();
                setup.level = if has_options { Level::Beginner } else { Level::Intermediate };
            }
        }
    }

    fn field(self) -> &'static str {
        match self {
            Self::Family => "tax_family",
            Self::Order => "tax_order",
            Self::Rare => "include_rare",
            Self::Escapes => "include_escapes",
            Self::Country => "country",
            Self::Media => "media",
            Self::Length => "length",
            Self::Repeat => "repeat",
            Self::Level => "level",
        }
    }

    /// `fixed` is the setup once the advice has been taken.
    fn words(self, fixed: &Setup, wording: Wording) -> String {
        match (self, wording) {
            (Self::Family, _) => "choose any family".into(),
            (Self::Order, _) => "choose any order".into(),
            (Self::Rare, _) => "include rare birds".into(),
            (Self::Escapes, _) => "include escapes".into(),
            (Self::Repeat, _) => "let birds repeat".into(),
            (Self::Country, Wording::Form) => "set “Birds of” to Whole world".into(),
            (Self::Country, Wording::Api) => "set the country to the whole world".into(),
            (Self::Media, Wording::Form) => "name it from Pictures".into(),
            (Self::Media, Wording::Api) => "choose images as the media".into(),
            (Self::Length, Wording::Form) => format!("lower Questions to {}", fixed.length),
            (Self::Length, Wording::Api) => format!("lower the length to {}", fixed.length),
            (Self::Level, Wording::Form) => {
                format!("set Level to {}", help::level_words(fixed.level).0)
            }
            (Self::Level, Wording::Api) => format!("play at the {} level", fixed.level.as_str()),
        }
    }
}

/// Every change that is enough by itself. If there is none, the fewest and smallest changes that
/// are enough together. Each fix comes with the setup that it leads to.
fn fixes(catalog: &Catalog, setup: &Setup) -> Vec<(Vec<Change>, Setup)> {
    // A set of changes is a number, with a bit for each entry of `BY_SIZE`.
    let try_set = |set: u32| {
        let chosen = Change::BY_SIZE.into_iter().zip(0..).filter(|(_, bit)| set & (1 << bit) != 0);
        let mut changes: Vec<_> = chosen.map(|(change, _)| change).collect();
        changes.sort();
        let mut fixed = setup.clone();
        changes.iter().for_each(|change| change.apply(catalog, &mut fixed));
        pool::is_playable(catalog, &fixed).then_some((changes, fixed))
    };
    let of_size =
        |size| (1..1u32 << Change::BY_SIZE.len()).filter(move |set| set.count_ones() == size);
    let mut fixes: Vec<_> = of_size(1).filter_map(try_set).collect();
    fixes.sort_by_key(|(changes, _)| changes[0]);
    if fixes.is_empty() {
        fixes.extend((2..=Change::BY_SIZE.len() as u32).flat_map(of_size).find_map(try_set));
    }
    fixes
}

pub(super) fn too_few(catalog: &Catalog, setup: &Setup, wording: Wording) -> Refusal {
    let (mut fields, mut ways) = (Vec::new(), Vec::new());
    for (changes, fixed) in fixes(catalog, setup) {
        fields.extend(changes.iter().map(|change| change.field()));
        let steps: Vec<_> = changes.iter().map(|change| change.words(&fixed, wording)).collect();
        ways.push(steps.join(", and "));
    }
    let message =
        format!("{} To get enough, {}.", shortage(catalog, setup, wording), ways.join(", or "));
    Refusal::invalid("too_few_birds", message).with("loosen", fields.join(","))
}

fn shortage(catalog: &Catalog, setup: &Setup, wording: Wording) -> String {
    let media = match wording {
        Wording::Form => help::media_word(setup.media).to_lowercase(),
        Wording::Api => setup.media.as_str().to_owned(),
    };
    if !catalog.has(pool::kind(setup.media)) {
        return format!(
            "This hall has no {media}: `parlour pack fetch` or `parlour pack import` adds some."
        );
    }
    let only = |count| match count {
        1 => "Only 1 bird".to_owned(),
        _ => format!("Only {count} birds"),
    };
    match (pool::counts(catalog, setup), setup.level.options()) {
        ((_, 0), _) => format!("No birds with {media} match."),
        ((birds, _), options) if birds < options => {
            format!("{} for {options} options.", only(birds))
        }
        ((_, askable), _) => {
            format!("{} with {media} for {} questions.", only(askable), setup.length)
        }
    }
}
