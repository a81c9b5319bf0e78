use leptos::{html::Input, prelude::*};

use super::{Room, server_fns::Invite, use_room};
use crate::{text, widgets::Icon};

impl Room {
    /// The hall's host name as guests should type it.
    pub fn hall_address(self) -> String {
        let url = self.invite.get_value().map(|invite| invite.url).unwrap_or_default();
        url.split('/').nth(2).unwrap_or_default().to_owned()
    }
}

/// A room's link and QR code, and its code if it is private. A room for one player shows nothing.
#[component]
pub fn InvitePanel() -> impl IntoView {
    let room = use_room();
    let Invite { code, url, qr_svg } = room.invite.get_value()?;
    let field = NodeRef::<Input>::new();
    let share = move |_| {
        if let Some(field) = field.get_untracked() {
            room.notices.share(&field);
        }
    };
    Some(view! {
        <div class="invite">
            <div>
                <p class="small soft">{if code.is_some() { text!("room.invite.code") } else { text!("room.invite.no_code") }}</p>
                {code.map(|code| view! { <p class="room-code">{code.to_string()}</p> })}
                <button class="button compact mint" on:click=share>
                    {Icon::Share.view()}
                    {text!("room.invite.share")}
                </button>
            </div>
            <Qr svg=qr_svg />
            <input class="input" aria-label=text!("room.invite.link") readonly value=url node_ref=field />
        </div>
    })
}

/// `svg` is safe to insert as HTML, because the server draws it and it holds no text from a player.
#[component]
pub(super) fn Qr(svg: String) -> impl IntoView {
    view! {
        <div class="qr" role="img" aria-label=text!("room.invite.qr") inner_html=svg></div>
    }
}
