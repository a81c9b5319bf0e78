//! Why a setup makes no game, and what to change.

mod api;
mod form;

use parlour_packs::{Catalog, WORLD};
use parlour_rules::{
    Refusal,
    quiz::{Level, Media, Setup},
};

use crate::pool;

/// Who the advice is for. A player knows a setting by its label on the form, and a client of the
/// API knows it by its field.
#[derive(Clone, Copy)]
pub(crate) enum Wording {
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
}

/// Changes that together give a setup enough birds.
struct Fix {
    changes: Vec<Change>,
    /// The setup once they are made.
    fixed: Setup,
}

/// What a setup has too little of.
#[derive(Clone, Copy)]
enum Shortage {
    /// No installed pack has the chosen kind of media.
    NoMedia,
    /// No bird that passes the filters has it.
    NoMatch,
    /// Fewer birds than a question has options.
    Options { birds: usize, options: usize },
    /// Fewer birds with that media than there are questions.
    Questions { birds: usize },
}

/// Every change that is enough by itself. If there is none, the fewest and smallest changes that
/// are enough together.
fn fixes(catalog: &Catalog, setup: &Setup) -> Vec<Fix> {
    // A set of changes is a number, with a bit for each entry of `BY_SIZE`.
    let try_set = |set: u32| {
        let chosen = Change::BY_SIZE.into_iter().zip(0..).filter(|(_, bit)| set & (1 << bit) != 0);
        let mut changes: Vec<_> = chosen.map(|(change, _)| change).collect();
        changes.sort();
        let mut fixed = setup.clone();
        changes.iter().for_each(|change| change.apply(catalog, &mut fixed));
        pool::is_playable(catalog, &fixed).then_some(Fix { changes, fixed })
    };
    let of_size =
        |size| (1..1u32 << Change::BY_SIZE.len()).filter(move |set| set.count_ones() == size);
    let mut fixes: Vec<_> = of_size(1).filter_map(try_set).collect();
    fixes.sort_by_key(|fix| fix.changes[0]);
    if fixes.is_empty() {
        fixes.extend((2..=Change::BY_SIZE.len() as u32).flat_map(of_size).find_map(try_set));
    }
    fixes
}

fn shortage(catalog: &Catalog, setup: &Setup) -> Shortage {
    if !catalog.has(pool::kind(setup.media)) {
        return Shortage::NoMedia;
    }
    match (pool::counts(catalog, setup), setup.level.options()) {
        ((_, 0), _) => Shortage::NoMatch,
        ((birds, _), options) if birds < options => Shortage::Options { birds, options },
        ((_, birds), _) => Shortage::Questions { birds },
    }
}

pub(crate) fn too_few(catalog: &Catalog, setup: &Setup, wording: Wording) -> Refusal {
    let (shortage, fixes) = (shortage(catalog, setup), fixes(catalog, setup));
    let fields: Vec<_> = fixes.iter().flat_map(|fix| &fix.changes).map(|it| it.field()).collect();
    match wording {
        Wording::Form => {
            parlour_ui::text::refusal("too_few_birds", form::too_few(setup, shortage, &fixes))
        }
        Wording::Api => Refusal::invalid("too_few_birds", api::too_few(setup, shortage, &fixes))
            .with("loosen", fields.join(",")),
    }
}

/// Says that `given` is not among the `known` values of a field, and lists the first of those.
pub(crate) fn unknown_value(field: &str, given: &str, known: &[&str], wording: Wording) -> String {
    const MAX_LISTED: usize = 20;
    let given: String = given.chars().take(40).collect();
    let listed = known[..known.len().min(MAX_LISTED)].join(", ");
    let has_more = known.len() > MAX_LISTED;
    match wording {
        Wording::Form => form::unknown_value(field, &given, &listed, has_more),
        Wording::Api => api::unknown_value(field, &given, &listed, has_more),
    }
}
