//! The message that carries a view: writing it for a whole room, and reading it.

use std::{
    collections::BTreeMap,
    sync::{Mutex, PoisonError},
};

use serde::{Serialize, ser::Error as _};

use super::{Envelope, Extras, LobbyView, MemberView, change::Change, merge_objects};
use crate::{Coins, Game, Millis, PlayerId, RoomId, SplitView, room::Room};

/// Room for either part of most views, so that writing one seldom has to move it.
const USUAL_PART_BYTES: usize = 4096;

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
#[derive(Debug)]
pub struct SharedView {
    room: RoomId,
    seq: u64,
    pub(super) json: Box<str>,
    /// Empty unless it is a translation.
    language: String,
    /// By the `seq` and language that each starts from. Nearly all sockets need the same one.
    changes: Mutex<BTreeMap<(u64, String), Change>>,
}

/// The fields of a view message that are one viewer's own, already serialised.
#[derive(Clone, Debug)]
pub struct OwnPart {
    now_ms: Millis,
    pub(super) json: Box<str>,
}

#[derive(Serialize)]
struct RoomFields {
    #[serde(rename = "type")]
    view_type: &'static str,
    room: RoomId,
    seq: u64,
    lobby: LobbyView,
    #[serde(skip_serializing_if = "Option::is_none")]
    member_count: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rematch_stake: Option<Coins>,
}

#[derive(Serialize)]
struct ViewerFields<'a> {
    now_ms: Millis,
    you: Option<&'a PlayerId>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    you_were_removed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    your_member: Option<MemberView>,
}

/// One object with the fields of both, written straight into one buffer.
fn write_merged(first: &impl Serialize, second: &impl Serialize) -> serde_json::Result<Box<str>> {
    #[derive(Serialize)]
    struct Merged<A, B> {
        #[serde(flatten)]
        first: A,
        #[serde(flatten)]
        second: B,
    }
    let mut json = Vec::with_capacity(USUAL_PART_BYTES);
    serde_json::to_writer(&mut json, &Merged { first, second })?;
    Ok(str::from_utf8(&json).map_err(serde_json::Error::custom)?.into())
}

impl SharedView {
    /// `seq` is the length of the room's log.
    pub fn new<G: SplitView>(room: &Room<G>, seq: u64) -> serde_json::Result<Self> {
        let lobby = room.lobby();
        let fields = RoomFields {
            view_type: G::VIEW_TYPE,
            room: lobby.id,
            seq,
            lobby: LobbyView::abridged(lobby),
            member_count: lobby.is_big().then_some(lobby.members.len()),
            rematch_stake: (lobby.has_ended() && !lobby.is_matched()).then(|| room.usual_stake()),
        };
        let json = write_merged(&fields, &room.public_view())?;
        Ok(Self { room: lobby.id, seq, json, language: String::new(), changes: Mutex::default() })
    }

    /// One viewer's whole message. Both parts must be of the same state of the room.
    pub fn with(&self, own: &OwnPart) -> serde_json::Result<ViewMessage> {
        let json = merge_objects(&[&self.json, &own.json])?;
        Ok(ViewMessage { room: self.room, seq: self.seq, now_ms: own.now_ms, json })
    }

    /// The same fields in a language, if `translate` gives another JSON object for them.
    pub fn translated(
        &self,
        language: &str,
        translate: impl FnOnce(&str) -> Option<String>,
    ) -> Option<Self> {
        let (json, language) = (translate(&self.json)?.into(), language.into());
        Some(Self { json, language, changes: Mutex::default(), ..*self })
    }

    pub(super) fn change_from(&self, old: &Self) -> Change {
        let mut changes = self.changes.lock().unwrap_or_else(PoisonError::into_inner);
        let work_out = || {
            let mut change = Change::default();
            change.add(&old.json, &self.json);
            change
        };
        changes.entry((old.seq, old.language.clone())).or_insert_with(work_out).clone()
    }
}

impl OwnPart {
    /// A `viewer` of `None` is a spectator.
    pub fn new<G: SplitView>(
        room: &Room<G>,
        viewer: Option<&PlayerId>,
        now_ms: Millis,
    ) -> serde_json::Result<Self> {
        let lobby = room.lobby();
        let member = viewer.filter(|_| lobby.is_big()).and_then(|viewer| lobby.member(viewer));
        let fields = ViewerFields {
            now_ms,
            you: viewer,
            you_were_removed: viewer.is_some_and(|viewer| lobby.has_removed(viewer)),
            your_member: member.map(MemberView::from),
        };
        Ok(Self { now_ms, json: write_merged(&fields, &room.own_view(viewer))? })
    }

    /// See [`SharedView::translated`].
    pub fn translated(&self, translate: impl FnOnce(&str) -> Option<String>) -> Option<Self> {
        Some(Self { json: translate(&self.json)?.into(), now_ms: self.now_ms })
    }
}
