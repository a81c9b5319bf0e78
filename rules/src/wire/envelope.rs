//! What every room tells about itself, whatever its game.

use serde::{Deserialize, Serialize};

use crate::{
    Coins, Millis, Name, PlayerId, Refusal, RoomCode, RoomId, ids::breaks_layout, room::Lobby,
};

/// The fields that stand beside a game's own in every view message.
///
/// A view message is one flat JSON object, so a client reads the same text twice: once as an
/// envelope and once as the game's view.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Envelope {
    /// The game's view type, such as `bingo/state`.
    #[serde(rename = "type")]
    pub view_type: String,
    pub room: RoomId,
    /// The length of the room's log. A client drops a view older than the one it has, except for
    /// the first on a new connection.
    pub seq: u64,
    /// The hall's clock, which all deadlines go by.
    pub now_ms: Millis,
    pub you: Option<PlayerId>,
    pub lobby: LobbyView,
}

/// Fields that stand beside the [`Envelope`]'s in some view messages. One that is absent has its
/// default.
///
/// ```
/// # use parlour_rules::wire::Extras;
/// let extras: Extras = serde_json::from_str(r#"{"seq": 9, "rematch_stake": 500}"#).unwrap();
/// assert_eq!((extras.rematch_stake, extras.you_were_removed), (500, false));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Extras {
    /// The host removed the viewer, who can join neither this room nor its rematch.
    pub you_were_removed: bool,
    /// What a seat in the rematch costs. It is sent once a hosted room has ended.
    pub rematch_stake: Coins,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct LobbyView {
    /// Set for private rooms.
    pub code: Option<RoomCode>,
    pub host: Option<PlayerId>,
    pub members: Vec<MemberView>,
    pub paused: bool,
    pub ended: bool,
    /// The room that the host opened for a rematch.
    pub rematch: Option<RoomId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct MemberView {
    pub id: PlayerId,
    pub name: Name,
    pub bot: bool,
    pub present: bool,
}

impl From<&Lobby> for LobbyView {
    fn from(lobby: &Lobby) -> Self {
        let members = lobby.members.iter().map(|member| MemberView {
            id: member.id.clone(),
            name: member.name.clone(),
            bot: member.bot,
            present: member.is_present(),
        });
        Self {
            code: lobby.code().cloned(),
            host: lobby.host.clone(),
            members: members.collect(),
            paused: lobby.paused_at_ms.is_some(),
            ended: lobby.has_ended(),
            rematch: lobby.rematch,
        }
    }
}

impl LobbyView {
    pub fn member(&self, player: &PlayerId) -> Option<&MemberView> {
        self.members.iter().find(|member| member.id == *player)
    }
}

/// A line of room chat. A quick reaction is a line that holds one emoji.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct ChatLine {
    /// Counts up from 1 in each room.
    pub number: u64,
    pub player: PlayerId,
    pub name: Name,
    pub text: String,
    pub at_ms: Millis,
}

impl ChatLine {
    pub const MAX_CHARS: usize = 200;

    /// The text as it will be shown: trimmed, and on one line.
    pub fn clean(text: &str) -> Result<String, Refusal> {
        let text = text.replace(breaks_layout, " ");
        match text.trim().chars().count() {
            1..=Self::MAX_CHARS => Ok(text.trim().to_owned()),
            _ => Err(Refusal::invalid("invalid_chat", "A chat line has 1 to 200 characters.")),
        }
    }
}
