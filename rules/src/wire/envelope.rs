//! What every room tells about itself, whatever its game.

use serde::{Deserialize, Serialize};

use crate::{
    Coins, Millis, Name, PlayerId, Refusal, RoomCode, RoomId,
    ids::breaks_layout,
    room::{Lobby, Member},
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
    /// Set in a room of over 100, whose `lobby` lists only the host and the latest to arrive.
    pub member_count: Option<usize>,
    /// In such a room, the viewer's own entry, if they are a member.
    pub your_member: Option<MemberView>,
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

impl From<&Member> for MemberView {
    fn from(member: &Member) -> Self {
        let Member { id, name, bot, .. } = member.clone();
        Self { id, name, bot, present: member.is_present() }
    }
}

impl From<&Lobby> for LobbyView {
    fn from(lobby: &Lobby) -> Self {
        Self::listing(lobby, 0)
    }
}

impl LobbyView {
    /// How many of a big room's members are listed, besides the host. It is what fits on a TV.
    pub const LATEST_MEMBERS: usize = 47;

    /// The lobby as a view has it, which does not grow with a big room.
    pub(super) fn abridged(lobby: &Lobby) -> Self {
        let skip = if lobby.is_big() { lobby.members.len() - Self::LATEST_MEMBERS } else { 0 };
        Self::listing(lobby, skip)
    }

    fn listing(lobby: &Lobby, skip: usize) -> Self {
        let (earlier, latest) = lobby.members.split_at(skip);
        let host = earlier.iter().find(|member| lobby.is_host(&member.id));
        Self {
            code: lobby.code().cloned(),
            host: lobby.host.clone(),
            members: host.into_iter().chain(latest).map(MemberView::from).collect(),
            paused: lobby.paused_at_ms.is_some(),
            ended: lobby.has_ended(),
            rematch: lobby.rematch,
        }
    }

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
