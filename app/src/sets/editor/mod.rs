//! `/sets/new` and `/sets/ID/edit`.

mod files;
mod item;
mod items;
mod names;
mod save;
mod sheet;
mod state;
mod words;

use js_sys::Reflect;
use leptos::{prelude::*, task::spawn_local};
use leptos_meta::Title;
use parlour_rules::{
    PlayerId,
    sets::{Item, MAX_TITLE_CHARS, SetId},
};
use parlour_ui::{browser, session::use_session, text};
use state::Editor;
use wasm_bindgen::JsCast;
use web_sys::{File, FileList};

use super::{megabytes, member};

pub(super) fn page(set: Option<SetId>) -> AnyView {
    let title = if set.is_some() { text!("sets.editor.edit") } else { text!("sets.editor.new") };
    let body = use_session().show(move |visitor| match member(visitor) {
        Ok(player) => when_loaded(player.id, set.clone()),
        Err(way_in) => way_in,
    });
    view! { <Title text=title /> <div class="page narrow set-editor"><h1>{title}</h1> {body}</div> }
        .into_any()
}

/// Only the browser draws the editor, because only it has the draft.
fn when_loaded(owner: PlayerId, set: Option<SetId>) -> AnyView {
    let (loaded, tries, wanted) = (RwSignal::new(None), RwSignal::new(0), set.clone());
    Effect::new(move || {
        tries.track();
        let set = wanted.clone();
        spawn_local(async move { _ = loaded.try_set(Some(state::load(set.as_ref()).await)) });
    });
    let shown = move || {
        match loaded.get() {
        None => view! { <p class="soft" role="status">{text!("widgets.loading.heading")}</p> }.into_any(),
        Some(Ok((allowance, draft))) => untrack(|| form(Editor::new(&owner, set.clone(), allowance, draft))),
        Some(Err(problem)) => view! {
            <p class="callout" role="alert">{text::problem(&problem)}</p>
            <button class="button" on:click=move |_| *tries.write() += 1>{text!("console.try_again")}</button>
        }
        .into_any(),
    }
    };
    shown.into_any()
}

fn form(editor: Editor) -> AnyView {
    let (uploads, import) = (files::Uploads::new(editor), sheet::Import::new(editor));
    let is_pasting = RwSignal::new(!editor.work.read().pasted.is_empty());
    let take = move |dropped: Vec<File>| {
        let (sheets, media): (Vec<_>, Vec<_>) =
            dropped.into_iter().partition(|file| names::is_sheet(&file.name()));
        sheets.into_iter().take(1).for_each(|file| import.preview(file));
        uploads.add(media, None);
    };
    // Without this, the browser would leave the page to show a dropped file.
    browser::listen("dragover", |event| event.prevent_default());
    browser::listen("drop", move |event| {
        let files = Reflect::get(&event, &"dataTransfer".into())
            .and_then(|it| Reflect::get(&it, &"files".into()));
        let files = files.and_then(JsCast::dyn_into::<FileList>).ok();
        if let Some(files) = files.filter(|files| files.length() > 0) {
            event.prevent_default();
            take(files::listed(&files));
        }
    });
    let write_question = move |_| {
        let id = state::random_id();
        editor.add(vec![Item { id: id.clone(), ..Item::default() }]);
        editor.opened.set(Some(id));
        request_animation_frame(|| browser::focus(".set-item.open .set-more input"));
    };
    let paste = move |_| {
        is_pasting.set(true);
        request_animation_frame(|| browser::focus(".set-words textarea"));
    };
    let takes_uploads = editor.allowance.get().uploads;
    let limits = move || match editor.allowance.get() {
        allowance if allowance.uploads => text!(
            "sets.editor.limits",
            file = megabytes(allowance.file_bytes),
            set = megabytes(allowance.set_bytes),
            member = megabytes(allowance.member_bytes),
            used = megabytes(allowance.used_bytes),
        ),
        _ => text!("sets.editor.no_uploads").into(),
    };
    let title = Memo::new(move |_| editor.work.read().draft.title.clone());
    view! {
        <section class="panel">
            <label class="field">
                {text!("sets.editor.title")}
                <input id="set-title" maxlength=MAX_TITLE_CHARS autocomplete="off" prop:value=title
                    on:input=move |event| editor.work.write().draft.title = event_target_value(&event) />
            </label>
            <div class="set-buttons">
                <button class="button compact" on:click=paste>{text!("sets.editor.paste")}</button>
                {takes_uploads.then(|| files::picker(text!("sets.editor.files"), "image/*,audio/*", true, Callback::new(take)))}
                <button class="button compact" on:click=write_question>{text!("sets.editor.question")}</button>
                {files::picker(text!("sets.editor.import"), names::SHEETS, false, Callback::new(move |files: Vec<File>| {
                    files.into_iter().for_each(|file| import.preview(file));
                }))}
            </div>
            <p class="small soft">{limits}</p>
        </section>
        {move || is_pasting.get().then(|| untrack(|| words::panel(editor, is_pasting)))}
        {import.panel()}
        {uploads.panel()}
        {items::list(editor, uploads)}
        {save::bar(editor, uploads)}
    }
    .into_any()
}
