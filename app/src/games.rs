//! The games that the pages know. A new game adds one line to [`GAMES`].

use leptos::prelude::AnyView;

pub const GAMES: &[GamePages] = &[crate::bingo::PAGES, crate::poker::PAGES, crate::quiz::PAGES];

/// What the shared room pages need from a game. The first two functions run with a
/// [`Room`](crate::room::Room) in context.
pub struct GamePages {
    /// The rules' `Game::KIND`.
    pub kind: &'static str,
    pub title: &'static str,
    /// One sentence for a link's preview.
    pub pitch: &'static str,
    /// What leaving a live room costs, shown before a player confirms it.
    pub leaving: &'static str,
    /// The room as a player or a spectator sees it.
    pub room: fn() -> AnyView,
    /// The room on a big screen, always as a spectator. Show [`TvLobby`](crate::room::TvLobby)
    /// until play begins.
    pub tv: fn() -> AnyView,
    /// How to play.
    pub help: fn() -> AnyView,
    /// Cuts the JSON of a record down to what `archive` reads, before it is sent to the page.
    pub abridge: fn(String) -> String,
    /// A room that has closed, from its abridged record.
    pub archive: fn(&str) -> AnyView,
}

pub fn by_kind(kind: &str) -> Option<&'static GamePages> {
    GAMES.iter().find(|game| game.kind == kind)
}
