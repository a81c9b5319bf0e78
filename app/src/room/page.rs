use leptos::{context::Provider, prelude::*};
use leptos_meta::{Meta, Title};
use leptos_router::{components::Redirect, hooks::use_params_map};

use super::{
    Link, Room,
    bar::RoomBar,
    chat::Bubbles,
    doors::{self, Opened},
    tv::TvFrame,
    use_room,
};
use crate::{
    Problem, games,
    ui::{Icon, Trouble},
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
    let page = match opened {
        Ok(Opened::Live { kind, message, invite }) => games::by_kind(&kind)
            .and_then(|game| Room::new(game, tv, &message, invite))
            .map(|room| view! { <Provider value=room><LiveRoom /></Provider> }.into_any()),
        Ok(Opened::Archived { kind, record }) => games::by_kind(&kind).map(|game| {
            view! {
                <Title text=game.title />
                {(game.archive)(&record)}
            }
            .into_any()
        }),
        Ok(Opened::Elsewhere(path)) => {
            let options = leptos_router::NavigateOptions { replace: true, ..Default::default() };
            Some(view! { <Redirect path options /> }.into_any())
        }
        Err(Problem { status, message, .. }) => {
            Some(view! { <Trouble status message /> }.into_any())
        }
    };
    let message = "This page does not know that game. Reload it.";
    page.unwrap_or_else(|| view! { <Trouble status=500 message /> }.into_any())
}

#[component]
fn LiveRoom() -> impl IntoView {
    let room = use_room();
    room.connect();
    crate::browser::keep_awake(Memo::new(move |_| !room.lobby.read().ended));
    let lobby = room.lobby.get_untracked();
    let host = lobby.host.as_ref().and_then(|host| lobby.member(host));
    let title = match (&lobby.code, host) {
        (Some(code), Some(host)) => format!("{} with {}, room {code}", room.game.title, host.name),
        _ => room.game.title.to_owned(),
    };
    let body = if room.tv {
        view! { <TvFrame /> }.into_any()
    } else {
        view! {
            <div class="room">
                <RoomBar />
                <Banners />
                {untrack(room.game.room)}
            </div>
        }
        .into_any()
    };
    view! {
        <Title text=title.clone() />
        <Meta property="og:title" content=title />
        <Meta name="description" content=room.game.pitch />
        <Meta property="og:description" content=room.game.pitch />
        {body}
        <Bubbles />
    }
}

/// What stops play: a pause, or a lost connection.
#[component]
pub(super) fn Banners() -> impl IntoView {
    let room = use_room();
    let resume = move || {
        let resume = move |_| room.send(&parlour_rules::room::RoomCommand::Resume);
        room.is_host()
            .then(|| view! { <button class="button compact" on:click=resume>"Resume"</button> })
    };
    let paused = Memo::new(move |_| room.lobby.read().paused);
    view! {
        <div class="banners" role="status">
            <Show when=move || paused.get()>
                <p class="callout">
                    {Icon::Pause.view()}
                    <span>"The host has paused the game."</span>
                    {resume}
                </p>
            </Show>
            <Show when=move || room.link() == Link::Offline>
                <p class="callout">
                    {Icon::Warning.view()}
                    <span>"No connection to the hall. Trying again…"</span>
                </p>
            </Show>
        </div>
    }
}
