//! Letters between rooms, with which one room runs others.
//!
//! An engine stores a letter together with the step that sent it, delivers it at least once, and
//! applies it once. Letters may overtake each other, so a game numbers those whose order matters.

use serde::{Deserialize, Serialize};

use super::{Access, Effects, Room, RoomEvent, Step, decide, in_party};
use crate::{Game, Millis, Name, PlayerId, Refusal, RoomId, fair::Seed};

/// A message on its way to [`Game::receive`] of another room. A stored format.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Letter {
    pub to: RoomId,
    /// JSON.
    pub body: String,
    /// Set in every letter to a child, because any of them may be the first to arrive.
    pub child: Option<Child>,
    /// Whether the move that sent it is answered only once it has arrived, or a moment has passed.
    #[serde(skip)]
    pub is_awaited: bool,
}

/// How to open the room that a [`Letter`] is for, if it has never existed. A stored format.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Child {
    /// Its [`Game::KIND`].
    pub game: String,
    pub access: Access,
    /// Its [`Game::Settings`], as JSON.
    pub settings: String,
}

impl Child {
    pub fn of<C: Game>(access: Access, settings: &C::Settings) -> Self {
        Self { game: C::KIND.into(), access, settings: json(settings) }
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("letters and settings are plain data")
}

impl<G: Game> Step<'_, G> {
    /// Writes to a room that exists. If it has ended by then, the letter is dropped.
    pub fn send(&mut self, to: RoomId, body: &impl Serialize) {
        self.letters.push(Letter { to, body: json(body), child: None, is_awaited: false });
    }

    /// Like [`Step::send`], for a room that players will want to find as this letter leaves it. Only
    /// one of two rooms may do this, or they would wait for each other.
    pub fn send_and_wait(&mut self, to: RoomId, body: &impl Serialize) {
        self.letters.push(Letter { to, body: json(body), child: None, is_awaited: true });
    }

    /// Writes to this room's [child](RoomId::child) of that number, and opens it if need be.
    pub fn send_to_child(&mut self, number: u16, child: Child, body: &impl Serialize) {
        let to = self.lobby().id.child(number);
        self.letters.push(Letter { to, body: json(body), child: Some(child), is_awaited: false });
    }

    /// Adds a member whom another room has sent here. [`Game::admit`] is not called.
    pub fn seat(&mut self, player: &PlayerId, name: &Name, bot: bool) {
        self.emit_room(RoomEvent::Joined { player: player.clone(), name: name.clone(), bot });
    }
}

impl<G: Game> Room<G> {
    /// Decides a letter's `body`, as [`Room::step_with_effects`] decides an input.
    pub fn receive(
        &self,
        from: RoomId,
        body: &str,
        now_ms: Millis,
        seeds: &mut dyn FnMut() -> Seed,
    ) -> Result<Effects<G>, Refusal> {
        let mut step = Step::begin(self, now_ms, seeds);
        decide::still_open(&step)?;
        match self.lobby.party().is_some_and(|link| link.party == from) {
            true => in_party::obey(&mut step, body)?,
            false => G::receive(&mut step, from, body)?,
        }
        decide::settle(&mut step);
        step.finish_with_effects(G::Reply::default())
    }
}
