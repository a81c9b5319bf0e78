//! What the hall sends down a room's socket.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::value::RawValue;

use super::{ChatLine, ErrorMessage, ViewMessage};
use crate::{Game, Millis, RoomId};

/// A message from the hall. Each has a `type`, the `room`, and `seq`, the length of the room's log.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum ServerMessage {
    Hello(Hello),
    Heartbeat(Heartbeat),
    Chat(Chat),
    Ack(Ack),
    Error(ErrorMessage),
    /// Its `type` is the game's [`Game::VIEW_TYPE`].
    View(ViewMessage),
}

/// The fields that tell what a message is.
#[derive(Deserialize)]
struct Heading {
    #[serde(rename = "type")]
    message_type: String,
    room: RoomId,
    seq: u64,
    now_ms: Option<Millis>,
    lobby: Option<de::IgnoredAny>,
}

impl ServerMessage {
    /// Reads a message. It fails on a `type` that a later release added, which a client can skip.
    pub fn parse(json: &str) -> serde_json::Result<Self> {
        let Heading { message_type, room, seq, now_ms, lobby } = serde_json::from_str(json)?;
        match (message_type.as_str(), now_ms, lobby) {
            ("hello", ..) => serde_json::from_str(json).map(Self::Hello),
            ("heartbeat", Some(now_ms), _) => Ok(Self::Heartbeat(Heartbeat { room, seq, now_ms })),
            ("chat", ..) => serde_json::from_str(json).map(Self::Chat),
            ("ack", ..) => serde_json::from_str(json).map(Self::Ack),
            ("error", ..) => serde_json::from_str(json).map(Self::Error),
            // Each game names its own view, so a view is known by its fields.
            (_, Some(now_ms), Some(_)) => {
                Ok(Self::View(ViewMessage { room, seq, now_ms, json: json.to_owned() }))
            }
            _ => Err(de::Error::custom("not a message that this release knows")),
        }
    }

    /// The text to send. A view is text already, and is not copied.
    pub fn into_json(self) -> serde_json::Result<String> {
        match self {
            Self::View(view) => Ok(view.into_json()),
            other => serde_json::to_string(&other),
        }
    }

    pub fn room(&self) -> RoomId {
        self.room_and_seq().0
    }

    pub fn seq(&self) -> u64 {
        self.room_and_seq().1
    }

    /// The hall's clock as it sent a view or a heartbeat.
    pub fn now_ms(&self) -> Option<Millis> {
        match self {
            Self::Heartbeat(Heartbeat { now_ms, .. }) | Self::View(ViewMessage { now_ms, .. }) => {
                Some(*now_ms)
            }
            _ => None,
        }
    }

    fn room_and_seq(&self) -> (RoomId, u64) {
        match *self {
            Self::Hello(Hello { room, seq, .. })
            | Self::Heartbeat(Heartbeat { room, seq, .. })
            | Self::Chat(Chat { room, seq, .. })
            | Self::Ack(Ack { room, seq, .. })
            | Self::Error(ErrorMessage { room, seq, .. })
            | Self::View(ViewMessage { room, seq, .. }) => (room, seq),
        }
    }
}

impl Serialize for ServerMessage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Hello(message) => message.serialize(serializer),
            Self::Heartbeat(message) => message.serialize(serializer),
            Self::Chat(message) => message.serialize(serializer),
            Self::Ack(message) => message.serialize(serializer),
            Self::Error(message) => message.serialize(serializer),
            Self::View(message) => super::serialize_json(message.as_json(), serializer),
        }
    }
}

impl<'de> Deserialize<'de> for ServerMessage {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(Box::<RawValue>::deserialize(deserializer)?.get()).map_err(de::Error::custom)
    }
}

/// The first message on a socket.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename = "hello")]
#[non_exhaustive]
pub struct Hello {
    pub room: RoomId,
    pub seq: u64,
    /// Changes when an upgrade changes the pages.
    pub build: String,
    /// The longest that the hall stays silent.
    pub heartbeat_ms: Millis,
}

impl Hello {
    pub fn new(room: RoomId, seq: u64, build: impl Into<String>, heartbeat_ms: Millis) -> Self {
        Self { room, seq, build: build.into(), heartbeat_ms }
    }
}

/// Sent when there was nothing else to send, so that a client can tell a quiet room from a dead
/// socket.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename = "heartbeat")]
#[non_exhaustive]
pub struct Heartbeat {
    pub room: RoomId,
    pub seq: u64,
    pub now_ms: Millis,
}

impl Heartbeat {
    pub fn new(room: RoomId, seq: u64, now_ms: Millis) -> Self {
        Self { room, seq, now_ms }
    }
}

/// The recent lines of chat on a new socket, and new lines after that.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename = "chat")]
#[non_exhaustive]
pub struct Chat {
    pub room: RoomId,
    pub seq: u64,
    pub lines: Vec<ChatLine>,
}

impl Chat {
    pub fn new(room: RoomId, seq: u64, lines: Vec<ChatLine>) -> Self {
        Self { room, seq, lines }
    }
}

/// A command is in the room's log for good.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Ack {
    /// Always `ack`.
    // A field and not serde's `tag`, so that the schema lists it.
    #[serde(rename = "type")]
    message_type: String,
    #[serde(rename = "actionId")]
    pub action_id: String,
    pub room: RoomId,
    /// Views with this `seq` or a later one show the command's effect. It is 0 for chat.
    pub seq: u64,
    /// The game's answer, if it has one.
    #[cfg_attr(feature = "schema", schema(value_type = Value))]
    pub reply: Box<RawValue>,
}

impl Ack {
    pub fn new(room: RoomId, seq: u64, action_id: impl Into<String>, reply: Box<RawValue>) -> Self {
        Self { message_type: "ack".into(), action_id: action_id.into(), room, seq, reply }
    }

    /// The answer to a move or a join in a room of game `G`.
    pub fn reply<G: Game>(&self) -> serde_json::Result<G::Reply> {
        serde_json::from_str(self.reply.get())
    }
}
