//! Importing a spreadsheet: the hall reads it, and the owner sees the result before it is added.

use leptos::{prelude::*, task::spawn_local};
use parlour_rules::sets::{Item, MAX_TITLE_CHARS, Preview, RowFault};
use parlour_service::Problem;
use parlour_ui::{browser, plural, text};
use web_sys::File;

use super::{names, state::Editor};
use crate::sets::xhr::Request;

const ITEMS_SHOWN: usize = 5;

#[derive(Clone)]
enum Stage {
    Sending,
    Read(Result<Preview, Problem>),
}

#[derive(Clone, Copy)]
pub(super) struct Import {
    editor: Editor,
    /// The file's name, and how far it has got.
    stage: RwSignal<Option<(String, Stage)>>,
    sent: RwSignal<f64>,
}

impl Import {
    pub fn new(editor: Editor) -> Self {
        Self { editor, stage: RwSignal::new(None), sent: RwSignal::new(0.0) }
    }

    pub fn preview(self, file: File) {
        let name = file.name();
        self.sent.set(0.0);
        self.stage.set(Some((name.clone(), Stage::Sending)));
        let request = Request::new("POST", "/api/sets/preview").body(file);
        spawn_local(async move {
            let read = request.on_progress(move |part| _ = self.sent.try_set(part)).read().await;
            // It may have been cancelled, or another file chosen, meanwhile.
            self.stage.try_update(|stage| {
                if let Some((_, stage)) = stage.as_mut().filter(|(shown, _)| *shown == name) {
                    *stage = Stage::Read(read);
                }
            });
            request_animation_frame(|| browser::focus(".set-preview h2"));
        });
    }

    pub fn panel(self) -> AnyView {
        (move || self.stage.get().map(|(name, stage)| untrack(|| self.shown(name, stage))))
            .into_any()
    }

    fn shown(self, name: String, stage: Stage) -> AnyView {
        let (body, items) = match stage {
            Stage::Sending => {
                (view! { <progress value=self.sent></progress> }.into_any(), Vec::new())
            }
            Stage::Read(Ok(preview)) => (findings(&preview), preview.items),
            Stage::Read(Err(problem)) => (
                view! { <p class="callout" role="alert">{text::problem(&problem)}</p> }.into_any(),
                Vec::new(),
            ),
        };
        let (count, title) = (items.len(), names::of_file(&name));
        let add = move |_| {
            if self.editor.work.read().draft.title.is_empty() {
                self.editor.work.write().draft.title =
                    title.chars().take(MAX_TITLE_CHARS).collect();
            }
            self.editor.add(items.clone());
            self.stage.set(None);
        };
        let add = (count > 0).then(|| {
            view! { <button class="button compact mint" on:click=add>{plural!("sets.editor.add", count = count)}</button> }
        });
        view! {
            <section class="panel set-preview">
                <h2 tabindex="-1"><bdi>{name}</bdi></h2>
                {body}
                <div class="set-buttons">
                    <button class="button compact" on:click=move |_| self.stage.set(None)>{text!("widgets.dialog.cancel")}</button>
                    {add}
                </div>
            </section>
        }
        .into_any()
    }
}

fn findings(Preview { items, faults, heading_row, unused_columns }: &Preview) -> AnyView {
    let fault = |RowFault { row, error, message }: &RowFault| {
        let reason = text::problem(&Problem::new(400, error, message));
        view! { <li>{text!("sets.sheet.fault", row = row, reason = reason)}</li> }
    };
    let faults = (!faults.is_empty()).then(|| {
        view! {
            <p class="callout">{plural!("sets.sheet.faults", count = faults.len())}</p>
            <ul class="set-faults" tabindex="0">{faults.iter().map(fault).collect_view()}</ul>
        }
    });
    let notes = [
        items
            .len()
            .checked_sub(ITEMS_SHOWN)
            .filter(|more| *more > 0)
            .map(|more| plural!("sets.sheet.more", count = more)),
        heading_row.map(|row| text!("sets.sheet.headings", row = row)),
        (!unused_columns.is_empty())
            .then(|| text!("sets.sheet.unused", columns = unused_columns.join(", "))),
    ];
    let notes = notes.into_iter().flatten().map(|note| view! { <p class="small soft">{note}</p> });
    view! {
        {faults}
        <ul class="set-sample">{items.iter().take(ITEMS_SHOWN).map(sample).collect_view()}</ul>
        {notes.collect_view()}
    }
    .into_any()
}

fn sample(item: &Item) -> AnyView {
    let answer = |(place, answer): (usize, &String)| match place <= item.also_right.len() {
        true => view! { <b><bdi>{answer.clone()}</bdi></b> }.into_any(),
        false => view! { <s><bdi>{answer.clone()}</bdi></s> }.into_any(),
    };
    view! {
        <li>
            {item.question.clone().map(|question| view! { <p><bdi>{question}</bdi></p> })}
            {item.answers().enumerate().map(answer).collect_view()}
        </li>
    }
    .into_any()
}
