use leptos::prelude::*;

use super::{listen, window};

/// The state of the history entry that an open sheet adds.
const MARK: &str = "sheet";

/// Gives a sheet an entry in the browser's history while it is open, so that Back closes the sheet
/// and does not leave the game.
pub fn close_on_back(open: RwSignal<bool>) {
    let has_entry = StoredValue::new(false);
    listen("popstate", move |_| {
        if has_entry.get_value() && !is_at_entry() {
            has_entry.set_value(false);
            open.set(false);
        }
    });
    Effect::new(move || {
        let is_open = open.get();
        let Some(history) = window().and_then(|window| window.history().ok()) else { return };
        match (is_open, has_entry.get_value()) {
            (true, false) => _ = history.push_state(&MARK.into(), ""),
            (false, true) if is_at_entry() => _ = history.back(),
            _ => {}
        }
        has_entry.set_value(is_open);
    });
}

fn is_at_entry() -> bool {
    let state = window().and_then(|window| window.history().ok()?.state().ok());
    state.is_some_and(|state| state == MARK)
}
