//! Tells a player what happened while they were offline, reloading or in another app.

use leptos::prelude::*;

use super::pages::Table;
use crate::{browser, ui::Icon};

/// The note that holds how many balls had been called when a tab was last in sight.
const SEEN: &str = "calls-seen";
/// The note that holds the id of the player who had a seat in this browser.
const SEATED: &str = "seated";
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

/// Explains a tier's screen to a player who comes back to find that their seat was freed.
#[component]
pub(super) fn FreedSeat(table: Table) -> impl IntoView {
    let Table { room, view, .. } = table;
    let you = Memo::new(move |_| {
        let you = room.you.get().filter(|_| view.read().matched)?;
        Some((view.read().seat(&you).is_some(), you))
    });
    let freed = RwSignal::new(false);
    Effect::new(move || {
        let Some((seated, you)) = you.get() else { return freed.set(false) };
        if seated {
            room.set_note(SEATED, you.as_str());
        }
        freed.set(!seated && room.note(SEATED).is_some_and(|note| note == you.as_str()));
    });
    view! {
        <div class="banners" role="status">
            <Show when=move || freed.get()>
                <p class="callout">
                    {Icon::Warning.view()}
                    <span>"Your stake has come back. Anyone who stays away gives up their seat."</span>
                </p>
            </Show>
        </div>
    }
}
