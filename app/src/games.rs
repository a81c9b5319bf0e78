//! The one list of games. It feeds the engine, the router, the front page, the config file and the
//! OpenAPI document.

use leptos::prelude::AnyView;
use parlour_poker::tournament as poker_tournament;
use parlour_ui::{
    chunk,
    game::{self, Listing, Screen},
    widgets::no_such_page,
};

/// Takes each game's name and its crate or module, which has the types `Pages` and `Service`.
macro_rules! games {
    ($($name:ident: $home:ident,)+) => {
        pub(crate) static GAMES: &[Listing] =
            &[$(Listing::of::<$home::Pages>(chunk!($name, game::show::<$home::Pages>))),+];

        /// A `const` is compiled in the crate that uses it. As a `static`, every game's rooms would
        /// be compiled here, where a release is less optimised.
        #[cfg(feature = "ssr")]
        pub const SERVICES: &[parlour_service::game::AnyService] =
            &[$(parlour_service::game::AnyService::of::<$home::Service>()),+];
    };
}

games! {
    bingo: parlour_bingo,
    poker: parlour_poker,
    quiz: parlour_quiz,
    classic_bingo: parlour_classic_bingo,
    tournament: poker_tournament,
    party: parlour_party,
    example: parlour_example,
}

pub(crate) fn offered() -> impl Iterator<Item = &'static Listing> {
    GAMES.iter().filter(|game| game.is_offered())
}

pub(crate) fn by_kind(kind: &str) -> Option<&'static Listing> {
    GAMES.iter().find(|game| game.kind == kind)
}

pub(crate) fn show(kind: &str, screen: Screen) -> AnyView {
    by_kind(kind).map_or_else(no_such_page, |game| game.chunk.show(screen))
}

/// Fetches the chunk that the server's page was drawn with. Returns whether the page can hydrate.
pub async fn load_shown(chunk: Option<String>) -> bool {
    let chunks = GAMES.iter().map(|game| &game.chunk).chain([
        &crate::account::CHUNK,
        &crate::console::CHUNK,
        &crate::sets::CHUNK,
        &crate::tv::CHUNK,
    ]);
    parlour_ui::chunks::load_shown(chunks, chunk).await
}
