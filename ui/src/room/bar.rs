use leptos::prelude::*;
use parlour_rules::room::RoomCommand;
use parlour_service::room_path;

use super::{
    ConnectionState, InvitePanel, Roster, bubbles::Bubbles, chat::ChatButton,
    leave::ConfirmLeaving, use_room,
};
use crate::{
    browser::sound,
    widgets::{Icon, Sheet, ThemeButton, aria},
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
        <ConfirmLeaving />
    }
}

/// The way home, the game's name, and the state of the connection.
#[component]
pub(super) fn RoomTitle() -> impl IntoView {
    let room = use_room();
    let state = Memo::new(move |_| match room.connection() {
        ConnectionState::Offline => ("offline", "Offline"),
        ConnectionState::Closed => ("closed", "Room closed"),
        ConnectionState::Banned => ("closed", "Banned"),
        _ if room.overdue.get() => ("overdue", "Not updating"),
        ConnectionState::Connecting => ("connecting", "Connecting…"),
        ConnectionState::Live if !room.tv && !room.is_member() => ("live", "Live · watching"),
        ConnectionState::Live => ("live", "Live"),
        ConnectionState::Polling => ("polling", "Slow connection"),
    });
    view! {
        <a class="ball" href="/" aria-label="Parlour: back to the hall">"P"</a>
        <div class="room-title">
            <h1>{(room.game.title)()}</h1>
            <p class="link-state" data-link=move || state.get().0>{move || state.get().1}</p>
            {(!room.tv).then(Bubbles)}
        </div>
    }
}

#[component]
pub(super) fn SoundButton() -> impl IntoView {
    // The server draws the button unmuted, and the page must hydrate from the same markup.
    let muted = RwSignal::new(false);
    Effect::new(move || muted.set(sound::muted()));
    view! {
        <button
            class="icon-button"
            aria-label="Mute sound"
            aria-pressed=move || aria(muted.get())
            on:click=move |_| sound::set_muted(!muted.get_untracked())
        >
            {move || if muted.get() { Icon::Muted } else { Icon::Sound }.view()}
        </button>
    }
}

#[component]
fn Menu(open: RwSignal<bool>) -> impl IntoView {
    let room = use_room();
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
            <a class="button compact" href=format!("{}/tv", room_path(room.id)) target="_blank">
                {Icon::Tv.view()}
                "TV view"
            </a>
            <ThemeButton labelled=true />
            <Show when=move || room.you.read().is_none()>
                <a class="button compact" href=room.sign_in_path()>"Sign in"</a>
            </Show>
            <Show when=move || room.is_member() && live()>
                <button class="button compact" on:click=move |_| room.leaving.asked.set(true)>
                    {Icon::Leave.view()}
                    "Leave"
                </button>
            </Show>
        </div>
        <Roster />
    }
}
