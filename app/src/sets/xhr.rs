//! Calls the public API with `XMLHttpRequest`, which unlike `fetch` reports an upload's progress.

use std::collections::BTreeMap;

use js_sys::{Function, Promise};
use parlour_service::Problem;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

/// The hall gives up on a body after as long.
const TIMEOUT_MS: u32 = 600_000;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = XMLHttpRequest)]
    type Xhr;
    #[wasm_bindgen(constructor, js_class = "XMLHttpRequest")]
    fn new() -> Xhr;
    #[wasm_bindgen(method)]
    fn open(this: &Xhr, method: &str, path: &str);
    #[wasm_bindgen(method, js_name = setRequestHeader)]
    fn set_header(this: &Xhr, name: &str, value: &str);
    #[wasm_bindgen(method, setter)]
    fn set_timeout(this: &Xhr, timeout_ms: u32);
    #[wasm_bindgen(method, setter)]
    fn set_onloadend(this: &Xhr, handler: &Function);
    #[wasm_bindgen(method)]
    fn send(this: &Xhr, body: &JsValue);
    #[wasm_bindgen(method, getter)]
    fn status(this: &Xhr) -> u16;
    #[wasm_bindgen(method, getter, js_name = responseText)]
    fn text(this: &Xhr) -> String;
    #[wasm_bindgen(method, getter)]
    fn upload(this: &Xhr) -> web_sys::EventTarget;
}

pub(super) struct Request {
    xhr: Xhr,
    body: JsValue,
}

impl Request {
    pub fn new(method: &str, path: &str) -> Self {
        let xhr = Xhr::new();
        xhr.open(method, path);
        xhr.set_timeout(TIMEOUT_MS);
        Self { xhr, body: JsValue::NULL }
    }

    pub fn key(self, idempotency_key: &str) -> Self {
        self.xhr.set_header("Idempotency-Key", idempotency_key);
        self
    }

    pub fn body(self, body: impl Into<JsValue>) -> Self {
        Self { body: body.into(), ..self }
    }

    /// `report` gets the part of the body that has been sent, from 0 to 1.
    pub fn on_progress(self, report: impl Fn(f64) + 'static) -> Self {
        let handler = Closure::<dyn Fn(_)>::new(move |event: web_sys::ProgressEvent| {
            report(event.loaded() / event.total().max(1.0));
        });
        let handler = handler.into_js_value();
        _ = self.xhr.upload().add_event_listener_with_callback("progress", handler.unchecked_ref());
        self
    }

    pub async fn send(self) -> Result<String, Problem> {
        let ended = Promise::new(&mut |resolve, _| self.xhr.set_onloadend(&resolve));
        self.xhr.send(&self.body);
        _ = JsFuture::from(ended).await;
        let (status, answer) = (self.xhr.status(), self.xhr.text());
        if status == 200 {
            return Ok(answer);
        }
        let mut fields: BTreeMap<String, String> =
            serde_json::from_str(&answer).unwrap_or_default();
        match (fields.remove("error"), fields.remove("message")) {
            (Some(error), Some(message)) => {
                Err(Problem { detail: fields.pop_first(), ..Problem::new(status, &error, message) })
            }
            // A proxy has answered in the hall's place.
            _ if status == 413 => Err(Problem::new(status, "proxy_limit", "")),
            _ => Err(Problem::unreachable()),
        }
    }

    pub async fn read<T: DeserializeOwned>(self) -> Result<T, Problem> {
        serde_json::from_str(&self.send().await?).map_err(|_| Problem::unreachable())
    }
}
