//! A room's state as callers see it, and the view message that is made from it.

use std::{
    any::Any,
    sync::{Arc, OnceLock},
};

use parlour_rules::{
    Coins, Game, Millis, PlayerId, Refusal,
    room::{Lobby, Room},
    wire::LobbyView,
};

use super::{any_room::AnyRoom, log::Head};
use crate::{Error, Result, error::Code};

/// A room at one point in its log. Its game can be seen only through a view.
pub struct Snapshot {
    pub(super) room: Arc<dyn AnyRoom>,
    pub(super) head: Head,
    /// The start of the view message, which is the same for every viewer.
    heading: OnceLock<Box<str>>,
    spectators_view: OnceLock<Option<Box<str>>>,
}

impl Snapshot {
    pub(super) fn new(room: Arc<dyn AnyRoom>, head: Head) -> Arc<Self> {
        Arc::new(Self { room, head, heading: OnceLock::new(), spectators_view: OnceLock::new() })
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

    /// The view message: a [`parlour_rules::wire::Envelope`], any [`parlour_rules::wire::Extras`]
    /// and the game's view, as one object.
    pub fn message(&self, viewer: Option<&PlayerId>, now_ms: Millis) -> Result<String> {
        let heading = self.heading.get_or_init(|| self.heading());
        let mut you = format!(r#""now_ms":{now_ms},"you":{},"#, serde_json::to_string(&viewer)?);
        if viewer.is_some_and(|viewer| self.lobby().has_removed(viewer)) {
            you.push_str(r#""you_were_removed":true,"#);
        }
        let wrap = |[start, own, end]: [&str; 3]| {
            [&**heading, &you, start.trim_start_matches('{'), own, end].concat()
        };
        let from_shared = match viewer {
            None => self.spectators_view().map(|view| wrap([view, "", ""])),
            Some(viewer) => (self.room.own_fields(viewer))
                .and_then(|own| own.splice(self.spectators_view()?).map(wrap)),
        };
        match from_shared {
            Some(message) => Ok(message),
            None => Ok(wrap([&self.room.view_json(viewer)?, "", ""])),
        }
    }

    fn heading(&self) -> Box<str> {
        let lobby = serde_json::to_string(&LobbyView::from(self.lobby())).unwrap_or_default();
        let (view_type, room, seq) = (self.room.view_type(), self.lobby().id, self.seq());
        let mut heading =
            format!(r#"{{"type":"{view_type}","room":"{room}","seq":{seq},"lobby":{lobby},"#);
        if self.lobby().has_ended() && !self.lobby().is_matched() {
            heading += &format!(r#""rematch_stake":{},"#, self.usual_stake());
        }
        heading.into()
    }

    fn spectators_view(&self) -> Option<&str> {
        self.spectators_view
            .get_or_init(|| self.room.view_json(None).ok().map(Box::from))
            .as_deref()
    }
}

pub(super) fn wrong_game(wanted: &str) -> Error {
    Refusal::not_found(Code::RoomNotFound.as_str(), format!("That is not a {wanted} room.")).into()
}
