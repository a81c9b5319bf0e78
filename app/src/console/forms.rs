//! Sends the forms that the server drew. A form's fields go to its `action` as JSON, or its file as
//! the whole body. Attributes of the form say the rest:
//!
//! | Attribute | Effect |
//! |---|---|
//! | `data-ask`, `data-cost` | The title and the text of a confirmation, whose button has the form's label. `{}` stands for the form's number. |
//! | `data-done` | What to say when it has worked |
//! | `data-then` | `reload` the whole page, `share` the answer's link, `wait` however long it takes, or `download` the answer |

use std::collections::BTreeMap;

use leptos::{
    html::Input, prelude::*, tachys::html::node_ref::NodeRefContainer, task::spawn_local,
};
use parlour_service::Problem;
use parlour_ui::{
    browser, locale, request, text,
    widgets::{Confirm, Icon, Notices, Sheet, use_notices},
};
use serde::Serialize;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{HtmlFormElement, HtmlInputElement, RequestInit, SubmitEvent};

#[derive(Clone, Copy)]
pub(super) struct Sender {
    pub redraw: Callback<()>,
    notices: Notices,
    /// The form that the confirmation is about.
    asked: NodeRef<leptos::html::Form>,
    is_asking: RwSignal<bool>,
    link: RwSignal<String>,
    is_sharing: RwSignal<bool>,
}

impl Sender {
    pub fn new(redraw: Callback<()>) -> Self {
        Self {
            redraw,
            notices: use_notices(),
            asked: NodeRef::new(),
            is_asking: RwSignal::new(false),
            link: RwSignal::default(),
            is_sharing: RwSignal::new(false),
        }
    }

    pub fn submit(self, event: SubmitEvent) {
        let form = event.target().map(JsCast::unchecked_into::<HtmlFormElement>);
        // A search is an ordinary link, which the browser follows by itself.
        let Some(form) = form.filter(|form| form.method() != "get") else { return };
        event.prevent_default();
        if form.has_attribute("aria-busy") {
            return;
        }
        if form.has_attribute("data-ask") {
            NodeRefContainer::<leptos::html::Form>::load(self.asked, &form);
            self.is_asking.set(true);
        } else {
            self.send(form);
        }
    }

    fn send(self, form: HtmlFormElement) {
        let then = form.get_attribute("data-then").unwrap_or_default();
        let done = form.get_attribute("data-done");
        if then == "download" {
            form.set_method("post");
            _ = form.submit();
            form.set_method("dialog");
            return self.notices.toast(done.unwrap_or_default());
        }
        _ = form.set_attribute("aria-busy", "true");
        self.notices.clear();
        spawn_local(async move {
            let attempt = |key| Box::pin(post(form.clone(), key)) as _;
            let outcome = match then.as_str() {
                "wait" => post(form.clone(), String::new()).await,
                _ => request::persist(&attempt).await,
            };
            _ = form.remove_attribute("aria-busy");
            // The key is kept while the outcome is unknown, so that a second try cannot act twice.
            if !outcome.as_ref().is_err_and(Problem::is_transient) {
                _ = form.remove_attribute("data-key");
            }
            match (outcome, then.as_str()) {
                (Err(problem), _) if problem.is_transient() => {
                    self.notices.toast(text!("console.unknown_outcome"));
                }
                (Err(problem), _) => {
                    self.notices.toast(text::problem(&problem));
                    // Someone else has changed what the page shows, as by ending a game.
                    if matches!(problem.status, 401 | 403 | 404 | 409) {
                        self.redraw.try_run(());
                    }
                }
                (Ok(_), "reload") => browser::reload(),
                (Ok(answer), "share") => {
                    self.link.try_set(field_of(&answer, "url").unwrap_or_default());
                    self.is_sharing.try_set(true);
                }
                (Ok(_), _) => {
                    form.reset();
                    self.notices.toast(done.unwrap_or_default());
                    self.redraw.try_run(());
                }
            }
        });
    }

    pub fn dialogs(self) -> AnyView {
        let about = move |read: fn(&HtmlFormElement) -> Option<String>| {
            Signal::derive(move || {
                let form = self.is_asking.get().then(|| self.asked.get()).flatten();
                form.as_ref().and_then(read).unwrap_or_default()
            })
        };
        let title = about(|form| {
            let title = form.get_attribute("data-ask")?;
            let Some(field) = form.query_selector("[type=number]").ok()? else {
                return Some(title);
            };
            let number = field.unchecked_into::<HtmlInputElement>().value_as_number();
            Some(title.replacen("{}", &locale::number(number as u64), 1))
        });
        let cost = about(|form| form.get_attribute("data-cost"));
        let action = about(|form| form.query_selector("button").ok()??.text_content());
        let on_confirm = move |()| _ = self.asked.get_untracked().map(|form| self.send(form));
        let field = NodeRef::<Input>::new();
        let share = move |_| {
            if let Some(field) = field.get_untracked() {
                self.notices.share(&field);
            }
        };
        view! {
            <Confirm open=self.is_asking title action on_confirm><p>{cost}</p></Confirm>
            <Sheet open=self.is_sharing title=text!("console.link.title")>
                <p>{text!("console.link.advice")}</p>
                <input class="input" aria-label=text!("console.link.field") readonly prop:value=self.link node_ref=field />
                <button class="button mint" on:click=share>{Icon::Share.view()} {text!("room.invite.share")}</button>
            </Sheet>
        }
        .into_any()
    }
}

async fn post(form: HtmlFormElement, new_key: String) -> Result<String, Problem> {
    let key = form.get_attribute("data-key").unwrap_or(new_key);
    let request = RequestInit::new();
    request.set_method("POST");
    request.set_body(&body(&form));
    if let Some(headers) = web_sys::Headers::new().ok().filter(|_| !key.is_empty()) {
        _ = form.set_attribute("data-key", &key);
        _ = headers.set("Idempotency-Key", &key);
        request.set_headers(&headers);
    }
    let path = form.get_attribute("action").unwrap_or_default();
    let (status, answer) =
        browser::fetch_with_status(&path, &request).await.ok_or_else(Problem::unreachable)?;
    match field_of(&answer, "error").zip(field_of(&answer, "message")) {
        _ if status == 200 => Ok(answer),
        Some((error, message)) => Err(Problem::new(status, &error, message)),
        // A proxy has answered in the hall's place.
        None => Err(Problem::unreachable()),
    }
}

fn field_of(json: &str, name: &str) -> Option<String> {
    serde_json::from_str::<BTreeMap<String, String>>(json).ok()?.remove(name)
}

/// A checkbox is true or false, unless it has a value: those of one name make a list.
fn body(form: &HtmlFormElement) -> JsValue {
    let (elements, mut fields) = (form.elements(), BTreeMap::new());
    let inputs = (0..elements.length()).filter_map(|at| elements.item(at)?.dyn_into().ok());
    for input in inputs.collect::<Vec<HtmlInputElement>>() {
        let field = match input.type_().as_str() {
            "file" => return input.files().and_then(|files| files.get(0)).into(),
            "number" => Field::Number(input.value_as_number() as u64),
            "checkbox" if input.has_attribute("value") => {
                let mut list = match fields.remove(&input.name()) {
                    Some(Field::List(list)) => list,
                    _ => Vec::new(),
                };
                list.extend(input.checked().then(|| input.value()));
                Field::List(list)
            }
            "checkbox" => Field::Switch(input.checked()),
            _ => Field::Text(input.value()),
        };
        fields.insert(input.name(), field);
    }
    match fields.is_empty() {
        true => JsValue::NULL,
        false => serde_json::to_string(&fields).ok().into(),
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum Field {
    Text(String),
    Number(u64),
    Switch(bool),
    List(Vec<String>),
}
