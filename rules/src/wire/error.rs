//! The message that refuses a command. Its detail has a key that varies, so serde cannot derive it.

use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, MapAccess, Visitor},
    ser::SerializeMap,
};
use serde_json::value::RawValue;

use crate::RoomId;

/// A command was refused. The socket stays open.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ErrorMessage {
    pub room: RoomId,
    pub seq: u64,
    /// `None` if the command's key could not be read, or if no command caused the error.
    pub action_id: Option<String>,
    /// The HTTP status that the same request would get.
    pub status: u16,
    /// A stable `snake_case` name. In JSON it is `error`.
    pub code: String,
    /// A sentence in English.
    pub message: String,
    /// A [`Refusal::detail`](crate::Refusal::detail). In JSON it stands beside the other fields.
    pub detail: Option<(String, String)>,
}

impl ErrorMessage {
    pub fn new(
        room: RoomId,
        seq: u64,
        status: u16,
        code: impl Into<String>,
        message: impl Into<String>,
    ) -> Self {
        let (code, message) = (code.into(), message.into());
        Self { room, seq, action_id: None, status, code, message, detail: None }
    }

    pub fn with_action_id(self, action_id: Option<String>) -> Self {
        Self { action_id, ..self }
    }

    pub fn with_detail(self, detail: Option<(String, String)>) -> Self {
        Self { detail, ..self }
    }
}

const FIXED_KEYS: [&str; 7] = ["type", "room", "seq", "actionId", "status", "error", "message"];

impl Serialize for ErrorMessage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("type", "error")?;
        map.serialize_entry("room", &self.room)?;
        map.serialize_entry("seq", &self.seq)?;
        map.serialize_entry("actionId", &self.action_id)?;
        map.serialize_entry("status", &self.status)?;
        map.serialize_entry("error", &self.code)?;
        map.serialize_entry("message", &self.message)?;
        if let Some((key, value)) = &self.detail
            && !FIXED_KEYS.contains(&key.as_str())
        {
            map.serialize_entry(key, value)?;
        }
        map.end()
    }
}

impl<'de> Deserialize<'de> for ErrorMessage {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(ErrorVisitor)
    }
}

struct ErrorVisitor;

impl<'de> Visitor<'de> for ErrorVisitor {
    type Value = ErrorMessage;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an error message")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<ErrorMessage, A::Error> {
        let (mut room, mut seq, mut action_id, mut status) = (None, None, None, None);
        let (mut code, mut message, mut detail) = (None, None, None);
        while let Some(key) = map.next_key::<String>()? {
            match key.as_str() {
                "type" => drop(map.next_value::<String>()?),
                "room" => room = Some(map.next_value()?),
                "seq" => seq = Some(map.next_value()?),
                "actionId" => action_id = map.next_value()?,
                "status" => status = Some(map.next_value()?),
                "error" => code = Some(map.next_value()?),
                "message" => message = Some(map.next_value()?),
                // A detail is text. Any other field is from a later release, and is skipped.
                _ => {
                    let value = serde_json::from_str(map.next_value::<Box<RawValue>>()?.get());
                    detail = detail.or(value.ok().map(|value| (key, value)));
                }
            }
        }
        Ok(ErrorMessage {
            room: room.ok_or_else(|| Error::missing_field("room"))?,
            seq: seq.ok_or_else(|| Error::missing_field("seq"))?,
            action_id,
            status: status.ok_or_else(|| Error::missing_field("status"))?,
            code: code.ok_or_else(|| Error::missing_field("error"))?,
            message: message.ok_or_else(|| Error::missing_field("message"))?,
            detail,
        })
    }
}
