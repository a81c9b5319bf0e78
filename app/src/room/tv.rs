use leptos::prelude::*;

use super::{
    Roster,
    bar::{RoomTitle, SoundButton},
    doors::Invite,
    invite::Qr,
    page::Banners,
    use_room,
};

/// The big screen: the game's own view, under a bar that keeps the join code in sight.
#[component]
pub(super) fn TvFrame() -> impl IntoView {
    let room = use_room();
    let code = room.invite.get_value().map(|Invite { code, .. }| {
        view! { <p class="tv-code">"Room " <b>{code.to_string()}</b></p> }
    });
    // Nobody stands by a TV to press a button, so it follows the players to their rematch.
    let navigate = leptos_router::hooks::use_navigate();
    let rematch = Memo::new(move |_| room.lobby.read().rematch);
    Effect::new(move || {
        if let Some(next) = rematch.get() {
            let options = leptos_router::NavigateOptions { replace: true, ..Default::default() };
            navigate(&format!("{}/tv", super::path(next)), options);
        }
    });
    view! {
        <div class="room tv stage">
            <div class="room-bar">
                <RoomTitle />
                {code}
                <SoundButton />
                <p class="sound-hint soft">"Click the page for sound"</p>
            </div>
            <Banners />
            {untrack(room.game.tv)}
        </div>
    }
}

/// What a TV shows before play begins: how to join, and who has.
#[component]
pub fn TvLobby() -> impl IntoView {
    let invite = use_room().invite.get_value().map(|Invite { code, url, qr_svg }| {
        let address = url.split('/').nth(2).unwrap_or_default().to_owned();
        view! {
            <div class="tv-invite">
                <Qr svg=qr_svg />
                <div>
                    <p>"Scan, or go to " <b>{address}</b> " and enter"</p>
                    <p class="room-code">{code.to_string()}</p>
                </div>
            </div>
        }
    });
    view! {
        <div class="tv-lobby">
            {invite}
            <Roster />
        </div>
    }
}
