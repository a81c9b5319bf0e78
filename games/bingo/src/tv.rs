//! The room on a big screen.

use leptos::prelude::*;
use parlour_rules::bingo::Status;
use parlour_ui::{
    rich,
    room::{Countdown, Roster, TvLobby},
    text,
};

use crate::{
    caller::{Caller, Rivals},
    outcome::{announce_outcome, outcome},
    result,
    table::Table,
};

pub(crate) fn screen(table: Table) -> AnyView {
    let screen = move || match table.status.get() {
        Status::Forming => view! { <TvLobby /> }.into_any(),
        Status::Arranging => view! { <Arranging table /> }.into_any(),
        Status::Active => {
            view! { <div class="bingo-tv"><Caller table /> <Rivals table /></div> }.into_any()
        }
        Status::Finished => untrack(|| finish(table)),
    };
    screen.into_any()
}

#[component]
fn Arranging(table: Table) -> impl IntoView {
    let status = move |player| {
        table.view.read().seat(&player)?.arranged.then_some(text!("bingo.setup.tag_card_made"))
    };
    let countdown = view! { <Countdown deadline_ms=table.part(|view| view.deadline_ms) /> };
    view! {
        <div class="bingo-tv">
            <h2>{rich!("bingo.tv.make_cards", countdown = countdown)}</h2>
            <Roster status />
        </div>
    }
}

fn finish(table: Table) -> AnyView {
    let finish = table.view.get().record.map(|record| {
        let line = record.winner().map(|(_, line)| line);
        view! {
            <div class="bingo-tv finished">
                {outcome(&record, None, line)}
                {result::cards(&record, None, line)}
            </div>
            {announce_outcome(table, &record, None)}
        }
    });
    finish.into_any()
}
