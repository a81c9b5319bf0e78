use leptos::{html::Input, prelude::*};

use super::{server_fns::Invite, use_room};
use crate::{browser, widgets::Icon};

/// A room's link and QR code, and its code if it is private. A room for one player shows nothing.
#[component]
pub fn InvitePanel() -> impl IntoView {
    let room = use_room();
    let Invite { code, url, qr_svg } = room.invite.get_value()?;
    let field = NodeRef::<Input>::new();
    let share = move |_| {
        let Some(field) = field.get_untracked() else { return };
        if !browser::share(&field.value()) {
            let copied = browser::copy(&field);
            room.notices.toast(if copied { "Link copied." } else { "Copy the selected link." });
        }
    };
    Some(view! {
        <div class="invite">
            <div>
                <p class="small soft">{if code.is_some() { "Room code" } else { "Bring a friend" }}</p>
                {code.map(|code| view! { <p class="room-code">{code.to_string()}</p> })}
                <button class="button compact mint" on:click=share>
                    {Icon::Share.view()}
                    "Share link"
                </button>
            </div>
            <Qr svg=qr_svg />
            <input class="input" aria-label="Invite link" readonly value=url node_ref=field />
        </div>
    })
}

/// `svg` is drawn by the server from the link, and holds no text.
#[component]
pub(super) fn Qr(svg: String) -> impl IntoView {
    view! {
        <div class="qr" role="img" aria-label="QR code of the invite link" inner_html=svg></div>
    }
}
