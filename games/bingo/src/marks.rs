//! The squares that a player has marked. Only their browser knows them.

use leptos::prelude::*;
use parlour_rules::{RoomId, bingo::Pattern};
use parlour_ui::browser::{self, storage};

/// The key in the browser's storage. It holds a decimal number with one bit for each square, in
/// reading order.
const NOTE: &str = "marks";

/// The marks in one room, shared by all of the browser's tabs.
#[derive(Clone, Copy)]
pub(crate) struct Marks {
    room: RoomId,
    bits: RwSignal<u16>,
}

impl Marks {
    /// They are empty until the page has hydrated, as the server cannot know them.
    pub fn of(room: RoomId) -> Self {
        let marks = Self { room, bits: RwSignal::new(0) };
        Effect::new(move || marks.load());
        browser::listen("storage", move |_| marks.load());
        marks
    }

    fn load(self) {
        if let Some(bits) = storage::note(self.room, NOTE).and_then(|note| note.parse().ok()) {
            self.bits.set(bits);
        }
    }

    pub fn has(self, cell: usize) -> bool {
        self.bits.get() >> cell & 1 == 1
    }

    pub fn toggle(self, cell: usize) {
        let (bit, shown) = (1 << cell, self.bits.get_untracked());
        // A tab that was asleep may not have heard of another tab's marks, and must not erase them.
        self.load();
        let bits = (self.bits.get_untracked() & !bit) | (!shown & bit);
        self.bits.set(bits);
        storage::set_note(self.room, NOTE, &bits.to_string());
    }

    /// The lines that are fully marked.
    pub fn lines(self) -> impl Iterator<Item = Pattern> {
        let is_marked = move |line: &Pattern| line.cells().into_iter().all(|cell| self.has(cell));
        Pattern::ALL.into_iter().filter(is_marked)
    }

    pub fn has_line(self) -> bool {
        self.lines().next().is_some()
    }
}
