use std::ops::Deref;

use leptos::prelude::*;
use parlour_rules::{Game, wire::ClientMessage};
use serde::Serialize;

use super::{Room, page::unreadable, use_room};
use crate::request::Attempt;

/// The [`Room`] of one game, which shows that game's view and takes its commands.
///
/// ```
/// # use {parlour_rules::bingo::{self, Bingo}, parlour_ui::room::GameRoom};
/// fn claim(room: GameRoom<Bingo>) {
///     room.play(&bingo::Command::Claim);
/// }
/// ```
///
/// Another game's command does not compile:
///
/// ```compile_fail,E0308
/// # use {parlour_rules::{bingo::Bingo, poker}, parlour_ui::room::GameRoom};
/// fn fold(room: GameRoom<Bingo>, fold: poker::Command) {
///     room.play(&fold);
/// }
/// ```
pub struct GameRoom<G: Game> {
    room: Room,
    /// It changes with every new message.
    pub view: Signal<G::View>,
}

impl<G: Game> GameRoom<G> {
    /// Draws a page once, for the room in context.
    pub(crate) fn show(page: impl FnOnce(Self) -> AnyView) -> AnyView {
        let room = use_room();
        let parse = move || serde_json::from_str::<G::View>(&room.latest.read().1).ok();
        let Some(first) = untrack(parse) else { return unreadable() };
        let newest =
            move |last: Option<&G::View>| parse().unwrap_or_else(|| last.unwrap_or(&first).clone());
        page(Self { room, view: Memo::new_with_compare(newest, |_, _| true).into() })
    }

    /// Makes a move. A refusal is shown as a toast.
    pub fn play(self, command: &G::Command) {
        self.room.report(self.try_play(command));
    }

    /// Like [`GameRoom::play`], for a caller that wants the reply's JSON or the refusal.
    pub fn try_play(self, command: &G::Command) -> Attempt<String> {
        self.room.send_message(&ClientMessage::Game(command), None)
    }

    /// Like [`GameRoom::play`], for one of the game's [`Game::EXTRA_COMMANDS`].
    pub fn play_extra(self, command: &impl Serialize) {
        self.room.report(self.try_play_extra(command));
    }

    pub fn try_play_extra(self, command: &impl Serialize) -> Attempt<String> {
        self.room.send_message(&ClientMessage::Game(command), None)
    }
}

impl<G: Game> Deref for GameRoom<G> {
    type Target = Room;

    fn deref(&self) -> &Room {
        &self.room
    }
}

// Deriving these would ask the same of the game's whole state.
impl<G: Game> Clone for GameRoom<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for GameRoom<G> {}
