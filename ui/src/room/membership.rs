//! Tells a player when their place in the room changes without their asking.

use leptos::prelude::*;
use parlour_rules::PlayerId;
use parlour_service::room_path;

use super::{Room, use_room};
use crate::{session::use_session, text, widgets::Icon};

/// The name under which the browser stores who had a seat, so that a reloaded page still knows.
const SEATED: &str = "seated";

#[derive(Clone, Copy, PartialEq)]
enum SeatLoss {
    Removed,
    Unseated,
    SignedOut,
}

impl Room {
    pub(super) fn remember_seat(self, player: Option<PlayerId>) {
        self.set_note(SEATED, player.as_ref().map_or("", PlayerId::as_str));
        self.seated.try_set(player);
    }

    /// The sign-in page, with the way back to this room.
    pub(super) fn sign_in_path(self) -> String {
        format!("/sign-in?next={}", room_path(self.id))
    }

    fn seat_loss(self) -> Option<SeatLoss> {
        if self.was_removed() {
            return Some(SeatLoss::Removed);
        }
        let seated = self.seated.get()?;
        let Some(you) = self.you.get() else { return Some(SeatLoss::SignedOut) };
        (you == seated && !self.is_member()).then_some(SeatLoss::Unseated)
    }

    fn announce_new_hosts(self) {
        let host = Memo::new(move |_| self.lobby.read().host.clone());
        let announce = move |new: &Option<PlayerId>, old: Option<&Option<PlayerId>>, _| {
            let Some((new, old)) = new.as_ref().zip(old.and_then(Option::as_ref)) else { return };
            let lobby = self.lobby.read();
            if self.is_you(new) {
                self.notices.toast(text!("room.seat.now_host"));
            } else if let Some(new) = lobby.member(new).filter(|_| self.is_you(old)) {
                // A host who left the room by choice does not need to be told.
                if self.is_member() {
                    self.notices.toast(text!("room.seat.host_replaced", name = new.name));
                }
            }
        };
        Effect::watch(move || host.get(), announce, false);
    }
}

/// Says why the viewer is no longer playing, until they are again.
#[component]
pub(super) fn SeatNotice() -> impl IntoView {
    let (room, session) = (use_room(), use_session());
    room.announce_new_hosts();
    let player = Memo::new(move |_| room.you.get().filter(|_| room.is_member()));
    Effect::new(move |started: Option<()>| match (player.get(), started) {
        (Some(player), _) => room.remember_seat(Some(player)),
        (None, None) => room.seated.set(room.note(SEATED).and_then(|id| id.parse().ok())),
        (None, Some(())) => {}
    });
    let loss = Memo::new(move |_| room.seat_loss());
    Effect::new(move || {
        if loss.get() == Some(SeatLoss::SignedOut) {
            session.renew();
        }
    });
    move || {
        let (text, label, href) = match loss.get()? {
            SeatLoss::Removed => {
                (text!("room.seat.removed"), text!("room.seat.find_game"), "/".into())
            }
            SeatLoss::Unseated => {
                (text!("room.seat.unseated"), text!("room.seat.find_game"), "/".into())
            }
            SeatLoss::SignedOut => {
                (text!("room.seat.signed_out"), text!("room.seat.sign_in"), room.sign_in_path())
            }
        };
        let why = (loss.get() == Some(SeatLoss::Unseated)).then(room.game.unseated);
        Some(view! {
            <p class="callout">
                {Icon::Warning.view()}
                <span>{text} " " {why}</span>
                <a class="button compact" href=href>{label}</a>
            </p>
        })
    }
}
