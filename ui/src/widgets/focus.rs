//! Recovers the keyboard focus when the focused control is removed from the page.

use leptos::prelude::*;
use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{Event, MutationObserver, MutationObserverInit, Node};

use crate::browser;

/// Moves the focus to `<main>` whenever it would otherwise fall to the body.
pub fn keep() {
    Effect::new(|_: Option<Option<()>>| {
        let focused = StoredValue::new_local(None::<Node>);
        browser::listen("focusin", move |event| {
            focused.set_value(event.target().map(JsCast::unchecked_into));
        });
        let check = Closure::<dyn Fn(Event)>::new(move |_| {
            if focused.read_value().as_ref().is_some_and(|node| !node.is_connected()) {
                focused.set_value(None);
                browser::focus_in_place("main");
            }
        });
        let options = MutationObserverInit::new();
        options.set_subtree(true);
        options.set_child_list(true);
        let observer = MutationObserver::new(check.into_js_value().unchecked_ref()).ok()?;
        observer.observe_with_options(document().body()?.as_ref(), &options).ok()
    });
}
