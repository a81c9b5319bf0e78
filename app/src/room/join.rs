use leptos::{prelude::*, server_fn::ServerFn};
use parlour_rules::RoomId;

use super::{
    doors::{JoinRoom, OfferRematch},
    use_room,
};
use crate::ui::{Form, NameField};

/// Offers a seat to someone who is only watching. A game shows it while it has room.
///
/// The children go inside the form: the price, or a field named `coins` for a buy-in.
#[component]
pub fn JoinPrompt(
    #[prop(default = "Join the game")] label: &'static str,
    children: ChildrenFn,
) -> impl IntoView {
    let room = use_room();
    let children = StoredValue::new(children);
    view! {
        <Show when=move || !room.is_member() && !room.lobby.read().ended>
            <Form action=JoinRoom::PATH class="panel">
                <h2>"Pull up a chair"</h2>
                <RoomField room=room.id />
                {children.get_value()()}
                <NameField />
                <button class="button primary big">{label}</button>
            </Form>
        </Show>
    }
}

/// Once a room has ended: the host's button to open a rematch, and the others' to join it.
#[component]
pub fn Rematch(#[prop(default = "Rematch")] label: &'static str) -> impl IntoView {
    let room = use_room();
    let state = Memo::new(move |_| {
        let lobby = room.lobby.read();
        (lobby.ended && lobby.host.is_some())
            .then(|| (lobby.rematch, room.is_host(), room.is_member()))
    });
    let button = |action, room, label: &'static str| {
        view! {
            <Form action>
                <RoomField room />
                <button class="button primary big">{label}</button>
            </Form>
        }
        .into_any()
    };
    move || match state.get() {
        Some((Some(next), ..)) => button(JoinRoom::PATH, next, "Join the rematch"),
        Some((None, true, _)) => button(OfferRematch::PATH, room.id, label),
        Some((None, false, true)) => {
            view! { <p class="soft centred">"Stay here: the host may offer a rematch."</p> }
                .into_any()
        }
        _ => ().into_any(),
    }
}

#[component]
fn RoomField(room: RoomId) -> impl IntoView {
    view! { <input type="hidden" name="room" value=room.to_string() /> }
}
