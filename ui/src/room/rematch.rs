//! Going on to a rematch. A page always goes to the latest one, so a missed game strands nobody.

use leptos::{prelude::*, server_fn::ServerFn, task::spawn_local};
use leptos_router::{NavigateOptions, hooks::use_navigate};
use parlour_rules::{Coins, RoomId};
use parlour_service::room_path;

use super::{
    ConnectionState, Room,
    join::RoomField,
    server_fns::{self, JoinRematch, OfferRematch},
    use_party, use_room,
};
use crate::{
    browser, request, text,
    widgets::{Amount, Form},
};

/// The browser stores a note of this name once it has gone on from a room, so that Back still works.
const FOLLOWED: &str = "followed";
const ASK_EVERY_MS: u32 = 5_000;

#[derive(Clone, Copy, PartialEq)]
enum Offer {
    Open,
    Join,
    Wait,
    TooLate,
}

/// Once a room has ended: the host's button to open a rematch, and the others' to join one that
/// costs coins. A party's game has none.
#[component]
pub fn Rematch(
    #[prop(default = text!("room.rematch.offer"))] label: &'static str,
    /// Whether the host only runs the game, and so does not pay for it.
    #[prop(optional)]
    host_is_free: bool,
) -> impl IntoView {
    let (room, is_in_party) = (use_room(), use_party().is_some());
    let offer = Memo::new(move |_| {
        let lobby = room.lobby.read();
        match lobby.rematch {
            _ if !lobby.ended || room.was_removed() || is_in_party => None,
            Some(_) => Some(Offer::Join),
            None if lobby.host.is_none() || !room.is_member() => None,
            None if room.connection().has_stopped() => Some(Offer::TooLate),
            None if room.is_host() => Some(Offer::Open),
            None => Some(Offer::Wait),
        }
    });
    let note = |text: &'static str| view! { <p class="soft centred">{text}</p> }.into_any();
    move || {
        let is_free = host_is_free && untrack(|| room.is_host());
        let stake = if is_free { 0 } else { room.extras.read_untracked().rematch_stake };
        Some(match offer.get()? {
            Offer::Open => button(OfferRematch::PATH, room.id, label, stake),
            Offer::Join => button(JoinRematch::PATH, room.id, text!("room.rematch.join"), stake),
            Offer::Wait => note(text!("room.rematch.wait")),
            Offer::TooLate => note(text!("room.rematch.too_late")),
        })
    }
}

/// The host's button alone, for a free game whose rematch can be opened after its room has closed.
pub fn rematch_button(room: RoomId, label: &'static str) -> AnyView {
    button(OfferRematch::PATH, room, label, 0)
}

fn button(action: &'static str, room: RoomId, label: &'static str, stake: Coins) -> AnyView {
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

/// Asks for the latest rematch until there is one, for as long as the current owner lives. With
/// `join`, the viewer takes a seat there if that is free.
fn when_found(room: RoomId, join: bool, found: impl FnOnce(RoomId) + 'static) {
    let alive = StoredValue::new(());
    spawn_local(async move {
        while !alive.is_disposed() {
            if !browser::is_hidden()
                && let Ok(Some(next)) =
                    request::in_time(Box::pin(server_fns::follow(room, join))).await
                && !alive.is_disposed()
            {
                return found(next);
            }
            browser::sleep(ASK_EVERY_MS).await;
        }
    });
}

/// Nobody stands by a TV to press Back, so it keeps no history.
fn use_follow(tv: bool) -> impl Fn(RoomId) + Clone + 'static {
    let navigate = use_navigate();
    move |next| {
        let path = room_path(next) + if tv { "/tv" } else { "" };
        navigate(&path, NavigateOptions { replace: tv, ..Default::default() });
    }
}

impl Room {
    /// Whether this is an outsider on a finished party's link, which is how its results are shared.
    pub(super) fn is_reading_results(self) -> bool {
        self.game.runs_games && self.lobby.read().rematch.is_some() && !self.is_member()
    }

    /// Takes a TV to any rematch, and a phone to a free one, with no tap. It also finds the game for
    /// a page that slept until this room had closed.
    pub(super) fn follow_rematches(self) {
        let follow = use_follow(self.tv);
        let is_due = Memo::new(move |_| {
            let is_offered = self.lobby.read().rematch.is_some();
            let is_tap_needed =
                self.is_host() || self.extras.read().rematch_stake > 0 || self.is_reading_results();
            let is_closed = self.connection() == ConnectionState::Closed;
            (is_closed || (is_offered && (self.tv || !is_tap_needed))) && !self.was_removed()
        });
        Effect::new(move || {
            if is_due.get() && (self.tv || self.note(FOLLOWED).is_none()) {
                let follow = follow.clone();
                when_found(self.id, untrack(|| self.is_member()), move |next| {
                    if !self.tv {
                        self.set_note(FOLLOWED, "yes");
                    }
                    follow(next);
                });
            }
        });
    }
}

/// On the page of a closed room: the way to the latest game under the same link.
pub(super) fn link_to_latest(room: RoomId, tv: bool) -> AnyView {
    let (latest, follow) = (RwSignal::new(None), use_follow(tv));
    Effect::new(move || {
        let follow = follow.clone();
        when_found(room, false, move |next| if tv { follow(next) } else { latest.set(Some(next)) });
    });
    let link = move |next| {
        view! {
            <div class="banners">
                <p class="callout">
                    <span>{text!("room.rematch.since")}</span>
                    <a class="button compact" href=room_path(next)>{text!("room.rematch.go")}</a>
                </p>
            </div>
        }
    };
    (move || latest.get().map(link)).into_any()
}
