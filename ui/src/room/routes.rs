//! Finds the room that an address names, and hands it to its game's pages.

use std::pin::Pin;

use leptos::prelude::*;
use leptos_router::{
    NavigateOptions,
    components::Redirect,
    hooks::{use_location, use_params_map},
};
use parlour_service::Problem;

use super::server_fns::{self, Opened};
use crate::{game::Screen, text, widgets::Trouble};

/// Shows a screen of the game of that kind. The list of games is the app's, so it hands this in.
pub type ShowGame = fn(kind: &str, Screen) -> AnyView;

/// Its future is boxed, so that the hall's WASM holds one copy of the page that awaits it.
type Open = fn(String, bool) -> Pin<Box<dyn Future<Output = Result<Opened, Problem>> + Send>>;

pub fn page(show_game: ShowGame, tv: bool) -> AnyView {
    opened_page("id", |id, tv| Box::pin(server_fns::open(id, tv)), show_game, tv)
}

/// Redirects to the room's own address, which still works after its code has expired.
pub fn page_by_code(show_game: ShowGame, tv: bool) -> AnyView {
    opened_page("code", |code, tv| Box::pin(server_fns::look_up(code, tv)), show_game, tv)
}

fn opened_page(param: &'static str, open: Open, show_game: ShowGame, tv: bool) -> AnyView {
    let params = use_params_map();
    let name = move || params.read().get(param).unwrap_or_default();
    let opened = Resource::new(name, move |name| open(name, tv));
    let page = move || opened.get().map(|opened| show(opened, show_game, tv));
    view! { <Transition>{page}</Transition> }.into_any()
}

fn show(opened: Result<Opened, Problem>, show_game: ShowGame, tv: bool) -> AnyView {
    match opened {
        Ok(Opened::Here { kind, content }) => show_game(&kind, Screen::Room { content, tv }),
        Ok(Opened::Elsewhere(path)) => {
            // A scanned card's serial is in the query.
            let query = use_location().search.get_untracked();
            let path = if query.is_empty() {
                path
            } else {
                format!("{path}?{}", query.trim_start_matches('?'))
            };
            let options = NavigateOptions { replace: true, ..Default::default() };
            view! { <Redirect path options /> }.into_any()
        }
        Err(problem) => {
            view! { <Trouble status=problem.status message=text::problem(&problem) /> }.into_any()
        }
    }
}
