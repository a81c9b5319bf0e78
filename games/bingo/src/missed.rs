//! Tells a player what happened while they were offline, reloading or in another app.

use leptos::prelude::*;
use parlour_ui::{browser, plural};

use crate::table::Table;

/// The key in the browser's storage for how many balls had been called when a tab was last visible.
const SEEN: &str = "calls-seen";
/// The latest balls are still on screen, so they do not count as missed.
const BALLS_ON_SCREEN: usize = 2;

impl Table {
    /// Counts the balls that came and went without being on this player's screen.
    pub fn count_missed_balls(self) {
        let Self { room, seat, missed, .. } = self;
        let calls = self.part(|view| view.calls);
        let seen_here = StoredValue::new(None::<usize>);
        let recount = move || {
            let calls = calls.get();
            if seat.read().is_none() || browser::is_hidden() {
                return;
            }
            let seen_in_any_tab = room.note(SEEN).and_then(|note| note.parse().ok());
            let seen = seen_here.get_value().max(seen_in_any_tab).unwrap_or(calls);
            missed.update(|missed| *missed += calls.saturating_sub(seen + BALLS_ON_SCREEN));
            seen_here.set_value(Some(calls.max(seen)));
            room.set_note(SEEN, &calls.max(seen).to_string());
        };
        Effect::new(recount);
        browser::listen("visibilitychange", move |_| untrack(recount));
    }
}

#[component]
pub(crate) fn MissedBalls(table: Table) -> impl IntoView {
    let missed = Memo::new(move |_| match table.missed.get() {
        0 => None,
        count => Some(plural!("bingo.caller.missed", count = count)),
    });
    view! { <span class="missed" role="status">{missed}</span> }
}
