use leptos::{prelude::*, server_fn::ServerFn};
use parlour_rules::{Coins, RoomId};

use super::{
    server_fns::{JoinRoom, OfferRematch},
    use_room,
};
use crate::{
    session::use_session,
    text,
    widgets::{Amount, Form, NameField},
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
    view! {
        <Show when=move || !room.is_member() && !room.was_removed() && !room.lobby.read().ended>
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

#[derive(Clone, Copy, PartialEq)]
enum Offer {
    Open,
    Join(RoomId),
    Wait,
    TooLate,
}

/// Once a room has ended: the host's button to open a rematch, and the others' to join it.
#[component]
pub fn Rematch(
    #[prop(default = text!("room.rematch.offer"))] label: &'static str,
) -> impl IntoView {
    let room = use_room();
    let offer = Memo::new(move |_| {
        let lobby = room.lobby.read();
        match lobby.rematch {
            _ if !lobby.ended || room.was_removed() => None,
            Some(next) => Some(Offer::Join(next)),
            None if lobby.host.is_none() || !room.is_member() => None,
            None if room.connection().has_stopped() => Some(Offer::TooLate),
            None if room.is_host() => Some(Offer::Open),
            None => Some(Offer::Wait),
        }
    });
    let note = |text: &'static str| view! { <p class="soft centred">{text}</p> }.into_any();
    move || {
        let (offer, stake) = (offer.get()?, room.extras.read_untracked().rematch_stake);
        Some(match offer {
            Offer::Open => rematch_button(OfferRematch::PATH, room.id, label, stake),
            Offer::Join(next) => {
                rematch_button(JoinRoom::PATH, next, text!("room.rematch.join"), stake)
            }
            Offer::Wait => note(text!("room.rematch.wait")),
            Offer::TooLate => note(text!("room.rematch.too_late")),
        })
    }
}

fn rematch_button(
    action: &'static str,
    room: RoomId,
    label: &'static str,
    stake: Coins,
) -> AnyView {
    let price =
        (stake > 0).then(|| view! { <span id="rematch-price"><Amount coins=stake /></span> });
    let described_by = price.is_some().then_some("rematch-price");
    view! {
        <Form action>
            <RoomField room />
            <button
                class="button primary big rematch"
                data-costly=""
                aria-label=label
                aria-describedby=described_by
            >
                {label}
                {price}
            </button>
        </Form>
    }
    .into_any()
}

#[component]
fn RoomField(room: RoomId) -> impl IntoView {
    view! { <input type="hidden" name="room" value=room.to_string() /> }
}
