use leptos::{prelude::*, task::spawn_local};
use leptos_router::hooks::use_navigate;
use parlour_rules::room::RoomCommand;

use super::{InvitePanel, Link, Roster, chat::ChatButton, use_room};
use crate::{
    browser::{sound, storage},
    masthead::ThemeButton,
    ui::{Icon, Sheet, aria},
};

/// Takes the masthead's place in a room.
#[component]
pub(super) fn RoomBar() -> impl IntoView {
    let room = use_room();
    let (help, menu) = (RwSignal::new(false), RwSignal::new(false));
    view! {
        <div class="room-bar">
            <RoomTitle />
            <button class="icon-button" aria-label="How to play" on:click=move |_| help.set(true)>
                {Icon::Help.view()}
            </button>
            <SoundButton />
            <ChatButton />
            <button class="icon-button" aria-label="Room menu" on:click=move |_| menu.set(true)>
                {Icon::Menu.view()}
            </button>
        </div>
        <Sheet open=help title="How to play">
            <div class="prose">{(room.game.help)()}</div>
        </Sheet>
        <Sheet open=menu title="This room">
            <Show when=move || menu.get()>
                <Menu open=menu />
            </Show>
        </Sheet>
    }
}

/// The way home, the game's name, and the state of the connection.
#[component]
pub(super) fn RoomTitle() -> impl IntoView {
    let room = use_room();
    let state = move || match room.link() {
        Link::Connecting => ("connecting", "Connecting…"),
        Link::Live => ("live", "Live"),
        Link::Polling => ("polling", "Slow connection"),
        Link::Offline => ("offline", "Offline"),
        Link::Closed => ("closed", "Room closed"),
    };
    view! {
        <a class="ball" href="/" aria-label="Parlour: back to the hall">"P"</a>
        <div class="room-title">
            <h1>{room.game.title}</h1>
            <p class="link-state" data-link=move || state().0>
                {move || state().1}
                {move || (!room.tv && !room.is_member()).then_some(" · watching")}
            </p>
        </div>
    }
}

#[component]
pub(super) fn SoundButton() -> impl IntoView {
    let muted = storage::switch(sound::MUTED);
    view! {
        <button
            class="icon-button"
            aria-label="Mute sound"
            aria-pressed=move || aria(muted.get())
            on:click=move |_| muted.set(!muted.get_untracked())
        >
            {move || if muted.get() { Icon::Muted } else { Icon::Sound }.view()}
        </button>
    }
}

#[component]
fn Menu(open: RwSignal<bool>) -> impl IntoView {
    let room = use_room();
    let leaving = RwSignal::new(false);
    let pause = move |_| {
        open.set(false);
        room.send(&RoomCommand::Pause);
    };
    let live = move || !room.lobby.read().ended;
    view! {
        <InvitePanel />
        <div class="row fill">
            <Show when=move || room.is_host() && live() && !room.lobby.read().paused>
                <button class="button compact" on:click=pause>{Icon::Pause.view()} "Pause"</button>
            </Show>
            <a class="button compact" href=format!("{}/tv", super::path(room.id)) target="_blank">
                {Icon::Tv.view()}
                "TV view"
            </a>
            <ThemeButton labelled=true />
            <Show when=move || room.is_member() && live() && !leaving.get()>
                <button class="button compact" on:click=move |_| leaving.set(true)>
                    {Icon::Leave.view()}
                    "Leave"
                </button>
            </Show>
        </div>
        <Show when=move || leaving.get()>
            <p role="alert">{room.game.leaving}</p>
            <LeaveButton label="Leave this game" />
        </Show>
        <Roster />
    }
}

/// Gives up the viewer's seat at once, and goes back to the hall.
#[component]
pub fn LeaveButton(label: &'static str) -> impl IntoView {
    let (room, navigate) = (use_room(), use_navigate());
    let leave = move |_| {
        let (request, navigate) = (room.request(&RoomCommand::Leave), navigate.clone());
        spawn_local(async move {
            match request.await {
                Ok(_) => navigate("/", Default::default()),
                Err(problem) => room.notices.toast(problem.message),
            }
        });
    };
    view! { <button class="button primary" on:click=leave>{label}</button> }
}
