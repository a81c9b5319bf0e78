//! The room socket's messages other than views. `docs/api.md` describes each.

use parlour_engine::{Accepted, ActionId};
use parlour_rules::{Millis, RoomId, wire::ChatLine};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use crate::Problem;

/// A command is in the room's log for good.
#[derive(Serialize, ToSchema)]
pub struct Ack {
    /// Always `ack`.
    #[serde(rename = "type")]
    message_type: &'static str,
    #[serde(rename = "actionId")]
    action_id: String,
    room: RoomId,
    /// Views with this `seq` or a later one show the command's effect. It is 0 for chat.
    seq: u64,
    /// The game's answer, if it has one.
    #[schema(value_type = Value)]
    reply: Box<RawValue>,
}

impl Ack {
    pub fn new(key: &ActionId, Accepted { room, seq, reply }: Accepted) -> Self {
        let reply = RawValue::from_string(reply).unwrap_or_default();
        Self { message_type: "ack", action_id: key.to_string(), room, seq, reply }
    }
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Notice<'a> {
    Hello { room: RoomId, seq: u64, build: &'a str, heartbeat_ms: Millis },
    Heartbeat { room: RoomId, seq: u64, now_ms: Millis },
    Chat { room: RoomId, seq: u64, lines: &'a [ChatLine] },
}

pub fn text(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("a message is plain data")
}

pub fn error(problem: &Problem, key: Option<&ActionId>, room: RoomId, seq: u64) -> String {
    let mut body = problem.body();
    body.insert("type".into(), "error".into());
    body.insert("status".into(), problem.status.into());
    body.insert("actionId".into(), key.map(ActionId::to_string).into());
    body.insert("room".into(), room.to_string().into());
    body.insert("seq".into(), seq.into());
    text(&body)
}

/// A command's `actionId`, if it has one.
pub fn action_id_of(command: &str) -> Result<Option<ActionId>, Problem> {
    #[derive(Deserialize)]
    struct Tagged {
        #[serde(rename = "actionId")]
        action_id: Option<String>,
    }
    crate::api::nesting::check(command.as_bytes())?;
    let tagged: Tagged = serde_json::from_str(command).map_err(|error| {
        Problem::new(400, "invalid_json", format!("A command is a JSON object: {error}."))
    })?;
    Ok(tagged.action_id.map(|id| id.parse()).transpose()?)
}
