//! Protects every page from stray taps.
//!
//! People tap twice, and screens change under a moving finger. So a control ignores taps for a
//! moment after it was tapped, appeared, moved or changed its meaning. During that moment it has
//! the attribute `data-settling`, and the stylesheet has it ignore taps. The keyboard and screen
//! readers are not held up.
//!
//! A page needs no code for this, but can tune a control with attributes:
//!
//! | Attribute | Effect |
//! |---|---|
//! | `data-costly` | It waits longer, because it stakes coins and appears without being asked for. |
//! | `data-repeats` | It never waits, like a stepper that is meant to be tapped quickly. |
//! | `data-meaning` | A change of this value counts as a change of meaning, as one of its label does. |

use std::cell::Cell;

use js_sys::{Array, Reflect};
use leptos::{prelude::*, task::spawn_local};
use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{
    Element, Event, HtmlElement, MouseEvent, MutationObserver, MutationObserverInit, PointerEvent,
};

use crate::browser;

const CONTROLS: &str = ":is(button, a[href], summary, dialog, [role=button], [type=checkbox], \
                        label:has([type=checkbox])):not([data-repeats])";
/// The attributes that can show, move or relabel a control.
const WATCHED: &str = "class style hidden open disabled aria-disabled aria-label data-meaning";
const SETTLING: &str = "data-settling";

/// Longer than the gap in a double tap, and shorter than it takes to read a new button.
const SETTLE_MS: u32 = 450;
const COSTLY_SETTLE_MS: u32 = 1_000;
/// A control that moves less than this is still under the finger that was aimed at it.
const FINGER_PX: i32 = 16;

#[derive(Clone, Copy, Default)]
struct Tap {
    /// When the finger touched, since a busy phone may handle the event much later.
    at_ms: f64,
    /// On the screen and not in the page, because the first tap may make the page scroll.
    place: (i32, i32),
    in_upper_half: bool,
}

thread_local! {
    static LAST_TAP: Cell<Tap> = Cell::default();
    /// Whether the touch now under way is the second of a double tap.
    static REPEATED: Cell<bool> = const { Cell::new(false) };
}

/// Starts the protection, for the life of the page.
pub fn guard() {
    Effect::new(|| {
        // The controls that the server rendered were visible before hydration, so need no wait.
        remember_controls();
        capture("pointerdown", on_pointer_down);
        capture("click", on_click);
        // Scrolling changes a sticky control's position in the page but not on the screen, so
        // record the new position without a wait.
        capture("scroll", |_| remember_controls());
        // A picture that loads can move controls without any change to the document.
        capture("load", |_| settle_changed_controls());
        observe_document();
    });
}

/// Whether the last tap was in the upper half of the screen.
pub(super) fn last_tap_in_upper_half() -> bool {
    LAST_TAP.get().in_upper_half
}

/// Listens in the capture phase, which comes before the page's own handlers.
fn capture(event: &str, handler: fn(Event)) {
    let handler = Closure::<dyn Fn(Event)>::new(handler).into_js_value();
    _ = document().add_event_listener_with_callback_and_bool(event, handler.unchecked_ref(), true);
}

fn observe_document() -> Option<()> {
    let handler = Closure::<dyn Fn(Event)>::new(|_| settle_changed_controls()).into_js_value();
    let options = MutationObserverInit::new();
    options.set_subtree(true);
    options.set_child_list(true);
    options.set_character_data(true);
    options
        .set_attribute_filter(&WATCHED.split(' ').map(js_sys::JsString::from).collect::<Array>());
    let observer = MutationObserver::new(handler.unchecked_ref()).ok()?;
    observer.observe_with_options(document().body()?.as_ref(), &options).ok()
}

/// When a touch lands on a control that ignores taps, a phone sends it to the nearest other control.
/// So the second touch of a double tap is also recognised by its time and position, and dropped.
fn on_pointer_down(event: Event) {
    let (event, last) = (event.unchecked_into::<PointerEvent>(), LAST_TAP.get());
    let repeated = event.pointer_type() == "touch"
        && event.time_stamp() - last.at_ms < SETTLE_MS.into()
        && is_near(last.place, (event.client_x(), event.client_y()));
    REPEATED.set(repeated);
    if repeated {
        event.stop_propagation();
    }
}

fn on_click(event: Event) {
    let event = event.unchecked_into::<MouseEvent>();
    let by_pointer = event.detail() > 0;
    if by_pointer && REPEATED.get() {
        event.prevent_default();
        event.stop_propagation();
        return;
    }
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    let Some(control) = target.and_then(|target| target.closest(CONTROLS).ok()?) else { return };
    // A click on a dialog's text or fields is not a tap on a control.
    if by_pointer && control.tag_name() != "DIALOG" {
        let height = document().document_element().map_or(0, |root| root.client_height());
        LAST_TAP.set(Tap {
            at_ms: event.time_stamp(),
            place: (event.client_x(), event.client_y()),
            in_upper_half: event.client_y() < height / 2,
        });
        settle(control, SETTLE_MS);
    }
}

fn is_near(a: (i32, i32), b: (i32, i32)) -> bool {
    (a.0 - b.0).abs() < FINGER_PX && (a.1 - b.1).abs() < FINGER_PX
}

fn remember_controls() {
    changed_controls();
}

fn settle_changed_controls() {
    for control in changed_controls() {
        let costly = control.has_attribute("data-costly");
        settle(control.into(), if costly { COSTLY_SETTLE_MS } else { SETTLE_MS });
    }
}

/// The visible controls that differ from when this last ran. Each control's last state is kept in
/// properties of its element, so that it goes when the element does.
fn changed_controls() -> Vec<HtmlElement> {
    let open_dialogs = select("dialog[open]").len();
    let mut controls = select(CONTROLS);
    controls.retain(|control| {
        let swap = |name: &str, value: wasm_bindgen::JsValue| {
            let last = Reflect::get(control, &name.into()).unwrap_or_default();
            _ = Reflect::set(control, &name.into(), &value);
            last
        };
        let (meaning, (x, y)) = (meaning(control, open_dialogs), position(control));
        let last_meaning = swap("lastMeaning", meaning.as_deref().into()).as_string();
        let last = |name, now: i32| swap(name, now.into()).as_f64().unwrap_or_default() as i32;
        let moved = !is_near((last("lastX", x), last("lastY", y)), (x, y));
        meaning.is_some() && (moved || meaning != last_meaning)
    });
    controls
}

fn select(selector: &str) -> Vec<HtmlElement> {
    let Ok(found) = document().query_selector_all(selector) else { return Vec::new() };
    (0..found.length()).filter_map(|at| found.get(at)?.dyn_into().ok()).collect()
}

/// All that tells a player what a tap here would do, or `None` if the control is not shown.
fn meaning(control: &HtmlElement, open_dialogs: usize) -> Option<String> {
    if control.offset_width() == 0 {
        return None;
    }
    // Closing a dialog uncovers the controls behind it, so it counts as a change to all of them.
    let mut meaning = open_dialogs.to_string();
    if control.tag_name() != "DIALOG" {
        let attributes = ["disabled", "aria-disabled", "aria-label", "data-meaning"];
        let values = attributes.map(|name| control.get_attribute(name));
        for value in values.into_iter().chain([control.text_content()]) {
            meaning.push('|');
            meaning.push_str(value.as_deref().unwrap_or("-"));
        }
    }
    Some(meaning)
}

/// Where the layout puts a control. Scrolling and animations do not change it.
fn position(control: &HtmlElement) -> (i32, i32) {
    // A dialog grows with its content, and the controls inside it are judged one by one.
    if control.tag_name() == "DIALOG" {
        return (0, 0);
    }
    let ancestors = std::iter::successors(Some(control.clone()), |element| {
        element.offset_parent()?.dyn_into().ok()
    });
    ancestors.fold((0, 0), |(x, y), element| (x + element.offset_left(), y + element.offset_top()))
}

fn settle(control: Element, duration_ms: u32) {
    // The attribute counts the waits under way, so that an early one does not cut a later one short.
    fn add_waits(control: &Element, more: i32) {
        let waits = control.get_attribute(SETTLING).and_then(|count| count.parse::<i32>().ok());
        _ = match waits.unwrap_or(0) + more {
            0 => control.remove_attribute(SETTLING),
            waits => control.set_attribute(SETTLING, &waits.to_string()),
        };
    }
    add_waits(&control, 1);
    spawn_local(async move {
        browser::sleep(duration_ms).await;
        add_waits(&control, -1);
    });
}
