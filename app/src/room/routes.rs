//! Finds the room that an address names, and hands it to its game's pages.

use leptos::prelude::*;
use leptos_router::{NavigateOptions, components::Redirect, hooks::use_params_map};

use super::doors::{self, Opened};
use crate::{
    Problem,
    games::{self, Screen},
    ui::Trouble,
};

pub(crate) fn page() -> AnyView {
    opened_page("id", doors::open, false)
}

pub(crate) fn tv_page() -> AnyView {
    opened_page("id", doors::open, true)
}

/// Leads to the room's own address, which outlives its code.
pub(crate) fn page_by_code() -> AnyView {
    opened_page("code", doors::look_up, false)
}

pub(crate) fn tv_page_by_code() -> AnyView {
    opened_page("code", doors::look_up, true)
}

fn opened_page<F>(param: &'static str, open: fn(String, bool) -> F, tv: bool) -> AnyView
where
    F: Future<Output = Result<Opened, Problem>> + Send + 'static,
{
    let params = use_params_map();
    let name = move || params.read().get(param).unwrap_or_default();
    let opened = Resource::new(name, move |name| open(name, tv));
    let page = move || opened.get().map(|opened| show(opened, tv));
    view! { <Transition>{page}</Transition> }.into_any()
}

fn show(opened: Result<Opened, Problem>, tv: bool) -> AnyView {
    match opened {
        Ok(Opened::Here { kind, occasion }) => games::show(&kind, Screen::Room { occasion, tv }),
        Ok(Opened::Elsewhere(path)) => {
            let options = NavigateOptions { replace: true, ..Default::default() };
            view! { <Redirect path options /> }.into_any()
        }
        Err(Problem { status, message, .. }) => view! { <Trouble status message /> }.into_any(),
    }
}
