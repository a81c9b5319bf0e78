//! A card in the making. It is kept in the browser, so a reload or a second tab carries on with it.

use leptos::{prelude::*, task::spawn_local};
use parlour_rules::{
    Millis, RoomCode,
    bingo::{Ball, Command, Grid, Selection, Status},
    fair::{Dice, Seed},
};
use parlour_ui::browser::{self, storage};

use crate::{table::Table, words};

/// The key in the browser's storage. It holds, as JSON, whether the player is still picking, and
/// their numbers.
const NOTE: &str = "draft";
/// The key of the last card that was locked in at a private room, with the room's code.
const LAST_CARD: &str = "bingo-card";
/// An unfinished card is completed at random and submitted this long before the deadline.
const AUTO_SUBMIT_MS: Millis = 2_000;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Step {
    Picking,
    Placing,
    Locked,
}

#[derive(Clone, Copy)]
pub(crate) struct Draft {
    pub table: Table,
    pub step: RwSignal<Step>,
    /// In the order of the cells. Change them with [`Draft::edit`].
    pub balls: RwSignal<Vec<Ball>>,
}

impl Draft {
    pub fn new(table: Table) -> Self {
        let seat = table.seat.get_untracked();
        let (step, balls) = match seat.map(|seat| (seat.grid, seat.numbers, seat.arranged)) {
            Some((Some(grid), _, true)) => (Step::Locked, grid.cells().to_vec()),
            Some((Some(grid), _, false)) => (Step::Placing, grid.cells().to_vec()),
            Some((None, Some(numbers), _)) => (Step::Placing, numbers.balls().to_vec()),
            _ => (Step::Picking, Vec::new()),
        };
        let draft = Self { table, step: RwSignal::new(step), balls: RwSignal::new(balls) };
        draft.sync_with_other_tabs();
        draft.carry_card_over();
        draft.submit_before_deadline();
        draft
    }

    /// Keeps the draft the same in every tab. A locked card comes from the server, and an unlocked
    /// one from the browser's storage.
    fn sync_with_other_tabs(self) {
        let locked =
            Memo::new(move |_| self.table.seat.read().as_ref().filter(|seat| seat.arranged)?.grid);
        Effect::new(move || match locked.get() {
            Some(grid) => {
                self.balls.set(grid.cells().to_vec());
                self.step.set(Step::Locked);
                self.save();
            }
            None => {
                if self.step.get_untracked() == Step::Locked {
                    self.step.set(Step::Placing);
                }
                self.load();
            }
        });
        self.table.room.on_note_change(NOTE, move || {
            if self.step.get_untracked() != Step::Locked {
                self.load();
            }
        });
    }

    /// Plays the card that this browser last locked in under the room's code, so that nobody has to
    /// make theirs again for a rematch or in a party. They can still change it.
    fn carry_card_over(self) {
        let room = self.table.room;
        let Some(code) = room.lobby.get_untracked().code else { return };
        Effect::new(move |started: Option<()>| {
            if self.step.get() == Step::Locked {
                let card = serde_json::to_string(&(&code, self.balls.get()));
                storage::set(LAST_CARD, &card.unwrap_or_default());
            } else if started.is_none() && room.note(NOTE).is_none() {
                let stored = storage::get(LAST_CARD).unwrap_or_default();
                let last = serde_json::from_str::<(RoomCode, Vec<Ball>)>(&stored).ok();
                if let Some((_, balls)) = last.filter(|(its_code, _)| *its_code == code) {
                    self.balls.set(balls);
                    untrack(|| self.submit());
                }
            }
        });
    }

    fn submit_before_deadline(self) {
        let Table { room, view, status, .. } = self.table;
        let almost_due = Memo::new(move |_| {
            let deadline_ms = view.read().deadline_ms;
            status.get() == Status::Arranging
                && deadline_ms.is_some_and(|at_ms| room.now_ms() + AUTO_SUBMIT_MS >= at_ms)
        });
        Effect::new(move || {
            let unlocked = self.step.get_untracked() != Step::Locked;
            if almost_due.get() && unlocked && !self.balls.read_untracked().is_empty() {
                self.edit(fill_up);
                untrack(|| self.submit());
            }
        });
    }

    fn load(self) {
        let note = self.table.room.note(NOTE).unwrap_or_default();
        let Ok((picking, balls)) = serde_json::from_str::<(bool, Vec<Ball>)>(&note) else { return };
        let complete = Selection::new(&balls).is_ok();
        self.balls.set(balls);
        self.step.set(if picking || !complete { Step::Picking } else { Step::Placing });
    }

    fn save(self) {
        let draft = (self.step.get_untracked() == Step::Picking, self.balls.get_untracked());
        self.table.room.set_note(NOTE, &serde_json::to_string(&draft).unwrap_or_default());
    }

    pub fn edit(self, change: impl FnOnce(&mut Vec<Ball>)) {
        self.balls.update(change);
        self.save();
    }

    pub fn grid(self) -> Option<Grid> {
        Selection::new(&self.balls.read()).ok().map(Grid::from)
    }

    pub fn go_to(self, step: Step) {
        self.step.set(step);
        self.save();
        // The button that had the keyboard's focus is about to disappear.
        request_animation_frame(|| browser::focus(".maker h2"));
    }

    /// Sends the picked numbers and moves on to placing them. The game then waits for this card.
    pub fn place(self) {
        let Some(grid) = self.grid() else { return };
        let Table { room, notices, seat, .. } = self.table;
        let select = room.try_play(&Command::Select { numbers: grid.selection() });
        self.go_to(Step::Placing);
        spawn_local(async move {
            if let Err(problem) = select.await {
                notices.toast(words::refusal(&problem));
                if seat.try_get_untracked().flatten().is_some_and(|seat| seat.arranged) {
                    self.step.try_set(Step::Locked);
                }
            }
        });
    }

    /// Locks the card in. It sends the numbers first, unless the server is known to have them.
    pub fn submit(self) {
        let Table { room, notices, .. } = self.table;
        let Some(grid) = self.grid() else { return };
        let known = self.table.seat.read().as_ref().and_then(|seat| seat.numbers);
        let select = known.is_none_or(|numbers| grid.check_against(&numbers).is_err());
        let select = select.then(|| room.try_play(&Command::Select { numbers: grid.selection() }));
        let arrange = room.try_play(&Command::Arrange { grid, entropy: self.table.entropy() });
        self.go_to(Step::Locked);
        spawn_local(async move {
            if let Some(select) = select {
                _ = select.await;
            }
            if let Err(problem) = arrange.await {
                notices.toast(words::refusal(&problem));
                self.step.try_set(Step::Placing);
            }
        });
    }
}

pub(crate) fn dice() -> Dice {
    Seed(browser::random_bytes()).dice("quick pick", &[])
}

/// Adds random numbers until there are nine.
pub(crate) fn fill_up(picked: &mut Vec<Ball>) {
    for ball in Selection::random(&mut dice()).balls() {
        if picked.len() < Selection::SIZE && !picked.contains(&ball) {
            picked.push(ball);
        }
    }
}
