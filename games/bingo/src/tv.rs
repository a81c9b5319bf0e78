use leptos::prelude::*;
use parlour_rules::bingo::Status;
use parlour_ui::room::{Countdown, Roster, TvLobby};

use super::{
    caller::{Caller, Rivals},
    outcome::{fanfare, outcome},
    pages::Table,
    result,
};

pub(super) fn screen(table: Table) -> AnyView {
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
    let status = move |player| table.view.read().seat(&player)?.arranged.then_some("card made");
    view! {
        <div class="bingo-tv">
            <h2>
                "Make your cards "
                <Countdown deadline_ms=table.part(|view| view.deadline_ms) />
            </h2>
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
            {fanfare(table, &record, None)}
        }
    });
    finish.into_any()
}
