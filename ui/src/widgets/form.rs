use leptos::{prelude::*, task::spawn_local};
use leptos_router::hooks::{use_location, use_navigate};
use parlour_rules::Name;
use parlour_service::Problem;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, HtmlFormElement, SubmitEvent};

use super::use_notices;
use crate::{browser, request, room::InParty, session::use_session, text};

const NEXT_PAGE_MS: u32 = 6_000;

/// A form that works before the page has hydrated, and without a page load after.
///
/// `action` is the `PATH` of a server function that takes the form's fields and
/// `key: Option<String>`, and ends with `server::form::go(path)`. Unlike Leptos's `ActionForm`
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
    // Inside a party the page stays, because it follows the party's view.
    let in_party = use_context::<InParty>();
    let action = match in_party.filter(|it| it.opens_game) {
        Some(InParty { party, .. }) => format!("{action}?party={}", party.id),
        None => action.to_owned(),
    };
    // Kept while a request's outcome is unknown, so that trying again by hand cannot act twice.
    let unanswered_key = StoredValue::new(None::<String>);
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let Some(form) = event.target().filter(|_| !busy.get_untracked()) else { return };
        let (form, navigate) = (form.unchecked_into::<HtmlFormElement>(), navigate.clone());
        let pressed = event.submitter();
        busy.set(true);
        notices.clear();
        spawn_local(async move {
            let attempt = |new_key: String| {
                let kept = unanswered_key
                    .try_update_value(|key| key.get_or_insert(new_key.clone()).clone());
                Box::pin(post(form.clone(), pressed.clone(), kept.unwrap_or(new_key))) as _
            };
            let outcome = request::persist(&attempt).await;
            if !outcome.as_ref().is_err_and(Problem::is_transient) {
                unanswered_key.try_set_value(None);
            }
            match outcome {
                Ok(_) if in_party.is_some() => session.refresh(),
                Ok(path) if here.try_get_untracked().as_ref() == Some(&path) => session.renew(),
                Ok(path) => {
                    navigate(&path, Default::default());
                    // The form is visible until the next page has loaded, so it stays busy to
                    // prevent a second submission.
                    browser::sleep(NEXT_PAGE_MS).await;
                }
                Err(problem) => {
                    let refused = !problem.is_transient();
                    notices.toast(text::problem(&problem));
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
            on:input=move |_| unanswered_key.set_value(None)
        >
            <input type="hidden" name="key" value=key_before_hydration() />
            {children()}
        </form>
    }
}

/// The idempotency key of a form that the browser posts by itself. A hydrated form makes its own.
fn key_before_hydration() -> String {
    #[cfg(feature = "ssr")]
    return parlour_engine::ActionId::random().to_string();
    #[cfg(not(feature = "ssr"))]
    String::new()
}

async fn post(
    form: HtmlFormElement,
    pressed: Option<HtmlElement>,
    key: String,
) -> Result<String, Problem> {
    let answer =
        browser::post_form(&form, pressed.as_deref(), &key).await.and_then(|(accepted, body)| {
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
                {text!("widgets.form.your_name")}
                <input
                    name="name"
                    maxlength=Name::MAX_CHARS
                    autocomplete="nickname"
                    placeholder=text!("widgets.form.optional")
                />
            </label>
        };
        visitor.player.is_none().then_some(field).into_any()
    })
}

/// A row of radio buttons, each given as its value and its label. `default` is checked at first.
pub fn choices(
    legend: &'static str,
    name: &'static str,
    options: &[(&'static str, &str)],
    default: &str,
) -> AnyView {
    let choice = |&(value, label): &(&'static str, &str)| {
        view! {
            <label>
                <input type="radio" name=name value=value checked=value == default /> {label.to_owned()}
            </label>
        }
    };
    let options = options.iter().map(choice).collect_view();
    view! { <fieldset class="choices"><legend>{legend}</legend> {options}</fieldset> }.into_any()
}
