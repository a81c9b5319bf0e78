//! Uploads pictures and sounds, one after another. A file's name stays in the browser.

use std::collections::VecDeque;

use leptos::{prelude::*, task::spawn_local};
use parlour_rules::sets::{FileId, Item};
use parlour_service::Problem;
use parlour_ui::{browser, locale, rich, text};
use serde::Deserialize;
use web_sys::{File, FileList, HtmlInputElement};

use super::{names, state::Editor};
use crate::sets::{megabytes, xhr::Request};

const RETRY_MS: [u32; 3] = [1_000, 3_000, 9_000];
/// After one of these, no other file would be taken either.
const FINAL_REFUSALS: [&str; 4] = ["member_full", "hall_full", "uploads_off", "unreachable"];

#[derive(Deserialize)]
struct Upload {
    file: FileId,
    bytes: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Uploads {
    editor: Editor,
    /// Each file, with the item that it is for if it was chosen for one.
    waiting: StoredValue<VecDeque<(File, Option<String>)>, LocalStorage>,
    /// How many files the run under way has, and how many of them have been sent.
    progress: RwSignal<Option<(usize, f64)>>,
    /// The name of each file that was refused, and why.
    refused: RwSignal<Vec<(String, String)>>,
}

pub(super) fn listed(files: &FileList) -> Vec<File> {
    (0..files.length()).filter_map(|at| files.get(at)).collect()
}

/// A button that opens the device's file chooser.
pub(super) fn picker(
    label: &'static str,
    accept: &'static str,
    multiple: bool,
    on_pick: Callback<Vec<File>>,
) -> AnyView {
    let pick = move |event| {
        let input = event_target::<HtmlInputElement>(&event);
        let files = input.files().map(|files| listed(&files)).unwrap_or_default();
        // Otherwise choosing the same file again would not count as a change.
        input.set_value("");
        on_pick.run(files);
    };
    view! {
        <label class="button compact set-picker">
            <input class="unseen" type="file" accept=accept multiple=multiple on:change=pick />
            {label}
        </label>
    }
    .into_any()
}

impl Uploads {
    pub fn new(editor: Editor) -> Self {
        let waiting = StoredValue::new_local(VecDeque::new());
        let progress = RwSignal::new(None);
        // A draft survives a reload, but files that are still waiting do not.
        parlour_ui::browser::listen("beforeunload", move |event| {
            if progress.try_get_untracked().flatten().is_some() {
                event.prevent_default();
            }
        });
        Self { editor, waiting, progress, refused: RwSignal::default() }
    }

    pub fn is_busy(self) -> bool {
        self.progress.read().is_some()
    }

    pub fn add(self, files: Vec<File>, for_item: Option<String>) {
        let count = files.len();
        self.waiting.write_value().extend(files.into_iter().map(|file| (file, for_item.clone())));
        match self.progress.get_untracked() {
            _ if count == 0 => {}
            Some((total, sent)) => self.progress.set(Some((total + count, sent))),
            None => {
                self.progress.set(Some((count, 0.0)));
                self.refused.set(Vec::new());
                spawn_local(self.run());
            }
        }
    }

    async fn run(self) {
        let mut done = 0.0;
        while let Some((file, for_item)) =
            self.waiting.try_update_value(VecDeque::pop_front).flatten()
        {
            let outcome = self.send(&file, done).await;
            if self.progress.is_disposed() {
                return;
            }
            match outcome {
                Ok(upload) => self.attach(upload, &file.name(), for_item),
                Err(problem) => self.refuse(file, &problem),
            }
            done += 1.0;
            self.report(done);
        }
        self.progress.try_set(None);
    }

    fn report(self, sent: f64) {
        self.progress.try_update(|progress| *progress = progress.map(|(total, _)| (total, sent)));
    }

    async fn send(self, file: &File, done: f64) -> Result<Upload, Problem> {
        let limit = self.editor.allowance.read_untracked().file_bytes;
        if file.size() > limit as f64 {
            let detail = Some(("limit_mb".into(), megabytes(limit)));
            return Err(Problem { detail, ..Problem::new(413, "file_too_large", "") });
        }
        let mut waits_ms = RETRY_MS.into_iter();
        loop {
            let request = Request::new("POST", "/api/uploads").body(file);
            match (
                request.on_progress(move |part| self.report(done + part)).read().await,
                waits_ms.next(),
            ) {
                (Err(problem), Some(wait_ms)) if problem.is_transient() => {
                    browser::sleep(wait_ms).await
                }
                (outcome, _) => return outcome,
            }
        }
    }

    /// A file that is for no item goes to one of its name that lacks it, or else makes a new one.
    fn attach(self, Upload { file, bytes }: Upload, file_name: &str, for_item: Option<String>) {
        let (editor, label) = (self.editor, names::of_file(file_name));
        let put = |item: &mut Item| match file.is_sound() {
            true => item.sound = Some(file.clone()),
            false => item.picture = Some(file.clone()),
        };
        let namesake = || {
            let (work, wanted) = (editor.work.read_untracked(), label.to_lowercase());
            let has_room = |item: &&Item| {
                item.files().all(|own| *own == file || own.is_sound() != file.is_sound())
            };
            let mut named =
                work.draft.items.iter().filter(|item| item.label.to_lowercase() == wanted);
            named.find(has_room).map(|item| item.id.clone())
        };
        if !for_item.or_else(namesake).is_some_and(|id| editor.change(&id, put)) {
            let mut item = Item { label, ..Item::default() };
            put(&mut item);
            editor.add(vec![item]);
        }
        if !editor.work.read_untracked().uploaded.contains(&file) {
            editor.allowance.write().used_bytes += bytes;
            editor.work.write().uploaded.push(file);
        }
    }

    fn refuse(self, file: File, problem: &Problem) {
        let mut files = vec![file];
        if FINAL_REFUSALS.contains(&&*problem.error) {
            files.extend(self.waiting.write_value().drain(..).map(|(file, _)| file));
        }
        let names = Vec::from_iter(files.iter().map(File::name)).join(", ");
        self.refused.write().push((names, text::problem(problem)));
    }

    pub fn panel(self) -> AnyView {
        let is_busy = Memo::new(move |_| self.is_busy());
        let progress = move || self.progress.get().unwrap_or((1, 0.0));
        let words = move || {
            let (total, sent) = progress();
            let number = (sent as u64 + 1).min(total as u64);
            text!(
                "sets.files.progress",
                number = locale::number(number),
                total = locale::number(total as u64)
            )
        };
        let bar = move || {
            view! {
                <label class="panel set-progress">
                    {words}
                    <progress max=move || progress().0 value=move || progress().1></progress>
                </label>
            }
        };
        let line = |(names, reason): (String, String)| {
            view! { <li>{rich!("sets.files.refused", file = view! { <b><bdi>{names}</bdi></b> }, reason = reason)}</li> }
        };
        let refused = move || {
            let refused = Some(self.refused.get()).filter(|refused| !refused.is_empty())?;
            Some(view! {
                <section class="panel" role="alert">
                    <h2>{text!("sets.files.not_added")}</h2>
                    <ul class="set-faults">{refused.into_iter().map(line).collect_view()}</ul>
                    <button class="button compact" on:click=move |_| self.refused.set(Vec::new())>{text!("widgets.dialog.close")}</button>
                </section>
            })
        };
        (move || is_busy.get().then(bar), refused).into_any()
    }
}
