use leptos::{prelude::*, server_fn::ServerFn};
use parlour_rules::RoomId;

use super::{server_fns::JoinRoom, use_party, use_room};
use crate::{
    session::use_session,
    text,
    widgets::{Form, NameField},
};

/// Offers a seat to someone who is only watching. A game shows it while a seat is free.
///
/// The children go inside the form: the price, or a field named `coins` for a buy-in.
#[component]
pub fn JoinPrompt(
    #[prop(default = text!("room.join.button"))] label: &'static str,
    children: ChildrenFn,
) -> impl IntoView {
    let room = use_room();
    let children = StoredValue::new(children);
    // A party's game is joined through the party, which has a prompt of its own.
    let party = use_party();
    let may_join = move || party.is_none_or(|party| party.is_member()) && !room.was_removed();
    view! {
        <Show when=move || !room.is_member() && may_join() && !room.lobby.read().ended>
            <Form action=JoinRoom::PATH class="panel">
                <h2>{text!("room.join.heading")}</h2>
                <RoomField room=room.id />
                {children.get_value()()}
                <NameField />
                <button class="button primary big">{label}</button>
                <SignInOffer />
            </Form>
        </Show>
    }
}

/// A link to sign in, because an invite often opens in a browser where the player is not signed in.
#[component]
fn SignInOffer() -> impl IntoView {
    let room = use_room();
    use_session().show(move |visitor| {
        let has_account = visitor.player.is_some_and(|it| it.login.is_some() || visitor.outside);
        let offer = view! {
            <p class="small centred">
                <a href=room.sign_in_path()>{text!("room.join.sign_in")}</a>
            </p>
        };
        (!has_account).then_some(offer).into_any()
    })
}

#[component]
pub(super) fn RoomField(room: RoomId) -> impl IntoView {
    view! { <input type="hidden" name="room" value=room.to_string() /> }
}
