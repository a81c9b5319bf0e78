use leptos::prelude::*;

use super::{
    Roster,
    bar::{RoomTitle, SoundButton},
    bubbles::Bubbles,
    invite::Qr,
    page::Banners,
    server_fns::Invite,
    use_room,
};
use crate::{rich, text, widgets::Languages};

/// The big screen: the game's own view, under a bar that keeps the join code in sight.
#[component]
pub(super) fn TvFrame() -> impl IntoView {
    let room = use_room();
    let ended = Memo::new(move |_| room.lobby.read().ended);
    let code = move || {
        let code = room.invite.get_value().filter(|_| !ended.get())?.code?;
        let code = view! { <b>{code.to_string()}</b> };
        Some(view! { <p class="tv-code">{rich!("room.tv.code", code = code)}</p> })
    };
    view! {
        <div class="room tv stage">
            <div class="room-bar">
                <RoomTitle />
                {code}
                <Languages short=true />
                <SoundButton />
                <p class="sound-hint soft">{text!("room.tv.sound_hint")}</p>
            </div>
            <Banners />
            {untrack(room.game.tv)}
        </div>
        <Bubbles />
    }
}

/// What a TV shows before play begins: how to join, and who has.
#[component]
pub fn TvLobby() -> impl IntoView {
    let room = use_room();
    let ended = Memo::new(move |_| room.lobby.read().ended);
    let heading = move || match room.invite.get_value() {
        _ if ended.get() => view! { <h2>{text!("room.tv.closed")}</h2> }.into_any(),
        None => view! { <h2>{text!("room.tv.waiting")}</h2> }.into_any(),
        Some(Invite { code: None, qr_svg, .. }) => {
            view! { <div class="tv-invite"><Qr svg=qr_svg /> <p>{text!("room.tv.scan")}</p></div> }
                .into_any()
        }
        Some(Invite { code: Some(code), qr_svg, .. }) => {
            let address = view! { <b>{room.hall_address()}</b> };
            view! {
                <div class="tv-invite">
                    <Qr svg=qr_svg />
                    <div>
                        <p>{rich!("room.tv.scan_or_enter", address = address)}</p>
                        <p class="room-code">{code.to_string()}</p>
                    </div>
                </div>
            }
            .into_any()
        }
    };
    view! {
        <div class="tv-lobby">
            {heading}
            <Roster />
        </div>
    }
}

/// A small QR code, with which a latecomer can join during play.
#[component]
pub fn TvJoin() -> impl IntoView {
    let Invite { qr_svg, .. } = use_room().invite.get_value()?;
    Some(view! { <div class="tv-join"><Qr svg=qr_svg /> <p>{text!("room.tv.scan")}</p></div> })
}
