//! The message that carries a view: writing it for a whole room, and reading it.

use serde::Serialize;

use super::{Envelope, Extras, LobbyView, merge_objects};
use crate::{Coins, Game, Millis, PlayerId, RoomId, SplitView, room::Room};

/// An [`Envelope`], any [`Extras`] and a game's view, as one flat JSON object.
///
/// It stays text until a part is asked for, so code that carries it need not know the game.
#[derive(Clone, Debug, PartialEq)]
pub struct ViewMessage {
    pub(super) room: RoomId,
    pub(super) seq: u64,
    pub(super) now_ms: Millis,
    pub(super) json: String,
}

impl ViewMessage {
    pub fn envelope(&self) -> serde_json::Result<Envelope> {
        serde_json::from_str(&self.json)
    }

    pub fn extras(&self) -> serde_json::Result<Extras> {
        serde_json::from_str(&self.json)
    }

    /// Fails if the room is of another game, whose view has other fields.
    pub fn view<G: Game>(&self) -> serde_json::Result<G::View> {
        serde_json::from_str(&self.json)
    }

    pub fn as_json(&self) -> &str {
        &self.json
    }

    pub fn into_json(self) -> String {
        self.json
    }
}

/// The fields of a view message that are the same for everyone in a room, already serialised.
///
/// An engine makes one each time a room changes, and from it a [`ViewMessage`] for each viewer.
#[derive(Clone, Debug)]
pub struct SharedView {
    seq: u64,
    json: String,
}

#[derive(Serialize)]
struct RoomFields {
    #[serde(rename = "type")]
    view_type: &'static str,
    room: RoomId,
    seq: u64,
    lobby: LobbyView,
    #[serde(skip_serializing_if = "Option::is_none")]
    rematch_stake: Option<Coins>,
}

#[derive(Serialize)]
struct ViewerFields<'a> {
    now_ms: Millis,
    you: Option<&'a PlayerId>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    you_were_removed: bool,
}

impl SharedView {
    /// `seq` is the length of the room's log.
    pub fn new<G: SplitView>(room: &Room<G>, seq: u64) -> serde_json::Result<Self> {
        let lobby = room.lobby();
        let fields = serde_json::to_string(&RoomFields {
            view_type: G::VIEW_TYPE,
            room: lobby.id,
            seq,
            lobby: lobby.into(),
            rematch_stake: (lobby.has_ended() && !lobby.is_matched()).then(|| room.usual_stake()),
        })?;
        let public = serde_json::to_string(&room.public_view())?;
        Ok(Self { seq, json: merge_objects(&[&fields, &public])? })
    }

    /// Adds the viewer's own part. `room` is the one given to [`SharedView::new`], and a `viewer` of
    /// `None` is a spectator.
    pub fn message<G: SplitView>(
        &self,
        room: &Room<G>,
        viewer: Option<&PlayerId>,
        now_ms: Millis,
    ) -> serde_json::Result<ViewMessage> {
        let you_were_removed = viewer.is_some_and(|viewer| room.lobby().has_removed(viewer));
        let fields =
            serde_json::to_string(&ViewerFields { now_ms, you: viewer, you_were_removed })?;
        let own = serde_json::to_string(&room.own_view(viewer))?;
        let json = merge_objects(&[&self.json, &fields, &own])?;
        Ok(ViewMessage { room: room.lobby().id, seq: self.seq, now_ms, json })
    }
}
