//! The button that claims the pot.

use leptos::{prelude::*, task::spawn_local};
use parlour_rules::bingo::Command;
use parlour_ui::{browser, text, widgets::Confirm};
use wasm_bindgen::JsCast;
use web_sys::KeyboardEvent;

use crate::{ball::ball, table::Table, words};

#[component]
pub(crate) fn ClaimButton(table: Table) -> impl IntoView {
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
                notices.toast(words::refusal(&problem));
                claiming.try_set(false);
            }
        });
    };
    // Marks are only an aid, so a claim without a marked line is allowed. It needs confirming,
    // because a false claim made by accident would put the player out.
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
    // The dialog hides the latest balls while the game goes on, so it shows them itself.
    let latest_two = table.part(|view| [view.previous, view.latest]);
    let balls = move || asking.get().then(|| Vec::from(latest_two.get().map(|it| it.map(ball))));
    view! {
        <button
            class="button primary big claim"
            class:eager=move || marks.has_line()
            disabled=blocked
            on:click=move |_| press()
        >
            {text!("bingo.claim.button")}
        </button>
        <p class="small soft centred">{table.false_claim_warning()}</p>
        <Confirm
            open=asking
            title=text!("bingo.claim.unmarked")
            action=text!("bingo.claim.confirm")
            on_confirm=move |()| claim()
        >
            <div class="claim-doubt">
                <p>{table.false_claim_warning()}</p>
                {balls}
            </div>
        </Confirm>
    }
}
