//! Giving up a seat, and asking first.

use leptos::{prelude::*, task::spawn_local};
use leptos_router::hooks::use_navigate;
use parlour_rules::room::RoomCommand;

use super::{Room, use_party, use_room};
use crate::{text, widgets::Confirm};

#[derive(Clone, Copy, Default)]
pub(super) struct Leaving {
    /// Whether the confirmation is open.
    pub asked: RwSignal<bool>,
    cost: StoredValue<Option<Callback<(), String>>>,
}

impl Room {
    /// Says what leaving would cost the viewer right now. Without this, the confirmation shows the
    /// game's [`leaving`](crate::game::GamePages::leaving).
    pub fn describe_leaving(self, cost: impl Fn() -> String + Send + Sync + 'static) {
        self.leaving.cost.set_value(Some(Callback::new(move |()| cost())));
    }
}

/// Gives up the viewer's seat at once, and goes back to the hall unless the game is a party's.
fn use_leave() -> Callback<()> {
    let (room, navigate) = (use_room(), use_navigate());
    let is_in_party = use_party().is_some();
    Callback::new(move |()| {
        let (request, navigate) = (room.request(&RoomCommand::Leave), navigate.clone());
        let seated = room.seated.get_untracked();
        // Forget the seat first. The view without the player may arrive before the reply, and the
        // page would then warn them that they had lost their seat.
        room.remember_seat(None);
        spawn_local(async move {
            match request.await {
                Ok(_) if is_in_party => {}
                Ok(_) => navigate("/", Default::default()),
                Err(problem) => {
                    room.remember_seat(seated);
                    room.notices.toast(text::problem(&problem));
                }
            }
        });
    })
}

/// A game's own button for leaving.
#[component]
pub fn LeaveButton(
    label: &'static str,
    /// Whether to confirm first. Pass false only while leaving costs nothing.
    #[prop(default = true.into(), into)]
    ask: Signal<bool>,
) -> impl IntoView {
    let (room, leave) = (use_room(), use_leave());
    let press = move |_| match ask.get_untracked() {
        true => room.leaving.asked.set(true),
        false => leave.run(()),
    };
    // A party's bar asks only about leaving the party.
    view! {
        <button class="button primary" on:click=press>{label}</button>
        {use_party().map(|_| view! { <ConfirmLeaving /> })}
    }
}

#[component]
pub(super) fn ConfirmLeaving() -> impl IntoView {
    let room = use_room();
    let Leaving { asked, cost } = room.leaving;
    Effect::new(move || {
        if !room.is_member() || room.lobby.read().ended {
            asked.set(false);
        }
    });
    let cost = move || {
        let exact = || cost.get_value().and_then(|cost| cost.try_run(()));
        asked.get().then(|| exact().unwrap_or_else(|| (room.game.leaving)().to_owned()))
    };
    let on_confirm = use_leave();
    let action = match room.game.runs_games {
        true => text!("room.leave.confirm_party"),
        false => text!("room.leave.confirm"),
    };
    view! {
        <Confirm open=asked title=text!("room.leave.question") action on_confirm>
            <p>{cost}</p>
        </Confirm>
    }
}
