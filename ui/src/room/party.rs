//! Shows any game inside the page of the party that runs it.
//!
//! The party keeps its bar, its chat and its address. The bar's title, help and pause are the game's.

use leptos::{context::Provider, prelude::*};
use parlour_rules::RoomId;

use super::Room;
use crate::{
    game::{Listing, RoomPages, Screen},
    text,
};

/// The context of a game's pages and forms inside a party.
#[derive(Clone, Copy)]
pub(crate) struct InParty {
    pub party: Room,
    /// Whether a form here opens the party's next game.
    pub opens_game: bool,
}

/// The party whose page this part of a game is drawn in, if any.
pub fn use_party() -> Option<Room> {
    use_context::<InParty>().map(|context| context.party)
}

/// The label of a form's button that opens a room: `usual`, except in a party.
pub fn opening_label(usual: &'static str) -> &'static str {
    if use_party().is_some() { text!("room.party.play") } else { usual }
}

impl Room {
    /// Draws the party's game `id`, for as long as the current owner lives.
    pub fn show_game(self, game: &'static Listing, id: RoomId) -> AnyView {
        self.show_from_chunk(game, Screen::InParty { party: Box::new(self), id }, false)
    }

    /// Draws a game's own form for its settings. Sending it opens the party's next game.
    pub fn show_settings(self, game: &'static Listing) -> AnyView {
        self.show_from_chunk(game, Screen::Settings, true)
    }

    /// It waits for hydration, because a browser hydrates with only the party's chunk.
    fn show_from_chunk(self, game: &'static Listing, screen: Screen, opens_game: bool) -> AnyView {
        let is_mounted = RwSignal::new(false);
        Effect::new(move || is_mounted.set(true));
        let shown = move || is_mounted.get().then(|| untrack(|| game.chunk.show(screen.clone())));
        view! { <Provider value=InParty { party: self, opens_game }>{shown}</Provider> }.into_any()
    }

    /// Whether this party's page is showing a game that the viewer has no seat in.
    pub fn is_watching_game(self) -> bool {
        self.game_shown.get().is_some_and(|game| !game.is_member())
    }

    /// The game that this party's page is showing, or else the room itself.
    pub(super) fn in_front(self) -> Room {
        self.game_shown.get().unwrap_or(self)
    }
}

pub(crate) fn show(game: &'static RoomPages, party: Room, id: RoomId) -> AnyView {
    party.connect_child(game, id, party.invite.get_value(), move |child| {
        party.game_shown.set(Some(child));
        on_cleanup(move || _ = party.game_shown.try_update(|it| it.take_if(|it| it.id == id)));
        if party.tv { (game.tv)() } else { (game.room)() }
    })
}
