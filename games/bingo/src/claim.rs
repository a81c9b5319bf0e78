//! The button that claims the pot.

use leptos::{prelude::*, task::spawn_local};
use parlour_rules::bingo::Command;
use parlour_ui::{browser, widgets::Confirm};
use wasm_bindgen::JsCast;
use web_sys::KeyboardEvent;

use super::{ball::ball, pages::Table};

#[component]
pub(super) fn ClaimButton(table: Table) -> impl IntoView {
    let Table { room, notices, marks, .. } = table;
    let (asking, claiming) = (RwSignal::new(false), RwSignal::new(false));
    let blocked = Memo::new(move |_| {
        claiming.get() || table.view.read().calls == 0 || room.lobby.read().paused
    });
    let claim = move || {
        let request = room.try_play(&Command::Claim);
        claiming.set(true);
        spawn_local(async move {
            if let Err(problem) = request.await {
                notices.toast(problem.message);
                claiming.try_set(false);
            }
        });
    };
    // Marks are only an aid, so a player may claim without them, but not by a slip of the thumb.
    let press = move || match untrack(|| (blocked.get(), marks.has_line())) {
        (true, _) => {}
        (false, true) => claim(),
        (false, false) => asking.set(true),
    };
    browser::listen("keydown", move |event| {
        let event: KeyboardEvent = event.unchecked_into();
        if browser::is_shortcut(&event) && event.key().eq_ignore_ascii_case("b") {
            press();
        }
    });
    // The question covers the caller, and the game does not wait for the answer.
    let in_sight = table.part(|view| [view.previous, view.latest]);
    let balls = move || asking.get().then(|| Vec::from(in_sight.get().map(|it| it.map(ball))));
    view! {
        <button
            class="button primary big claim"
            class:eager=move || marks.has_line()
            disabled=blocked
            on:click=move |_| press()
        >
            "Bingo!"
        </button>
        <p class="small soft centred">{table.warning()}</p>
        <Confirm
            open=asking
            title="You have not marked a line"
            action="Claim anyway?"
            on_confirm=move |()| claim()
        >
            <div class="claim-doubt">
                <p>{table.warning()}</p>
                {balls}
            </div>
        </Confirm>
    }
}
