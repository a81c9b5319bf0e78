//! The draft that the editor shows. The browser stores it after every change.

use leptos::prelude::*;
use parlour_rules::{
    PlayerId,
    fair::Entropy,
    sets::{Draft, FileId, Item, MAX_ITEMS, SetId},
};
use parlour_service::Problem;
use parlour_ui::{
    browser::{self, storage},
    text,
    widgets::{Notices, use_notices},
};
use serde::{Deserialize, Serialize};

use crate::sets::xhr::Request;

/// How many items are listed at once.
pub(super) const PAGE: usize = 50;

/// All that must survive a reload.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Work {
    pub draft: Draft,
    /// Words that are in the box, and not yet in the set.
    pub pasted: String,
    /// The files uploaded for this draft, so that those it ends up not using can be given back.
    pub uploaded: Vec<FileId>,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Allowance {
    pub uploads: bool,
    pub file_bytes: u64,
    pub set_bytes: u64,
    pub member_bytes: u64,
    pub used_bytes: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Editor {
    pub set: StoredValue<Option<SetId>>,
    pub work: RwSignal<Work>,
    /// The set as the hall has it, or an empty one.
    saved: StoredValue<Work>,
    storage_key: StoredValue<String>,
    pub allowance: RwSignal<Allowance>,
    pub page: RwSignal<usize>,
    /// The item whose other fields are shown.
    pub opened: RwSignal<Option<String>>,
    /// The item that the hall refused, and why.
    pub fault: RwSignal<Option<(String, String)>>,
    pub notices: Notices,
}

/// What the hall knows: the limits, and the set if one is being edited.
pub(super) async fn load(set: Option<&SetId>) -> Result<(Allowance, Draft), Problem> {
    #[derive(Deserialize)]
    struct OwnSets {
        allowance: Allowance,
    }
    let OwnSets { allowance } = Request::new("GET", "/api/sets").read().await?;
    let Some(set) = set else { return Ok((allowance, Draft::default())) };
    let draft: Draft = Request::new("GET", &format!("/api/sets/{set}")).read().await?;
    // Only its owner is sent a set's items.
    match draft.items.is_empty() {
        true => Err(Problem::new(403, "not_your_set", "")),
        false => Ok((allowance, draft)),
    }
}

pub(super) fn random_id() -> String {
    String::from(Entropy(browser::random_bytes()))[..16].into()
}

impl Editor {
    pub fn new(owner: &PlayerId, set: Option<SetId>, allowance: Allowance, draft: Draft) -> Self {
        let key = format!("set-draft {owner} {}", set.as_ref().map_or("new", SetId::as_str));
        let saved = Work { draft, ..Work::default() };
        let kept = storage::get(&key).and_then(|json| serde_json::from_str(&json).ok());
        let editor = Self {
            set: StoredValue::new(set),
            work: RwSignal::new(kept.unwrap_or_else(|| saved.clone())),
            saved: StoredValue::new(saved),
            storage_key: StoredValue::new(key),
            allowance: RwSignal::new(allowance),
            page: RwSignal::new(0),
            opened: RwSignal::new(None),
            fault: RwSignal::new(None),
            notices: use_notices(),
        };
        Effect::new(move || {
            let json = editor.is_changed().then(|| serde_json::to_string(&*editor.work.read()));
            storage::set(
                &editor.storage_key.read_value(),
                &json.and_then(Result::ok).unwrap_or_default(),
            );
        });
        editor
    }

    pub fn is_changed(self) -> bool {
        *self.work.read() != *self.saved.read_value()
    }

    /// Forgets the stored draft, and gives back its files. The hall keeps those that a set uses.
    pub fn close(self, kept: &[Item]) {
        storage::set(&self.storage_key.read_value(), "");
        let mut spare = self.work.read_untracked().uploaded.clone();
        spare.retain(|file| !kept.iter().flat_map(Item::files).any(|used| used == file));
        leptos::task::spawn_local(async move {
            for file in spare {
                _ = Request::new("DELETE", &format!("/api/uploads/{file}")).send().await;
            }
        });
    }

    pub fn discard(self) {
        self.close(&[]);
        self.work.set(self.saved.get_value());
        self.page.set(0);
    }

    /// Adds as many as a set can hold, and turns to the first of them. Returns how many that is.
    pub fn add(self, mut items: Vec<Item>) -> usize {
        let count = self.work.read_untracked().draft.items.len();
        if count + items.len() > MAX_ITEMS {
            items.truncate(MAX_ITEMS.saturating_sub(count));
            self.notices.toast(text!(
                "sets.editor.full",
                limit = parlour_ui::locale::number(MAX_ITEMS as u64)
            ));
        }
        for item in items.iter_mut().filter(|item| item.id.is_empty()) {
            item.id = random_id();
        }
        let added = items.len();
        self.work.write().draft.items.extend(items);
        self.page.set(count.min(MAX_ITEMS - 1) / PAGE);
        added
    }

    /// Returns false if the item has been removed.
    pub fn change(self, id: &str, change: impl FnOnce(&mut Item)) -> bool {
        if self.fault.read_untracked().as_ref().is_some_and(|(at_fault, _)| at_fault == id) {
            self.fault.set(None);
        }
        self.work.write().draft.items.iter_mut().find(|item| item.id == id).map(change).is_some()
    }
}
