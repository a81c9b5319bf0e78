use std::fmt::Debug;

use leptos::{prelude::*, tachys::view::iterators::StaticVec};
use leptos_meta::{Title, provide_meta_context};
use leptos_router::{
    PossibleRouteMatch,
    SsrMode::Async,
    StaticSegment,
    any_nested_route::{AnyNestedRoute, IntoAnyNestedRoute},
    components::{FlatRoutes, Route, Router},
    hooks::use_location,
    path,
};
use parlour_ui::{
    browser,
    game::{Draw, Listing, Screen},
    hall::{self, HallNotice},
    room,
    session::{Session, SessionBanner},
    widgets::{Languages, NoticeArea, Notices, no_such_page},
};

use crate::{account, console, front_page::FrontPage, games, masthead::Masthead, sets};

#[component]
pub fn App() -> impl IntoView {
    provide_meta_context();
    provide_context(games::GAMES);
    Notices::provide();
    parlour_ui::widgets::taps::guard();
    parlour_ui::widgets::focus::keep();
    browser::sound::unlock_on_gesture();
    // Lets styles and tests tell a hydrated page from one that only the server has rendered.
    Effect::new(|| browser::set_page_data("hydrated", "true"));
    let hall = hall::name();
    view! {
        <Title formatter=move |page: String| as_title(format!("{page} · {hall}")) />
        <HallNotice />
        <Router>
            <Pages />
        </Router>
        <NoticeArea />
    }
}

/// leptos_meta writes a title into the server's HTML as it is, and titles hold people's names.
fn as_title(text: String) -> String {
    match cfg!(feature = "ssr") {
        true => text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;"),
        false => text,
    }
}

#[component]
fn Pages() -> impl IntoView {
    Session::provide();
    // After navigating, move the focus to the new page's top for keyboards and screen readers.
    let path = use_location().pathname;
    Effect::watch(move || path.track(), |_, _, _| browser::focus("main"), false);
    view! {
        <Masthead />
        <main tabindex="-1">
            <SessionBanner />
            <FlatRoutes fallback=no_such_page>
                <Page path=path!("/") view=|| FrontPage().into_any() />
                <Entrances />
                <FurtherPages />
                <Page path=path!("/room/:id") view=|| room::page(games::show, false) />
                <Page path=path!("/room/:id/tv") view=|| room::page(games::show, true) />
                <Page path=path!("/join/:code") view=|| room::page_by_code(games::show, false) />
                <Page path=path!("/tv") view=crate::tv::page />
                <Page path=path!("/tv/:code") view=|| room::page_by_code(games::show, true) />
                <Page path=path!("/sign-in") view=account::page />
                <Page path=path!("/profile") view=account::page />
                <Page path=path!("/profile/coins") view=account::page />
                <Page path=path!("/profile/account") view=account::page />
                <Page path=path!("/leaderboards") view=account::page />
                <Page path=path!("/sets") view=sets::page />
                <Page path=path!("/sets/new") view=sets::page />
                <Page path=path!("/sets/:id") view=sets::page />
                <Page path=path!("/sets/:id/edit") view=sets::page />
                <Page path=path!("/admin") view=console::page />
                <Page path=path!("/admin/:page") view=console::page />
                <Page path=path!("/claim") view=console::page />
                <Page path=path!("/report") view=console::page />
                <Page path=path!("/reset") view=console::page />
            </FlatRoutes>
        </main>
        <footer><Languages /></footer>
    }
}

/// A route whose page is sent whole, so it has its true status and title, needs no script to show,
/// and does not shift. All pages have one type, which keeps copies of the router out of the WASM.
#[component(transparent)]
fn Page<P>(path: P, view: Draw) -> AnyNestedRoute
where
    P: PossibleRouteMatch + Clone + Debug + Send + 'static,
{
    view! { <Route path view ssr=Async /> }.into_inner().into_any_nested_route()
}

/// A route at `/KIND` for each game that has an entrance.
#[component(transparent)]
fn Entrances() -> AnyNestedRoute {
    let route = |game: &'static Listing| {
        let page = move || match game.is_offered() {
            true => game.chunk.show(Screen::Entrance),
            false => no_such_page(),
        };
        view! { <Route path=StaticSegment(game.kind) view=page ssr=Async /> }.into_inner()
    };
    StaticVec::from(Vec::from_iter(games::GAMES.iter().filter(|game| game.has_entrance).map(route)))
        .into_any_nested_route()
}

/// A route at `/KIND/NAME` for each of the games' further pages.
#[component(transparent)]
fn FurtherPages() -> AnyNestedRoute {
    let route = |game: &'static Listing, name: &'static str| {
        let page = move || match game.is_offered() {
            true => game.chunk.show(Screen::Page(name)),
            false => no_such_page(),
        };
        let path = (StaticSegment(game.kind), StaticSegment(name));
        view! { <Route path view=page ssr=Async /> }.into_inner()
    };
    let of_game = |game: &'static Listing| game.pages.iter().map(move |name| route(game, name));
    StaticVec::from(Vec::from_iter(games::GAMES.iter().flat_map(of_game))).into_any_nested_route()
}
