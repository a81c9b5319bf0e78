//! The birds that a typed answer is completed from.

use parlour_rules::quiz::{Fit, Species, Spelling};
use serde::{Deserialize, Serialize};

/// A bird of the game, as the server sends it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChecklistBird {
    pub species: Species,
    /// Set where it differs from the name in the game's language.
    pub english_name: Option<String>,
    /// Whether it is neither rare nor an escape in the game's country.
    pub is_common: bool,
}

/// Each name is prepared once, because all of them are searched at every key press.
#[derive(Default)]
pub(crate) struct Checklist(Vec<Entry>);

struct Entry {
    bird: ChecklistBird,
    name: Spelling,
    english_name: Spelling,
    scientific_name: Spelling,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Suggestion {
    pub species: Species,
    /// Set when it is the English name that fits what was typed.
    pub english_name: Option<String>,
    /// Smaller is likelier: a closer fit, then a common bird before a rare one.
    pub rank: (Fit, bool),
}

impl Checklist {
    pub fn new(birds: Vec<ChecklistBird>) -> Self {
        let entry = |bird: ChecklistBird| Entry {
            name: Spelling::of(&bird.species.name),
            english_name: Spelling::of(bird.english_name.as_deref().unwrap_or_default()),
            scientific_name: Spelling::of(&bird.species.scientific_name),
            bird,
        };
        Self(birds.into_iter().map(entry).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The likeliest birds first.
    pub fn suggest(&self, typed: &Spelling, limit: usize) -> Vec<Suggestion> {
        let mut best: Vec<Suggestion> = Vec::new();
        for Entry { bird, name, english_name, scientific_name } in &self.0 {
            let own =
                name.fit(typed).into_iter().chain(scientific_name.scientific_fit(typed)).min();
            let Some(fit) = own.into_iter().chain(english_name.fit(typed)).min() else { continue };
            let rank = (fit, !bird.is_common);
            let place = best.partition_point(|other| other.rank <= rank);
            if place < limit {
                let english_name = bird.english_name.clone().filter(|_| own != Some(fit));
                best.insert(
                    place,
                    Suggestion { species: bird.species.clone(), english_name, rank },
                );
                best.truncate(limit);
            }
        }
        best
    }
}
