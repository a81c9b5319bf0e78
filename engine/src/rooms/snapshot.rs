//! A room's state as callers see it, and the view message that is made from it.

use std::{
    any::Any,
    collections::BTreeMap,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use parlour_rules::{
    Coins, Game, Millis, PlayerId, Refusal,
    room::{Lobby, Room},
    wire::{OwnPart, SharedView, ViewFeed},
};

use super::{any_room::AnyRoom, log::Head};
use crate::{Error, Result, error::Code};

/// Puts the words in a view into one viewer's language.
pub trait Translation: Send + Sync {
    /// A view's public part is translated once for all viewers of a language.
    fn language(&self) -> &str;

    /// Takes some of a view's fields as a JSON object. It is `None` if they stay as they are.
    fn translate(&self, json: &str) -> Option<String>;
}

/// A room at one point in its log. Its game can be seen only through a view.
pub struct Snapshot {
    pub(super) room: Arc<dyn AnyRoom>,
    pub(super) head: Head,
    /// Whether what led to this state is news that a crowded room may gather.
    pub(super) can_wait: bool,
    shared_view: OnceLock<Arc<SharedView>>,
    translated_views: Mutex<BTreeMap<String, Arc<SharedView>>>,
}

impl Snapshot {
    pub(super) fn new(room: Arc<dyn AnyRoom>, head: Head, can_wait: bool) -> Arc<Self> {
        Arc::new(Self {
            room,
            head,
            can_wait,
            shared_view: OnceLock::new(),
            translated_views: Mutex::default(),
        })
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
    pub fn message(
        &self,
        viewer: Option<&PlayerId>,
        now_ms: Millis,
        translation: Option<&dyn Translation>,
    ) -> Result<String> {
        let (shared, own) = self.parts(viewer, now_ms, translation)?;
        Ok(shared.with(&own)?.into_json())
    }

    /// The same for the compact socket, which sends only what changed since `feed`'s last message.
    pub fn compact_message(
        &self,
        feed: &mut ViewFeed,
        viewer: Option<&PlayerId>,
        now_ms: Millis,
        translation: Option<&dyn Translation>,
    ) -> Result<String> {
        let (shared, own) = self.parts(viewer, now_ms, translation)?;
        Ok(feed.next(&shared, own)?)
    }

    fn parts(
        &self,
        viewer: Option<&PlayerId>,
        now_ms: Millis,
        translation: Option<&dyn Translation>,
    ) -> Result<(Arc<SharedView>, OwnPart)> {
        let (shared, own) = (self.shared_view()?, self.room.own_part(viewer, now_ms)?);
        let Some(translation) = translation else { return Ok((shared.clone(), own)) };
        let (language, translate) =
            (translation.language(), |json: &str| translation.translate(json));
        let mut views = self.translated_views.lock().unwrap_or_else(PoisonError::into_inner);
        let shared = views.entry(language.into()).or_insert_with(|| {
            shared.translated(language, translate).map_or_else(|| shared.clone(), Arc::new)
        });
        Ok((shared.clone(), own.translated(translate).unwrap_or(own)))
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
