//! The party on this page, and where its viewer belongs now.

use leptos::prelude::*;
use parlour_rules::{
    RoomId,
    party::{Party, View},
};
use parlour_ui::{
    game::{Listing, use_games},
    room::GameRoom,
};

pub(crate) type Room = GameRoom<Party>;

#[derive(Clone, PartialEq)]
pub(crate) enum Scene {
    /// Before the first game, or between two.
    Between,
    /// A game's room and its kind: the one under way, or for a moment the one that has just ended.
    Game(RoomId, String),
    Finished,
}

/// A piece of the view, which wakes its readers only when that piece changes.
pub(crate) fn part<T: PartialEq + Send + Sync + 'static>(
    room: Room,
    pick: fn(&View) -> T,
) -> Memo<T> {
    Memo::new(move |_| room.view.with(pick))
}

/// `seen` is a game whose result the viewer has finished with.
pub(crate) fn scene(room: Room, seen: Signal<Option<RoomId>>) -> Memo<Scene> {
    Memo::new(move |_| {
        let public = &room.view.read().public;
        let is_fresh = || public.result_until_ms.is_some_and(|until_ms| room.now_ms() < until_ms);
        match (public.current.zip(public.current_game.clone()), public.games.last()) {
            _ if room.lobby.read().ended => Scene::Finished,
            (Some((id, kind)), _) => Scene::Game(id, kind),
            (None, Some(last)) if seen.get() != Some(last.room) && is_fresh() => {
                Scene::Game(last.room, last.game.clone())
            }
            (None, _) => Scene::Between,
        }
    })
}

pub(crate) fn listing(kind: &str) -> Option<&'static Listing> {
    use_games().iter().find(|game| game.kind == kind)
}

pub(crate) fn title_of(kind: &str) -> &'static str {
    listing(kind).map_or("", |game| (game.title)())
}
