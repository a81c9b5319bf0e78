//! The games that the pages know. A new game adds one entry to [`GAMES`].

use leptos::prelude::AnyView;

use crate::{
    parts::{Part, part},
    room::{self, Occasion},
};

/// Lists the module `$game`, and puts its `PAGES` in a part of their own.
macro_rules! game {
    ($game:ident) => {
        Game {
            kind: crate::$game::PAGES.kind,
            title: crate::$game::PAGES.title,
            part: part!($game, |screen| crate::$game::PAGES.show(screen)),
            #[cfg(feature = "ssr")]
            abridge: crate::$game::PAGES.abridge,
        }
    };
}

pub(crate) const GAMES: &[Game] = &[game!(bingo), game!(poker), game!(quiz)];

/// What the hall knows of a game before a browser has fetched its pages.
pub(crate) struct Game {
    pub kind: &'static str,
    pub title: &'static str,
    pub part: Part,
    #[cfg(feature = "ssr")]
    pub abridge: fn(String) -> String,
}

/// What the shared pages need from a game. `room` and `tv` run with a
/// [`Room`](crate::room::Room) in context.
pub struct GamePages {
    /// The rules' `Game::KIND`.
    pub kind: &'static str,
    pub title: &'static str,
    /// One sentence for a link's preview.
    pub pitch: &'static str,
    /// What leaving a live room costs, shown before a player confirms it. A game that can be more
    /// exact calls [`Room::describe_leaving`](crate::room::Room::describe_leaving).
    pub leaving: &'static str,
    /// Why a player may have lost their seat without asking, and what became of their coins.
    pub unseated: &'static str,
    /// The ways into a room, unless the front page has them.
    pub entrance: Option<fn() -> AnyView>,
    /// The room as a player or a spectator sees it.
    pub room: fn() -> AnyView,
    /// The room on a big screen, always as a spectator. Show [`TvLobby`](crate::room::TvLobby)
    /// until play begins.
    pub tv: fn() -> AnyView,
    /// How to play.
    pub help: fn() -> AnyView,
    /// Cuts the JSON of a record down to what `archive` reads, before it is sent to the page.
    pub abridge: fn(String) -> String,
    /// A room that has closed, from its abridged record. [`use_archive`](crate::room::use_archive)
    /// says who is looking.
    pub archive: fn(&str) -> AnyView,
}

#[derive(Clone)]
pub(crate) enum Screen {
    Entrance,
    Room { occasion: Occasion, tv: bool },
}

impl GamePages {
    fn show(&'static self, screen: Screen) -> AnyView {
        match screen {
            Screen::Entrance => self.entrance.unwrap_or(crate::ui::no_such_page)(),
            Screen::Room { occasion, tv } => room::show(self, occasion, tv),
        }
    }
}

pub(crate) fn by_kind(kind: &str) -> Option<&'static Game> {
    GAMES.iter().find(|game| game.kind == kind)
}

pub(crate) fn show(kind: &str, screen: Screen) -> AnyView {
    by_kind(kind).map_or_else(crate::ui::no_such_page, |game| game.part.show(screen))
}
