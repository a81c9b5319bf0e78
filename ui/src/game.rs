//! The browser's side of a game, and the form in which a list holds games of different types.

use leptos::prelude::*;
use parlour_rules::{Game, ReportsResults, RoomId};

use crate::{
    chunks::Chunk,
    room::{self, GameRoom, HostForm, Room, RoomContent},
    sets::SetOffer,
    widgets::{gain, no_such_page},
};

pub type Draw = fn() -> AnyView;

/// What the hall's own pages need from a game.
pub trait GamePages: 'static {
    type Rules: ReportsResults;

    /// The page at `/KIND`, with the ways into a room.
    const ENTRANCE: Option<Draw> = None;
    /// The names of further pages, at `/KIND/NAME`. [`GamePages::page`] draws them.
    const PAGES: &'static [&'static str] = &[];
    /// The front page's link to the entrance.
    const TILE: Option<Draw> = None;
    /// The front page is built around the first game that has this.
    const FEATURE: Option<Feature> = None;
    /// False for a game with only private rooms, whose results never count.
    const HAS_LEADERBOARD: bool = true;
    /// What a set's page offers of this game.
    const SET_OFFERS: &'static [SetOffer] = &[];
    /// The most people that the game can seat, with any settings. A larger party is not offered it.
    const SEATS: usize = usize::MAX;

    fn title() -> &'static str;

    /// What a room's bar says in place of the game's title, such as the name of the set it is on.
    fn room_title(_view: &<Self::Rules as Game>::View) -> Option<String> {
        None
    }

    /// One sentence for a link's preview.
    fn pitch() -> &'static str;

    /// What leaving a live room costs, shown before a player confirms it. A game that can be more
    /// exact calls [`Room::describe_leaving`](crate::room::Room::describe_leaving).
    fn leaving() -> &'static str;

    /// Why a player may have lost their seat without asking, and what became of their coins.
    fn unseated() -> &'static str {
        ""
    }

    fn page(_name: &str) -> AnyView {
        no_such_page()
    }

    /// How to play.
    fn help() -> AnyView;

    /// The room as a player or a spectator sees it.
    fn room(room: GameRoom<Self::Rules>) -> AnyView;

    /// The form that opens a private room, for a party's host to set up the next game with. Its
    /// server function needs to do nothing for that but get its caller from `form::player`.
    fn settings() -> AnyView {
        view! { <HostForm game=Self::Rules::KIND /> }.into_any()
    }

    /// What the game adds to the top of the room's menu.
    fn menu(_room: GameRoom<Self::Rules>) -> AnyView {
        ().into_any()
    }

    /// The room on a big screen, always as a spectator. Show [`TvLobby`](crate::room::TvLobby)
    /// until play begins.
    fn tv(room: GameRoom<Self::Rules>) -> AnyView;

    /// A room that has closed, from what its service's `archive` gave. [`use_archive`](crate::room::use_archive)
    /// says who is looking.
    fn archive(record: &str) -> AnyView;

    /// A finished game, in a few words for a player's history.
    fn history_line(result: &<Self::Rules as ReportsResults>::PlayerResult) -> String;

    /// A score in a player's history or on the leaderboard.
    fn score(score: i64) -> AnyView {
        gain(score)
    }

    /// What the leaderboard calls its scores.
    fn score_heading() -> &'static str {
        crate::text!("widgets.net_coins")
    }
}

/// The front page's sections about its main game.
#[derive(Clone, Copy)]
pub struct Feature {
    pub top: Draw,
    /// Stands above the other games' tiles.
    pub side: Draw,
    pub bottom: Draw,
}

/// What the hall knows of a game before a browser has fetched its chunk.
pub struct Listing {
    pub kind: &'static str,
    pub title: fn() -> &'static str,
    pub pitch: fn() -> &'static str,
    /// How large a party can play it. A party itself has 0.
    pub seats: usize,
    pub has_entrance: bool,
    pub pages: &'static [&'static str],
    pub has_leaderboard: bool,
    pub tile: Option<Draw>,
    pub feature: Option<Feature>,
    /// Only the server has them, which keeps them out of the hall's WASM.
    #[cfg(feature = "ssr")]
    pub set_offers: &'static [SetOffer],
    pub chunk: Chunk,
    /// Takes the result as it is stored.
    #[cfg(feature = "ssr")]
    pub history_line: fn(serde_json::Value) -> Option<String>,
    #[cfg(feature = "ssr")]
    pub score: fn(i64) -> AnyView,
    #[cfg(feature = "ssr")]
    pub score_heading: fn() -> &'static str,
}

impl Listing {
    pub const fn of<P: GamePages>(chunk: Chunk) -> Self {
        Self {
            kind: P::Rules::KIND,
            title: P::title,
            pitch: P::pitch,
            seats: if P::Rules::RUNS_GAMES { 0 } else { P::SEATS },
            has_entrance: P::ENTRANCE.is_some(),
            pages: P::PAGES,
            has_leaderboard: P::HAS_LEADERBOARD,
            tile: P::TILE,
            feature: P::FEATURE,
            #[cfg(feature = "ssr")]
            set_offers: P::SET_OFFERS,
            chunk,
            #[cfg(feature = "ssr")]
            history_line: |result| Some(P::history_line(&serde_json::from_value(result).ok()?)),
            #[cfg(feature = "ssr")]
            score: P::score,
            #[cfg(feature = "ssr")]
            score_heading: P::score_heading,
        }
    }

    /// Whether this hall's config and its operator let players find the game.
    pub fn is_offered(&self) -> bool {
        offered_games().split(' ').any(|kind| kind == self.kind)
    }
}

/// The hall's list of games, which the app provides.
pub fn use_games() -> &'static [Listing] {
    use_context().unwrap_or_default()
}

/// The kinds of the offered games, with spaces between. The server puts them in `<html data-games>`.
pub fn offered_games() -> String {
    #[cfg(feature = "ssr")]
    if let Some(backend) = use_context::<parlour_service::Backend>() {
        return backend.open_games().join(" ");
    }
    crate::browser::page_data("games").unwrap_or_default()
}

#[derive(Clone)]
pub enum Screen {
    Entrance,
    Page(&'static str),
    Room {
        content: RoomContent,
        tv: bool,
    },
    /// The form with which a party's host sets the game up.
    Settings,
    /// The room `id`, inside its party's page.
    InParty {
        party: Box<Room>,
        id: RoomId,
    },
}

/// The root of a game's chunk: all the code that only this reaches goes into the chunk.
pub fn show<P: GamePages>(screen: Screen) -> AnyView {
    let pages = &const { RoomPages::of::<P>() };
    match screen {
        Screen::Entrance => P::ENTRANCE.unwrap_or(no_such_page)(),
        Screen::Page(name) => P::page(name),
        Screen::Room { content, tv } => room::show(pages, content, tv),
        Screen::Settings => P::settings(),
        Screen::InParty { party, id } => room::show_in_party(pages, *party, id),
    }
}

/// A game's pages without their types, so that the room's shell is compiled once for all games.
pub(crate) struct RoomPages {
    /// Takes the view as JSON.
    pub room_title: fn(&str) -> Option<String>,
    pub title: fn() -> &'static str,
    pub pitch: fn() -> &'static str,
    pub leaving: fn() -> &'static str,
    pub unseated: fn() -> &'static str,
    pub help: Draw,
    pub room: Draw,
    pub menu: Draw,
    pub tv: Draw,
    pub runs_games: bool,
    pub archive: fn(&str) -> AnyView,
}

impl RoomPages {
    const fn of<P: GamePages>() -> Self {
        Self {
            title: P::title,
            room_title: |view| P::room_title(&serde_json::from_str(view).ok()?),
            pitch: P::pitch,
            leaving: P::leaving,
            unseated: P::unseated,
            help: P::help,
            room: || GameRoom::show(P::room),
            menu: || GameRoom::show(P::menu),
            runs_games: P::Rules::RUNS_GAMES,
            tv: || GameRoom::show(P::tv),
            archive: P::archive,
        }
    }
}
