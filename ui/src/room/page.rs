use leptos::{context::Provider, prelude::*};
use leptos_meta::{Meta, Title};
use parlour_rules::{PlayerId, room::RoomCommand};

use super::{
    ConnectionState, Room, RoomContent, bar::RoomBar, membership::SeatNotice, rematch, tv::TvFrame,
    use_room,
};
use crate::{
    browser,
    game::RoomPages,
    text,
    widgets::{Icon, Trouble},
};

/// Who is looking at the record of a room that has closed.
#[derive(Clone, Debug)]
pub struct Archive {
    /// `None` is a visitor without a name, or a TV.
    pub you: Option<PlayerId>,
    /// A TV must fetch everything as a spectator, even in a player's own browser.
    pub tv: bool,
}

/// `None` on the page of a live room.
pub fn use_archive() -> Option<Archive> {
    use_context()
}

pub(crate) fn show(game: &'static RoomPages, content: RoomContent, tv: bool) -> AnyView {
    match content {
        RoomContent::Live { message, invite } => match Room::new(game, tv, &message, invite) {
            Some(room) => view! { <Provider value=room><LiveRoom /></Provider> }.into_any(),
            None => unreadable(),
        },
        RoomContent::Archived { room, record, you } => {
            let value = Archive { you, tv };
            view! {
                <Title text=(game.title)() />
                {rematch::link_to_latest(room, tv)}
                <Provider value>{(game.archive)(&record)}</Provider>
            }
            .into_any()
        }
    }
}

pub(super) fn unreadable() -> AnyView {
    view! { <Trouble status=500 message=text!("room.page.unreadable") /> }.into_any()
}

#[component]
fn LiveRoom() -> impl IntoView {
    let room = use_room();
    room.connect();
    room.follow_rematches();
    browser::keep_awake(Memo::new(move |_| !room.lobby.read().ended));
    let lobby = room.lobby.get_untracked();
    let host = lobby.host.as_ref().and_then(|host| lobby.member(host));
    let title = match (&lobby.code, host) {
        (Some(code), Some(host)) => {
            text!("room.page.title", game = (room.game.title)(), host = host.name, code = code)
        }
        _ => (room.game.title)().to_owned(),
    };
    let body = if room.tv {
        view! { <TvFrame /> }.into_any()
    } else {
        view! {
            <div class="room">
                <RoomBar />
                <Banners />
                <Show when=move || room.is_reading_results()>{rematch::link_to_latest(room.id, false)}</Show>
                {untrack(room.game.room)}
            </div>
        }
        .into_any()
    };
    view! {
        <Title text=title.clone() />
        <Meta property="og:title" content=title />
        <Meta name="description" content=(room.game.pitch)() />
        <Meta property="og:description" content=(room.game.pitch)() />
        {body}
    }
}

/// What stops play: a pause, a lost connection or a lost seat.
#[component]
pub(super) fn Banners() -> impl IntoView {
    let room = use_room();
    let resume = move |_| {
        // The button is about to be removed, and the keyboard focus would be lost with it.
        browser::focus("main");
        room.in_front().send(&RoomCommand::Resume);
    };
    let connection_warning = move || {
        let text = match room.connection() {
            ConnectionState::Offline => text!("room.banner.offline"),
            ConnectionState::Banned => text!("room.banner.banned"),
            _ => return None,
        };
        Some(view! { <p class="callout">{Icon::Warning.view()} <span>{text}</span></p> })
    };
    view! {
        <div class="banners" role="status">
            <Show when=move || room.in_front().is_paused()>
                <p class="callout">
                    {Icon::Pause.view()}
                    <span>{text!("room.banner.paused")}</span>
                    <Show when=move || room.in_front().is_host()>
                        <button class="button compact" on:click=resume>{text!("room.banner.resume")}</button>
                    </Show>
                </p>
            </Show>
            {connection_warning}
            {(!room.tv).then(SeatNotice)}
            // A late view is shown in the bar and only spoken here, because a visible banner would
            // shift the game's controls while the player is tapping them.
            <p class="unseen">{move || room.in_front().overdue.get().then_some(text!("room.banner.overdue"))}</p>
        </div>
    }
}
