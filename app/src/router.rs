use leptos::{prelude::*, tachys::view::iterators::StaticVec};
use leptos_meta::{Title, provide_meta_context};
use leptos_router::{
    SsrMode::Async,
    StaticSegment,
    any_nested_route::{AnyNestedRoute, IntoAnyNestedRoute},
    components::{FlatRoutes, Route, Router},
    hooks::use_location,
    path,
};
use parlour_ui::{
    browser,
    game::{Listing, Screen},
    hall::{self, HallNotice},
    room,
    session::{Session, SessionBanner},
    widgets::{Languages, NoticeArea, Notices, no_such_page},
};

use crate::{
    account::{BoardsPage, SignInPage, Tab, profile_page},
    console,
    front_page::FrontPage,
    games,
    masthead::Masthead,
    sets,
};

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

/// Every route is `ssr=Async`: the page is sent whole, so it has its true status and title, needs
/// no script to show, and does not shift.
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
                <Route path=path!("/") view=FrontPage ssr=Async />
                <Entrances />
                <Route path=path!("/room/:id") view=|| room::page(games::show, false) ssr=Async />
                <Route path=path!("/room/:id/tv") view=|| room::page(games::show, true) ssr=Async />
                <Route path=path!("/join/:code") view=|| room::page_by_code(games::show, false) ssr=Async />
                <Route path=path!("/tv") view=crate::tv::page ssr=Async />
                <Route path=path!("/tv/:code") view=|| room::page_by_code(games::show, true) ssr=Async />
                <Route path=path!("/sign-in") view=SignInPage ssr=Async />
                <Route path=path!("/profile") view=|| profile_page(Tab::Games) ssr=Async />
                <Route path=path!("/profile/coins") view=|| profile_page(Tab::Coins) ssr=Async />
                <Route path=path!("/profile/account") view=|| profile_page(Tab::Account) ssr=Async />
                <Route path=path!("/leaderboards") view=BoardsPage ssr=Async />
                <Route path=path!("/sets") view=sets::page ssr=Async />
                <Route path=path!("/sets/new") view=sets::page ssr=Async />
                <Route path=path!("/sets/:id") view=sets::page ssr=Async />
                <Route path=path!("/sets/:id/edit") view=sets::page ssr=Async />
                <Route path=path!("/admin") view=console::page ssr=Async />
                <Route path=path!("/admin/:page") view=console::page ssr=Async />
                <Route path=path!("/claim") view=console::page ssr=Async />
                <Route path=path!("/report") view=console::page ssr=Async />
                <Route path=path!("/reset") view=console::page ssr=Async />
            </FlatRoutes>
        </main>
        <footer><Languages /></footer>
    }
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
