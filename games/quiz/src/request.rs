//! All that a host can ask of a new quiz, as the API takes it.

use parlour_rules::quiz::{Night, Setup};
use serde::Deserialize;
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
}
