use std::{
    any::Any,
    io::Write,
    sync::{Arc, OnceLock},
};

use parlour_rules::{
    Coins, Game, Millis, PlayerId, Refusal,
    room::{Lobby, Room},
    wire::LobbyView,
};

use super::{
    games::{AnyRoom, VIEW_BYTES},
    log::Head,
};
use crate::{Error, Result};

/// A room at one point in its log. Its game can be seen only through a view.
pub struct Snapshot {
    pub(super) room: Arc<dyn AnyRoom>,
    pub(super) head: Head,
    shared: OnceLock<Shared>,
}

/// The start of the view message, which is the same for every viewer.
struct Shared {
    json: String,
    /// Whether it has all of the game's view but [`Game::own_fields`].
    has_view: bool,
}

impl Snapshot {
    pub(super) fn new(room: Arc<dyn AnyRoom>, head: Head) -> Arc<Self> {
        Arc::new(Self { room, head, shared: OnceLock::new() })
    }

    /// The game's [`Game::KIND`].
    pub fn kind(&self) -> &'static str {
        self.room.kind()
    }

    pub fn seq(&self) -> u64 {
        self.head.seq
    }

    pub fn lobby(&self) -> &Lobby {
        self.room.lobby()
    }

    pub fn usual_stake(&self) -> Coins {
        self.room.usual_stake()
    }

    /// Fails as not found if the room is of another game.
    pub fn room<G: Game>(&self) -> Result<&Room<G>> {
        (&*self.room as &dyn Any).downcast_ref().ok_or_else(|| wrong_game(G::KIND))
    }

    pub fn view<G: Game>(&self, viewer: Option<&PlayerId>) -> Result<G::View> {
        Ok(self.room::<G>()?.view(viewer))
    }

    /// The view message: a [`parlour_rules::wire::Envelope`] and the game's view as one object.
    pub fn message(&self, viewer: Option<&PlayerId>, now_ms: Millis) -> Result<String> {
        let Shared { json, has_view } = self.shared.get_or_init(|| self.share());
        let mut out = Vec::with_capacity(json.len() + if *has_view { 256 } else { VIEW_BYTES });
        out.extend_from_slice(json.as_bytes());
        write!(out, r#""now_ms":{now_ms},"you":"#).map_err(serde_json::Error::io)?;
        serde_json::to_writer(&mut out, &viewer)?;
        let view_brace = out.len();
        if *has_view {
            self.room.write_own_fields(viewer, &mut out)?;
        } else {
            self.room.write_view(viewer, &mut out)?;
        }
        out[view_brace] = b',';
        String::from_utf8(out).map_err(|_| Error::Internal("a view is not UTF-8".into()))
    }

    fn share(&self) -> Shared {
        let lobby = serde_json::to_string(&LobbyView::from(self.lobby())).unwrap_or_default();
        let (view_type, room, seq) = (self.room.view_type(), self.lobby().id, self.seq());
        let view = self.room.shared_fields();
        let (has_view, view) = (view.is_some(), view.unwrap_or_default());
        let head = format!(r#"{{"type":"{view_type}","room":"{room}","seq":{seq},"lobby":"#);
        Shared { json: [&head, &lobby, ",", &view].concat(), has_view }
    }
}

pub(super) fn wrong_game(wanted: &str) -> Error {
    Refusal::not_found("room_not_found", format!("That is not a {wanted} room.")).into()
}
