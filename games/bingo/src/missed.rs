//! Tells a player what happened while they were offline, reloading or in another app.

use leptos::prelude::*;
use parlour_ui::browser;

use super::pages::Table;

/// The note that holds how many balls had been called when a tab was last in sight.
const SEEN: &str = "calls-seen";
const BALLS_IN_SIGHT: usize = 2;

impl Table {
    /// Counts the balls that came and went without being on this player's screen.
    pub fn count_missed_balls(self) {
        let Self { room, seat, missed, .. } = self;
        let calls = self.part(|view| view.calls);
        let seen_here = StoredValue::new(None::<usize>);
        let look = move || {
            let calls = calls.get();
            if seat.read().is_none() || browser::is_hidden() {
                return;
            }
            let seen_in_any_tab = room.note(SEEN).and_then(|note| note.parse().ok());
            let seen = seen_here.get_value().max(seen_in_any_tab).unwrap_or(calls);
            missed.update(|missed| *missed += calls.saturating_sub(seen + BALLS_IN_SIGHT));
            seen_here.set_value(Some(calls.max(seen)));
            room.set_note(SEEN, &calls.max(seen).to_string());
        };
        Effect::new(look);
        browser::listen("visibilitychange", move |_| untrack(look));
    }
}

#[component]
pub(super) fn MissedBalls(table: Table) -> impl IntoView {
    let missed = Memo::new(move |_| match table.missed.get() {
        0 => None,
        1 => Some("You missed 1 ball".to_owned()),
        count => Some(format!("You missed {count} balls")),
    });
    view! { <span class="missed" role="status">{missed}</span> }
}
