use leptos::{prelude::*, task::spawn_local};
use leptos_router::hooks::{use_location, use_navigate};
use parlour_rules::Name;
use wasm_bindgen::JsCast;
use web_sys::{HtmlFormElement, SubmitEvent};

use super::use_notices;
use crate::{Problem, browser, request, session::use_session};

/// A form that works before the page has hydrated, and without a page load after.
///
/// `action` is the `PATH` of a server function that takes the form's fields and
/// `key: Option<String>`, and ends with `backend::form::go(path)`. Unlike Leptos's `ActionForm`
/// it is not generic, so a new form adds no code to the bundle.
#[component]
pub fn Form(
    action: &'static str,
    #[prop(default = "stack")] class: &'static str,
    children: Children,
) -> impl IntoView {
    let (notices, session) = (use_notices(), use_session());
    let (navigate, here) = (use_navigate(), use_location().pathname);
    let busy = RwSignal::new(false);
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let Some(form) = event.target().filter(|_| !busy.get_untracked()) else { return };
        let (form, navigate) = (form.unchecked_into::<HtmlFormElement>(), navigate.clone());
        busy.set(true);
        spawn_local(async move {
            match request::persist(&|key| Box::pin(post(form.clone(), key))).await {
                Ok(path) if here.try_get_untracked().as_ref() == Some(&path) => session.renew(),
                Ok(path) => navigate(&path, Default::default()),
                Err(problem) => {
                    let refused = !problem.is_transient();
                    notices.toast(problem.message);
                    // The refused form may still have made the visitor a guest.
                    if refused {
                        session.renew();
                    }
                }
            }
            busy.try_set(false);
        });
    };
    view! {
        <form
            method="post"
            action=action
            class=class
            aria-busy=move || super::aria(busy.get())
            on:submit=submit
        >
            {children()}
        </form>
    }
}

async fn post(form: HtmlFormElement, key: String) -> Result<String, Problem> {
    let answer = browser::post_form(&form, &key).await.and_then(|(accepted, body)| {
        if accepted {
            serde_json::from_str(&body).ok().map(Ok)
        } else {
            serde_json::from_str(&body).ok().map(Err)
        }
    });
    answer.unwrap_or_else(|| Err(Problem::unreachable()))
}

/// An optional `name` field, shown only to a visitor who is not a player yet.
#[component]
pub fn NameField() -> impl IntoView {
    use_session().show(|visitor| {
        let field = view! {
            <label class="field">
                "Your name"
                <input
                    name="name"
                    maxlength=Name::MAX_CHARS
                    autocomplete="nickname"
                    placeholder="Optional"
                />
            </label>
        };
        visitor.player.is_none().then_some(field).into_any()
    })
}

/// A row of radio buttons, each given as its value and its label.
pub fn choices(
    legend: &'static str,
    name: &'static str,
    options: &[(&'static str, &'static str)],
    usual: &str,
) -> AnyView {
    let choice = |&(value, label): &(&'static str, &'static str)| {
        view! {
            <label>
                <input type="radio" name=name value=value checked=value == usual /> {label}
            </label>
        }
    };
    let options = options.iter().map(choice).collect_view();
    view! { <fieldset class="choices"><legend>{legend}</legend> {options}</fieldset> }.into_any()
}
