//! Everything that touches a browser's own APIs. On the server each function does nothing.
//!
//! A hall on a LAN runs over plain http, where there is no `crypto.subtle`, `randomUUID` or
//! clipboard API, so nothing here relies on them.

mod awake;
mod history;
mod socket;
pub mod sound;
pub mod storage;

pub use awake::keep_awake;
pub use history::close_on_back;
use js_sys::{Promise, Reflect};
use leptos::prelude::on_cleanup;
use parlour_rules::Millis;
pub use socket::Socket;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Element, Event, FormData, HtmlFormElement, RequestInit, Response, UrlSearchParams};

pub(crate) fn window() -> Option<web_sys::Window> {
    if cfg!(feature = "hydrate") { web_sys::window() } else { None }
}

fn root() -> Option<Element> {
    window()?.document()?.document_element()
}

/// Calls a method that some browsers, or some origins, do not have.
fn call_optional(target: &JsValue, method: &str, argument: &JsValue) -> Option<JsValue> {
    let method: js_sys::Function = Reflect::get(target, &method.into()).ok()?.dyn_into().ok()?;
    method.call1(target, argument).ok()
}

/// The device's own clock. Deadlines go by [`Room::now_ms`](crate::room::Room::now_ms).
pub fn now_ms() -> Millis {
    window().map_or(0, |_| js_sys::Date::now() as Millis)
}

pub async fn sleep(duration_ms: u32) {
    let Some(window) = window() else { return };
    let timer = Promise::new(&mut |wake, _| {
        _ = window.set_timeout_with_callback_and_timeout_and_arguments_0(&wake, duration_ms as i32);
    });
    _ = JsFuture::from(timer).await;
}

pub fn random_bytes() -> [u8; 32] {
    let mut bytes = [0; 32];
    if let Some(crypto) = window().and_then(|window| window.crypto().ok()) {
        _ = crypto.get_random_values_with_u8_array(&mut bytes);
    }
    bytes
}

/// Listens on the window, to which most events bubble, for as long as the current owner lives.
pub fn listen(event: &'static str, handler: impl Fn(Event) + 'static) {
    if window().is_some() {
        let listener = leptos::prelude::window_event_listener_untyped(event, handler);
        on_cleanup(move || listener.remove());
    }
}

pub fn is_hidden() -> bool {
    window().and_then(|window| window.document()).is_some_and(|document| document.hidden())
}

pub fn scroll_to_top() {
    _ = window().map(|window| window.scroll_to_with_x_and_y(0.0, 0.0));
}

/// Lifts a `popover` element above any open dialog, where browsers can.
pub fn raise(element: &Element) {
    call_optional(element, "showPopover", &JsValue::UNDEFINED);
}

/// Whether the device has a mouse. On a touch screen, focusing a field brings up a keyboard.
pub fn has_mouse() -> bool {
    let query = window().and_then(|window| window.match_media("(hover: hover)").ok()?);
    query.is_some_and(|query| query.matches())
}

pub fn reload() {
    _ = window().map(|window| window.location().reload());
}

/// A `data-` attribute of `<html>`.
pub fn page_data(name: &str) -> Option<String> {
    root()?.get_attribute(&format!("data-{name}"))
}

pub fn set_page_data(name: &str, value: &str) {
    _ = root().map(|root| root.set_attribute(&format!("data-{name}"), value));
}

/// Moves the keyboard's focus to the first match, if there is one.
pub fn focus(selector: &str) {
    let found = root().and_then(|root| root.query_selector(selector).ok().flatten());
    _ = found.map(|element| element.unchecked_into::<web_sys::HtmlElement>().focus());
}

/// Like [`focus`], and does not scroll.
pub fn focus_in_place(selector: &str) -> Option<JsValue> {
    let options = js_sys::Object::new();
    Reflect::set(&options, &"preventScroll".into(), &true.into()).ok()?;
    call_optional(&root()?.query_selector(selector).ok()??.into(), "focus", &options)
}

/// The value of an attribute on the element under a point, or on its nearest ancestor that has it.
pub fn attribute_at(x: i32, y: i32, name: &str) -> Option<String> {
    let under = window()?.document()?.element_from_point(x as f32, y as f32)?;
    under.closest(&format!("[{name}]")).ok()??.get_attribute(name)
}

/// Copies a field's text. The old editing command is the only way that works over plain http.
pub fn copy(field: &web_sys::HtmlInputElement) -> bool {
    field.select();
    let document = window().and_then(|window| window.document());
    let copied = document.and_then(|page| call_optional(&page, "execCommand", &"copy".into()));
    copied.is_some_and(|copied| copied.is_truthy())
}

/// Opens the device's share sheet. Returns whether it has one.
pub fn share(url: &str) -> bool {
    let Some(window) = window() else { return false };
    let data = js_sys::Object::new();
    _ = Reflect::set(&data, &"url".into(), &url.into());
    let Some(sharing) = call_optional(&window.navigator(), "share", &data) else { return false };
    // Cancelling the share rejects the promise. Awaiting it keeps that from being logged as an error.
    leptos::task::spawn_local(async {
        _ = JsFuture::from(sharing.unchecked_into::<Promise>()).await;
    });
    true
}

/// Posts a form as the browser would, plus an idempotency key. It answers as [`fetch`] does.
pub async fn post_form(
    form: &HtmlFormElement,
    pressed: Option<&Element>,
    key: &str,
) -> Option<(bool, String)> {
    let fields = FormData::new_with_form(form).ok()?;
    let body = UrlSearchParams::new_with_str_sequence_sequence(&fields).ok()?;
    body.set("key", key);
    if let Some((name, value)) =
        pressed.and_then(|it| it.get_attribute("name").zip(it.get_attribute("value")))
    {
        body.set(&name, &value);
    }
    let request = RequestInit::new();
    request.set_method("POST");
    request.set_body(&body);
    fetch(&form.get_attribute("action")?, &request).await
}

/// Returns whether the status was a success, and the body; `None` if the hall was not reached.
pub async fn fetch(path: &str, request: &RequestInit) -> Option<(bool, String)> {
    let (status, body) = fetch_with_status(path, request).await?;
    Some(((200..300).contains(&status), body))
}

pub async fn fetch_with_status(path: &str, request: &RequestInit) -> Option<(u16, String)> {
    let sent = window()?.fetch_with_str_and_init(path, request);
    let response: Response = JsFuture::from(sent).await.ok()?.unchecked_into();
    let text = JsFuture::from(response.text().ok()?).await.ok()?.as_string()?;
    Some((response.status(), text))
}

/// Whether a key press may be a game's shortcut: it is plain, and not aimed at a field or sheet.
pub fn is_shortcut(event: &web_sys::KeyboardEvent) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    let busy = target.and_then(|target| target.closest("input, select, textarea, dialog").ok()?);
    busy.is_none() && !(event.ctrl_key() || event.meta_key() || event.alt_key() || event.repeat())
}
