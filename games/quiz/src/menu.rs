//! What the settings form can offer. The server fills it from the installed packs.

use parlour_rules::quiz::Media;
use serde::{Deserialize, Serialize};

/// The choices that a hall's packs offer, given the settings chosen so far.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ssr", derive(utoipa::ToSchema), schema(as = QuizMenu))]
pub struct Menu {
    pub packs: Vec<Choice>,
    pub countries: Vec<Choice>,
    pub languages: Vec<Choice>,
    pub orders: Vec<Choice>,
    pub families: Vec<Choice>,
    /// The kinds that any bird has.
    pub media: Vec<Media>,
    /// How many birds these settings could ask about.
    pub birds: usize,
    /// Why these settings make no game, and what to change.
    pub problem: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ssr", derive(utoipa::ToSchema))]
pub struct Choice {
    pub value: String,
    pub label: String,
}
