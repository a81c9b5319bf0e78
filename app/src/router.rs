use leptos::prelude::*;
use leptos_meta::{Title, provide_meta_context};
use leptos_router::{
    SsrMode::Async,
    components::{FlatRoutes, Route, Router},
    hooks::use_location,
    path,
};

use crate::{
    account::{BoardsPage, SignInPage, Tab, profile_page},
    browser,
    games::{self, Screen},
    hall::HallPage,
    masthead::Masthead,
    room,
    session::{Session, SessionBanner},
    ui::{NoticeBoard, Notices, no_such_page},
};

#[component]
pub fn App() -> impl IntoView {
    provide_meta_context();
    Notices::provide();
    crate::ui::taps::guard();
    crate::ui::focus::keep();
    browser::sound::unlock_on_gesture();
    // Lets styles and tests tell a live page from the server's picture of one.
    Effect::new(|| browser::set_page_data("hydrated", "true"));
    view! {
        <Title formatter=|page: String| format!("{page} · Parlour") />
        <Router>
            <Pages />
        </Router>
        <NoticeBoard />
    }
}

/// Every route is `ssr=Async`: the page is sent whole, so it has its true status and title, needs
/// no script to show, and does not shift.
#[component]
fn Pages() -> impl IntoView {
    Session::provide();
    // A new page starts at its top for the keyboard and screen readers too.
    let path = use_location().pathname;
    Effect::watch(move || path.track(), |_, _, _| browser::focus("main"), false);
    view! {
        <Masthead />
        <main tabindex="-1">
            <SessionBanner />
            <FlatRoutes fallback=no_such_page>
                <Route path=path!("/") view=HallPage ssr=Async />
                <Route path=path!("/poker") view=|| games::show("poker", Screen::Entrance) ssr=Async />
                <Route path=path!("/quiz") view=|| games::show("quiz", Screen::Entrance) ssr=Async />
                <Route path=path!("/room/:id") view=room::page ssr=Async />
                <Route path=path!("/room/:id/tv") view=room::tv_page ssr=Async />
                <Route path=path!("/join/:code") view=room::page_by_code ssr=Async />
                <Route path=path!("/tv/:code") view=room::tv_page_by_code ssr=Async />
                <Route path=path!("/sign-in") view=SignInPage ssr=Async />
                <Route path=path!("/profile") view=|| profile_page(Tab::Games) ssr=Async />
                <Route path=path!("/profile/coins") view=|| profile_page(Tab::Coins) ssr=Async />
                <Route path=path!("/profile/account") view=|| profile_page(Tab::Account) ssr=Async />
                <Route path=path!("/leaderboards") view=BoardsPage ssr=Async />
            </FlatRoutes>
        </main>
    }
}

/// Whether a browser that is sent to `path` stays in this hall. Browsers read `//host` and `/\host`
/// as other sites, and `/.//host` shortens to the first.
pub fn is_own_path(path: &str) -> bool {
    let plain = path.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    let before_query = path.split('?').next().unwrap_or(path);
    plain && path.starts_with('/') && !before_query.contains("//")
}
