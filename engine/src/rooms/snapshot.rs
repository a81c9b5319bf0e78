//! A room's state as callers see it, and the view message that is made from it.

use std::{
    any::Any,
    sync::{Arc, OnceLock},
};

use parlour_rules::{
    Coins, Game, Millis, PlayerId, Refusal,
    room::{Lobby, Room},
    wire::{SharedView, ViewFeed},
};

use super::{any_room::AnyRoom, log::Head};
use crate::{Error, Result, error::Code};

/// A room at one point in its log. Its game can be seen only through a view.
pub struct Snapshot {
    pub(super) room: Arc<dyn AnyRoom>,
    pub(super) head: Head,
    /// Whether what led to this state is news that a crowded room may gather.
    pub(super) can_wait: bool,
    shared_view: OnceLock<Arc<SharedView>>,
}

impl Snapshot {
    pub(super) fn new(room: Arc<dyn AnyRoom>, head: Head, can_wait: bool) -> Arc<Self> {
        Arc::new(Self { room, head, can_wait, shared_view: OnceLock::new() })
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

    /// See [`Game::RUNS_GAMES`].
    pub fn runs_games(&self) -> bool {
        self.room.runs_games()
    }

    pub fn vacancies(&self) -> usize {
        self.room.vacancies()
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
        Ok(self.shared_view()?.with(&self.room.own_part(viewer, now_ms)?)?.into_json())
    }

    /// The same for the compact socket, which sends only what changed since `feed`'s last message.
    pub fn compact_message(
        &self,
        feed: &mut ViewFeed,
        viewer: Option<&PlayerId>,
        now_ms: Millis,
    ) -> Result<String> {
        Ok(feed.next(self.shared_view()?, self.room.own_part(viewer, now_ms)?)?)
    }

    fn shared_view(&self) -> Result<&Arc<SharedView>> {
        if let Some(shared) = self.shared_view.get() {
            return Ok(shared);
        }
        let shared = self.room.shared_view(self.seq())?;
        Ok(self.shared_view.get_or_init(|| Arc::new(shared)))
    }
}

pub(super) fn wrong_game(wanted: &str) -> Error {
    Refusal::not_found(Code::RoomNotFound.as_str(), format!("That is not a {wanted} room.")).into()
}
