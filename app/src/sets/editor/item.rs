//! One item of the draft: a line with its answer, which opens to show its other fields.

use leptos::prelude::*;
use parlour_rules::sets::{FileId, Item};
use parlour_ui::{
    text,
    widgets::{Icon, aria},
};

use super::{
    files::{self, Uploads},
    state::Editor,
};

#[derive(Clone, Copy)]
struct Row {
    editor: Editor,
    uploads: Uploads,
    id: StoredValue<String>,
    item: Memo<Item>,
}

pub(super) fn row(
    editor: Editor,
    uploads: Uploads,
    id: String,
    remove: Callback<String>,
) -> AnyView {
    let id = StoredValue::new(id);
    let is_own = move |other: &String| *other == *id.read_value();
    let item = Memo::new(move |_| {
        editor
            .work
            .read()
            .draft
            .items
            .iter()
            .find(|item| is_own(&item.id))
            .cloned()
            .unwrap_or_default()
    });
    let row = Row { editor, uploads, id, item };
    let is_open = Memo::new(move |_| editor.opened.read().as_ref().is_some_and(is_own));
    let fault = move || editor.fault.get().filter(|(id, _)| is_own(id)).map(|(_, reason)| reason);
    let files = Memo::new(move |_| item.read().files().next().cloned());
    let thumbnail = move || {
        files.get().map(|file| match file.is_sound() {
            true => view! { <span class="set-thumbnail">{Icon::Sound.view()}</span> }.into_any(),
            false => view! { <img class="set-thumbnail" src=url(&file) alt="" loading="lazy" /> }
                .into_any(),
        })
    };
    let question = move || {
        let question =
            item.read().question.clone().filter(|it| !it.is_empty() && !is_open.get())?;
        Some(view! { <p class="set-question small"><bdi>{question}</bdi></p> })
    };
    view! {
        <li class="set-item" class:open=is_open>
            {question}
            <div class="set-line">
                {thumbnail}
                <input class="input" aria-label=text!("sets.item.label") placeholder=text!("sets.item.label")
                    maxlength=Item::MAX_ANSWER_CHARS autocomplete="off" aria-invalid=move || aria(fault().is_some())
                    prop:value=move || item.read().label.clone()
                    on:input=move |event| row.change(|item| item.label = event_target_value(&event)) />
                <button class="icon-button" aria-expanded=move || aria(is_open.get())
                    aria-label=move || text!("sets.item.more", label = item.read().label)
                    on:click=move |_| editor.opened.set((!is_open.get()).then(|| id.get_value()))>
                    {Icon::Menu.view()}
                </button>
                <button class="icon-button" aria-label=move || text!("sets.item.remove", label = item.read().label)
                    on:click=move |_| remove.run(id.get_value())>
                    {Icon::Close.view()}
                </button>
            </div>
            {move || fault().map(|reason| view! { <p class="set-fault small" role="alert">{reason}</p> })}
            {move || is_open.get().then(|| untrack(|| row.more()))}
        </li>
    }
    .into_any()
}

fn url(file: &FileId) -> String {
    format!("/api/uploads/{file}")
}

fn lines(text: String) -> Vec<String> {
    text.lines().map(String::from).collect()
}

impl Row {
    fn change(self, change: impl FnOnce(&mut Item)) {
        self.editor.change(&self.id.read_value(), change);
    }

    /// Only these fields change their values, so they need not follow the item.
    fn more(self) -> AnyView {
        let item = self.item.get();
        let line = |label: &'static str, value: Option<String>, write: fn(&mut Item, String)| {
            view! {
                <label class="field">
                    {label}
                    <input maxlength=Item::MAX_QUESTION_CHARS autocomplete="off" prop:value=value.unwrap_or_default()
                        on:input=move |event| self.change(|item| write(item, event_target_value(&event))) />
                </label>
            }
        };
        let list = |label: &'static str,
                    rows: u8,
                    values: &[String],
                    write: fn(&mut Item, Vec<String>)| {
            view! {
                <label class="field">
                    {label}
                    <textarea class="input" rows=rows prop:value=values.join("\n")
                        on:input=move |event| self.change(|item| write(item, lines(event_target_value(&event))))></textarea>
                </label>
            }
        };
        let set_seconds = move |event| {
            let typed = Some(event_target_value(&event)).filter(|typed| !typed.is_empty());
            // What is no whole number is kept as 0, which saving then names as a fault.
            self.change(|item| item.seconds = typed.map(|typed| typed.parse().unwrap_or(0)));
        };
        let add_file =
            Callback::new(move |files| self.uploads.add(files, Some(self.id.get_value())));
        let takes_uploads = self.editor.allowance.read().uploads;
        view! {
            <div class="set-more">
                {line(text!("sets.item.question"), item.question, |item, text| item.question = Some(text))}
                {list(text!("sets.item.wrong"), 3, &item.wrong, |item, answers| item.wrong = answers)}
                <p class="small soft">{text!("sets.item.wrong_hint")}</p>
                {self.file(text!("sets.item.remove_picture"), |item| &mut item.picture)}
                {self.file(text!("sets.item.remove_sound"), |item| &mut item.sound)}
                {takes_uploads.then(|| files::picker(text!("sets.item.add_file"), "image/*,audio/*", false, add_file))}
                <details open=!item.also_right.is_empty() || item.credit.is_some()>
                    <summary>{text!("sets.item.extras")}</summary>
                    <div class="stack">
                        {list(text!("sets.item.also_right"), 2, &item.also_right, |item, answers| item.also_right = answers)}
                        <label class="field">
                            {text!("sets.item.seconds")}
                            <input type="number" min=*Item::SECONDS.start() max=*Item::SECONDS.end() value=item.seconds on:input=set_seconds />
                        </label>
                        {line(text!("sets.item.credit"), item.credit.clone(), |item, text| item.credit = Some(text))}
                    </div>
                </details>
            </div>
        }
        .into_any()
    }

    fn file(self, remove: &'static str, slot: fn(&mut Item) -> &mut Option<FileId>) -> AnyView {
        let file = Memo::new(move |_| slot(&mut self.item.get()).take());
        let shown = move |file: FileId| {
            let media = match file.is_sound() {
                true => view! { <audio src=url(&file) controls preload="none"></audio> }.into_any(),
                false => view! { <img src=url(&file) alt="" /> }.into_any(),
            };
            let take = move |_| self.change(|item| *slot(item) = None);
            view! { <div class="set-file">{media} <button class="link-button small" on:click=take>{remove}</button></div> }
        };
        (move || file.get().map(shown)).into_any()
    }
}
