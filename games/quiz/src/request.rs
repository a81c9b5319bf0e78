//! All that a host can ask of a new quiz, as the API takes it.

use parlour_rules::quiz::{Night, Setup};
use serde::Deserialize;
use utoipa::ToSchema;

#[derive(Deserialize, ToSchema)]
#[schema(as = QuizRequest)]
pub struct Request {
    #[serde(flatten)]
    pub setup: Setup,
    #[serde(flatten)]
    pub night: Night,
}
