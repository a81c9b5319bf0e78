//! Turns the engine's answers into the messages of [`parlour_rules::wire`].

use parlour_engine::{Accepted, ActionId};
use parlour_rules::{
    RoomId,
    wire::{Ack, ErrorMessage, ServerMessage},
};
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::{Problem, api::nesting};

pub fn ack(key: &ActionId, Accepted { room, seq, reply }: Accepted) -> Ack {
    Ack::new(room, seq, key.to_string(), RawValue::from_string(reply).unwrap_or_default())
}

pub fn error(problem: Problem, key: Option<&ActionId>, room: RoomId, seq: u64) -> ServerMessage {
    let error = ErrorMessage::new(room, seq, problem.status, problem.error, problem.message);
    ServerMessage::Error(
        error.with_action_id(key.map(ActionId::to_string)).with_detail(problem.detail),
    )
}

/// A command's `actionId`, if it has one.
pub fn action_id_of(command: &str) -> Result<Option<ActionId>, Problem> {
    #[derive(Deserialize)]
    struct Tagged {
        #[serde(rename = "actionId")]
        action_id: Option<String>,
    }
    nesting::check(command.as_bytes())?;
    let tagged: Tagged = serde_json::from_str(command).map_err(|error| {
        Problem::new(400, "invalid_json", format!("A command is a JSON object: {error}."))
    })?;
    Ok(tagged.action_id.map(|id| id.parse()).transpose()?)
}
