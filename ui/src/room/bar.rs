use leptos::prelude::*;
use parlour_rules::room::RoomCommand;
use parlour_service::room_path;

use super::{
    ConnectionState, InvitePanel, Room, Roster, bubbles::Bubbles, chat::ChatButton,
    leave::ConfirmLeaving, use_room,
};
use crate::{
    browser::sound,
    hall, text,
    widgets::{Icon, Languages, Sheet, ThemeButton, aria},
};

/// The bar at the top of a room, shown in place of the site's header.
#[component]
pub(super) fn RoomBar() -> impl IntoView {
    let room = use_room();
    let (help, menu) = (RwSignal::new(false), RwSignal::new(false));
    view! {
        <div class="room-bar">
            <RoomTitle />
            <button class="icon-button" aria-label=text!("room.bar.help") on:click=move |_| help.set(true)>
                {Icon::Help.view()}
            </button>
            <SoundButton />
            <ChatButton />
            <button class="icon-button" aria-label=text!("room.bar.menu") on:click=move |_| menu.set(true)>
                {Icon::Menu.view()}
            </button>
        </div>
        <Sheet open=help title=text!("room.bar.help")>
            <div class="prose">{move || untrack(room.in_front().game.help)}</div>
        </Sheet>
        <Sheet open=menu title=text!("room.menu.title")>
            <Show when=move || menu.get()>
                <Menu open=menu />
            </Show>
        </Sheet>
        <ConfirmLeaving />
    }
}

/// The link to the front page, the game's name, and the state of the connection.
#[component]
pub(super) fn RoomTitle() -> impl IntoView {
    let room = use_room();
    let state = Memo::new(move |_| match room.connection() {
        ConnectionState::Offline => ("offline", text!("room.connection.offline")),
        ConnectionState::Closed => ("closed", text!("room.connection.closed")),
        ConnectionState::Banned => ("closed", text!("room.connection.banned")),
        _ if room.in_front().overdue.get() => ("overdue", text!("room.connection.overdue")),
        ConnectionState::Connecting => ("connecting", text!("room.connection.connecting")),
        ConnectionState::Live if !room.tv && !room.in_front().is_member() => {
            ("live", text!("room.connection.watching"))
        }
        ConnectionState::Live => ("live", text!("room.connection.live")),
        ConnectionState::Polling => ("polling", text!("room.connection.polling")),
    });
    let title = move || {
        let Room { game, latest, .. } = room.in_front();
        (game.room_title)(&latest.read_untracked().1).unwrap_or_else(|| (game.title)().into())
    };
    view! {
        <a class="home" href="/" aria-label=text!("room.bar.home", hall = hall::name())>{hall::mark()}</a>
        <div class="room-title">
            <h1 dir="auto">{title}</h1>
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
            aria-label=text!("room.bar.mute")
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
        room.in_front().send(&RoomCommand::Pause);
    };
    let live = move || !room.lobby.read().ended;
    let may_pause = move || {
        let front = room.in_front();
        let is_running = front.lobby.with(|lobby| !lobby.ended && !lobby.paused);
        front.is_host() && is_running && !front.game.runs_games
    };
    // The menu would hide the screen that follows a party's game.
    let shown = Memo::new(move |_| room.in_front().id);
    Effect::watch(move || shown.get(), move |_, _, _| open.set(false), false);
    view! {
        {untrack(room.game.menu)}
        <InvitePanel />
        <div class="row fill">
            <Show when=may_pause>
                <button class="button compact" on:click=pause>{Icon::Pause.view()} {text!("room.menu.pause")}</button>
            </Show>
            <a class="button compact" href=format!("{}/tv", room_path(room.id)) target="_blank">
                {Icon::Tv.view()}
                {text!("room.menu.tv")}
            </a>
            <ThemeButton labelled=true />
            <Show when=move || room.you.read().is_none()>
                <a class="button compact" href=room.sign_in_path()>{text!("room.menu.sign_in")}</a>
            </Show>
            <Show when=move || room.is_member() && live()>
                <button class="button compact" on:click=move |_| room.leaving.asked.set(true)>
                    {Icon::Leave.view()}
                    {text!("room.menu.leave")}
                </button>
            </Show>
        </div>
        <Languages />
        <Roster reportable=true />
    }
}
