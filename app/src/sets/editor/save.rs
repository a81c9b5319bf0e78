//! Saving the draft, or throwing it away.

use leptos::{prelude::*, task::spawn_local};
use leptos_router::hooks::use_navigate;
use parlour_rules::sets::{Draft, Item, Summary};
use parlour_service::{Problem, set_path};
use parlour_ui::{browser, text, widgets::Confirm};

use super::{
    files::Uploads,
    names,
    state::{Editor, PAGE, random_id},
};
use crate::sets::xhr::Request;

pub(super) fn bar(editor: Editor, uploads: Uploads) -> AnyView {
    let (is_saving, is_asking, navigate) =
        (RwSignal::new(false), RwSignal::new(false), use_navigate());
    // The body that was last sent and its idempotency key, so that a second try cannot save twice.
    let last_try = StoredValue::new((String::new(), String::new()));
    let save = move |_| {
        let (draft, navigate) = (finished(editor), navigate.clone());
        let body = serde_json::to_string(&draft).unwrap_or_default();
        if last_try.read_value().0 != body {
            last_try.set_value((body.clone(), random_id()));
        }
        let request = match editor.set.get_value() {
            Some(set) => Request::new("PUT", &format!("/api/sets/{set}")),
            None => Request::new("POST", "/api/sets"),
        };
        let request = request.key(&last_try.read_value().1).body(body);
        editor.notices.clear();
        is_saving.set(true);
        spawn_local(async move {
            let outcome = request.read::<Summary>().await;
            match outcome {
                _ if is_saving.is_disposed() => {}
                Ok(saved) => {
                    editor.close(&draft.items);
                    navigate(&set_path(&saved.id), Default::default());
                }
                Err(problem) => {
                    is_saving.set(false);
                    point_out(editor, &problem);
                }
            }
        });
    };
    let is_changed = Memo::new(move |_| editor.is_changed());
    view! {
        <button class="button primary big" disabled=move || is_saving.get() || uploads.is_busy() on:click=save>
            {text!("sets.editor.save")}
        </button>
        <Show when=move || is_changed.get()>
            <p class="small soft centred">
                {text!("sets.editor.kept")} " "
                <button class="link-button" on:click=move |_| is_asking.set(true)>{text!("sets.editor.discard")}</button>
            </p>
        </Show>
        <Confirm open=is_asking title=text!("sets.editor.discard_ask") action=text!("sets.editor.discard") on_confirm=move |()| editor.discard()>
            <p>{text!("sets.editor.discard_cost")}</p>
        </Confirm>
    }
    .into_any()
}

/// The draft with any words that are still in their box, and without items that were left empty.
fn finished(editor: Editor) -> Draft {
    let pasted = std::mem::take(&mut editor.work.write().pasted);
    if !pasted.is_empty() {
        editor.add(names::of_pasted(&pasted));
    }
    let is_empty = |item: &Item| {
        item.files().next().is_none()
            && item.question.iter().chain(item.answers()).all(|text| text.trim().is_empty())
    };
    editor.work.write().draft.items.retain(|item| !is_empty(item));
    editor.work.read().draft.clone()
}

/// Shows a refusal beside what it is about.
fn point_out(editor: Editor, problem: &Problem) {
    let reason = text::problem(problem);
    let number = problem.detail.as_ref().filter(|(field, _)| field == "item");
    let place = number.and_then(|(_, number)| number.parse::<usize>().ok()?.checked_sub(1));
    let id = place
        .and_then(|place| Some(editor.work.read_untracked().draft.items.get(place)?.id.clone()));
    if let Some((place, id)) = place.zip(id) {
        editor.page.set(place / PAGE);
        editor.opened.set(Some(id.clone()));
        editor.fault.set(Some((id, reason)));
        return request_animation_frame(|| browser::focus(".set-item.open .set-line input"));
    }
    match problem.error.as_str() {
        "invalid_title" => browser::focus("#set-title"),
        // The refusal says that saving again replaces the other version.
        "set_changed" => editor.work.write().draft.revision = None,
        _ => {}
    }
    editor.notices.toast(reason);
}
