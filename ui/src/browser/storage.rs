//! What this browser remembers. Storage may be full or blocked, so nothing may depend on it.

use leptos::prelude::*;
use parlour_rules::RoomId;
use wasm_bindgen::JsCast;
use web_sys::StorageEvent;

/// How many rooms keep their notes. Those of the oldest are deleted, to bound the storage used.
const ROOMS_KEPT: usize = 40;

fn storage() -> Option<web_sys::Storage> {
    super::window()?.local_storage().ok()?
}

pub fn get(key: &str) -> Option<String> {
    storage()?.get_item(&format!("parlour:{key}")).ok()?
}

pub fn set(key: &str, value: &str) {
    _ = storage().map(|storage| storage.set_item(&format!("parlour:{key}"), value));
}

/// Calls back when another tab changes a key, for as long as the current owner lives.
pub fn on_change(key: &str, callback: impl Fn() + 'static) {
    let key = format!("parlour:{key}");
    super::listen("storage", move |event| {
        // An event without a key means that the whole storage was cleared.
        if event.unchecked_into::<StorageEvent>().key().is_none_or(|changed| changed == key) {
            callback();
        }
    });
}

/// A remembered switch. It is off until the page has hydrated, as the server cannot know it.
pub fn switch(key: &'static str) -> RwSignal<bool> {
    let on = RwSignal::new(false);
    on_change(key, move || on.set(is_on(key)));
    Effect::new(move |loaded: Option<()>| {
        if loaded.is_none() {
            on.set(is_on(key));
        }
        turn(key, on.get());
    });
    on
}

pub fn is_on(key: &str) -> bool {
    get(key).is_some_and(|value| value == "on")
}

pub fn turn(key: &str, on: bool) {
    set(key, if on { "on" } else { "off" });
}

/// What [`set_note`] stored.
pub fn note(room: RoomId, name: &str) -> Option<String> {
    get(&format!("{room}:{name}"))
}

/// Remembers something about one room, such as a player's marks.
pub fn set_note(room: RoomId, name: &str, value: &str) {
    let (room, known) = (room.to_string(), get("rooms").unwrap_or_default());
    let mut rooms: Vec<&str> = known.split_terminator(' ').collect();
    if !rooms.contains(&room.as_str()) {
        rooms.insert(0, &room);
        rooms.drain(rooms.len().min(ROOMS_KEPT)..).for_each(forget);
        set("rooms", &rooms.join(" "));
    }
    set(&format!("{room}:{name}"), value);
}

fn forget(room: &str) {
    let Some(storage) = storage() else { return };
    let prefix = format!("parlour:{room}:");
    // Removing a key may reorder the rest, so all are listed first.
    let keys = (0..storage.length().unwrap_or(0)).filter_map(|at| storage.key(at).ok()?);
    for key in keys.filter(|key| key.starts_with(&prefix)).collect::<Vec<_>>() {
        _ = storage.remove_item(&key);
    }
}
