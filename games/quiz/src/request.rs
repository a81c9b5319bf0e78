//! All that a host can ask of a new quiz, as the API takes it.

use std::collections::BTreeMap;

use parlour_rules::quiz::{Night, Setup};
use serde::{Deserialize, de::IgnoredAny};
use utoipa::ToSchema;

#[derive(Default, Deserialize, ToSchema)]
#[schema(as = QuizRequest)]
pub struct Request {
    #[serde(flatten)]
    pub setup: Setup,
    #[serde(flatten)]
    pub night: Night,
    /// A set's id. The quiz is then on that set, and the settings that choose birds do not count.
    pub set: Option<String>,
    /// A pack's name. The quiz then has only that pack's birds.
    pub pack: Option<String>,
    /// Pages then show everyone the birds' names in `language`, and not in their own.
    #[serde(default)]
    pub fixed_names: bool,
    /// `POST /api/rooms` refuses these. The quiz's own routes were released ignoring them.
    #[serde(flatten)]
    #[schema(ignore)]
    pub unknown_fields: BTreeMap<String, IgnoredAny>,
}
