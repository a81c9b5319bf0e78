//! What a client sends to a room.

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, DeserializeOwned},
    ser::{self, Error as _},
};
use serde_json::value::RawValue;

use super::{merge_objects, serialize_json};
use crate::{Refusal, room::RoomCommand};

const CHAT: &str = "chat";

/// The values of `type` that mean the same in every room, and so are no game's to use.
pub(super) fn reserved_types() -> impl Iterator<Item = &'static str> {
    RoomCommand::TYPES.into_iter().chain([CHAT])
}

/// A room's command, a line of chat, or a move in the room's game.
///
/// `C` is the game's [`Command`](crate::Game::Command). A reader that does not yet know the room's
/// game can use `Box<RawValue>`, which keeps a move as JSON.
///
/// ```
/// use parlour_rules::{bingo, room::RoomCommand, wire::ClientMessage};
///
/// let parse = ClientMessage::<bingo::Command>::parse;
/// assert_eq!(parse(r#"{"type": "claim"}"#), Ok(ClientMessage::Game(bingo::Command::Claim)));
/// assert_eq!(parse(r#"{"type": "leave"}"#), Ok(ClientMessage::Room(RoomCommand::Leave)));
/// assert_eq!(parse(r#"{"type": "fold"}"#).unwrap_err().code, "invalid_command");
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ClientMessage<C> {
    Room(RoomCommand),
    Chat { text: String },
    Game(C),
}

#[derive(Deserialize)]
struct Label {
    #[serde(rename = "type")]
    command_type: String,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename = "chat")]
struct Chat<T> {
    text: T,
}

impl<C: DeserializeOwned> ClientMessage<C> {
    /// Reads a command. Fields that it does not use, such as `actionId`, are ignored.
    pub fn parse(json: &str) -> Result<Self, Refusal> {
        Self::from_json(json).map_err(Refusal::invalid_command)
    }

    fn from_json(json: &str) -> serde_json::Result<Self> {
        let Label { command_type } = serde_json::from_str(json)?;
        if command_type == CHAT {
            serde_json::from_str(json).map(|Chat { text }| Self::Chat { text })
        } else if RoomCommand::TYPES.contains(&command_type.as_str()) {
            serde_json::from_str(json).map(Self::Room)
        } else {
            serde_json::from_str(json).map(Self::Game)
        }
    }
}

impl<C: Serialize> ClientMessage<C> {
    /// Fails for a game's command that has no `type`, or one that would be read as the room's.
    pub fn to_json(&self) -> serde_json::Result<String> {
        match self {
            Self::Room(command) => serde_json::to_string(command),
            Self::Chat { text } => serde_json::to_string(&Chat { text }),
            Self::Game(command) => {
                let json = serde_json::to_string(command)?;
                let Label { command_type } = serde_json::from_str(&json)?;
                if reserved_types().any(|reserved| reserved == command_type) {
                    let cause = format!("`{command_type}` is a command of every room");
                    return Err(serde_json::Error::custom(cause));
                }
                Ok(json)
            }
        }
    }
}

/// A [`ClientMessage`] with the key that makes it safe to send again.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Request<C> {
    /// The answer repeats it. Without one the hall makes one up, and a repeat counts twice.
    pub action_id: Option<String>,
    pub message: ClientMessage<C>,
}

#[derive(Serialize, Deserialize)]
struct Key<T> {
    #[serde(rename = "actionId", skip_serializing_if = "Option::is_none")]
    action_id: Option<T>,
}

impl<C> Request<C> {
    pub fn new(action_id: Option<String>, message: ClientMessage<C>) -> Self {
        Self { action_id, message }
    }
}

impl<C: DeserializeOwned> Request<C> {
    pub fn parse(json: &str) -> Result<Self, Refusal> {
        Self::from_json(json).map_err(Refusal::invalid_command)
    }

    fn from_json(json: &str) -> serde_json::Result<Self> {
        let Key { action_id } = serde_json::from_str(json)?;
        Ok(Self { action_id, message: ClientMessage::from_json(json)? })
    }
}

impl<C: Serialize> Request<C> {
    /// Fails as [`ClientMessage::to_json`] does.
    pub fn to_json(&self) -> serde_json::Result<String> {
        let key = serde_json::to_string(&Key { action_id: self.action_id.as_deref() })?;
        merge_objects(&[&key, &self.message.to_json()?])
    }
}

impl<C: Serialize> Serialize for ClientMessage<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize_json(&self.to_json().map_err(ser::Error::custom)?, serializer)
    }
}

impl<'de, C: DeserializeOwned> Deserialize<'de> for ClientMessage<C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let json = Box::<RawValue>::deserialize(deserializer)?;
        Self::from_json(json.get()).map_err(de::Error::custom)
    }
}

impl<C: Serialize> Serialize for Request<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize_json(&self.to_json().map_err(ser::Error::custom)?, serializer)
    }
}

impl<'de, C: DeserializeOwned> Deserialize<'de> for Request<C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let json = Box::<RawValue>::deserialize(deserializer)?;
        Self::from_json(json.get()).map_err(de::Error::custom)
    }
}
