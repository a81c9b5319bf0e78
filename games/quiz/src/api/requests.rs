//! The bodies of the quiz's requests. Clients differ, so several spellings of a value are accepted.

use parlour_rules::{
    RoomId,
    quiz::{Command, Setup, SpeciesId},
};
use parlour_service::Problem;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use utoipa::ToSchema;

use crate::request::Request;

/// Reads a game's settings. A null is a field left out, and a game's own JSON can be sent back.
pub fn setup(mut fields: Map<String, Value>) -> Result<Request, Problem> {
    fields.retain(|_, value| !value.is_null());
    for (field, value) in &mut fields {
        match (field.as_str(), &*value) {
            ("country", Value::Object(country)) => *value = json!(country.get("code")),
            ("length", Value::String(digits)) => {
                *value = digits.parse::<u64>().map_or_else(|_| json!(digits), Value::from);
            }
            _ => {}
        }
        // Each field is checked alone, because serde's own message does not name the bad one.
        if let Err(cause) = Request::deserialize(json!({ field.as_str(): value })) {
            let message = match field.as_str() {
                "length" => format!("The length is 1 to {} questions.", Setup::MAX_LENGTH),
                _ => format!("Bad `{field}`: {cause}."),
            };
            return Err(Problem::new(400, &format!("invalid_{field}"), message));
        }
    }
    Request::deserialize(Value::Object(fields)).map_err(|_| Problem::internal())
}

/// With neither `answer_id` nor `answer`, the player passes.
#[derive(Deserialize, ToSchema)]
pub struct NewAnswer {
    /// The player's JWT. Beside an `Authorization` header, it must be the same player's.
    pub player_token: Option<String>,
    #[schema(value_type = String)]
    question_id: Value,
    /// An option's `id`, as a number or a string.
    #[serde(default)]
    #[schema(value_type = Option<u16>)]
    answer_id: Value,
    /// The bird's name, in the game's language, in English or in Latin.
    #[serde(alias = "answer_text", alias = "text")]
    answer: Option<String>,
}

impl NewAnswer {
    /// The room and the number of the question.
    pub fn question(&self) -> Result<(RoomId, u16), Problem> {
        question(self.question_id.as_str().unwrap_or_default())
    }

    pub fn command(&self) -> Result<Command, Problem> {
        let digits = match &self.answer_id {
            Value::Null => None,
            Value::String(digits) => Some(digits.clone()).filter(|digits| !digits.is_empty()),
            number => Some(number.to_string()),
        };
        let species_id = digits.map(|digits| digits.parse::<SpeciesId>()).transpose();
        let species_id = species_id.map_err(|_| {
            let message = "`answer_id` is the id of an option. Send a typed name as `answer`.";
            Problem::new(400, "not_an_option", message)
        })?;
        Ok(Command::Answer { sequence: self.question()?.1, species_id, name: self.answer.clone() })
    }
}

pub fn question(id: &str) -> Result<(RoomId, u16), Problem> {
    RoomId::parse_part(id).filter(|(_, sequence)| *sequence > 0).ok_or_else(no_such_question)
}

pub fn no_such_question() -> Problem {
    Problem::new(404, "question_not_found", "There is no such question.")
}
