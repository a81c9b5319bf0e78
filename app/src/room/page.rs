use leptos::{context::Provider, prelude::*};
use leptos_meta::{Meta, Title};

use super::{Link, Occasion, Room, bar::RoomBar, chat::Bubbles, tv::TvFrame, use_room};
use crate::{
    games::GamePages,
    ui::{Icon, Trouble},
};

pub(crate) fn show(game: &'static GamePages, occasion: Occasion, tv: bool) -> AnyView {
    match occasion {
        Occasion::Live { message, invite } => match Room::new(game, tv, &message, invite) {
            Some(room) => view! { <Provider value=room><LiveRoom /></Provider> }.into_any(),
            None => unreadable(),
        },
        Occasion::Archived { record } => view! {
            <Title text=game.title />
            {(game.archive)(&record)}
        }
        .into_any(),
    }
}

pub(super) fn unreadable() -> AnyView {
    view! { <Trouble status=500 message="This page cannot read the game. Reload it." /> }.into_any()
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
