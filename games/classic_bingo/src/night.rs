//! The room on this page, with the parts of its view that most screens read.

use leptos::prelude::*;
use parlour_rules::classic_bingo::{
    ClassicBingo, Command, Judge, Options, Pattern, Settings, Status, View, Win,
};
use parlour_ui::{room::GameRoom, widgets::Notices};

use crate::faces::Faces;

#[derive(Clone, Copy)]
pub(crate) struct Night {
    pub room: GameRoom<ClassicBingo>,
    pub notices: Notices,
    pub status: Memo<Status>,
    pub settings: Memo<Settings>,
    pub faces: StoredValue<Faces>,
    /// Without a latest call that players must work out.
    pub called: Memo<Vec<u8>>,
    pub calls: Memo<usize>,
    pub open_prize: Memo<usize>,
    /// Who has won the open prize so far.
    pub open_win: Memo<Option<Win>>,
}

impl Night {
    pub fn new(room: GameRoom<ClassicBingo>) -> Self {
        let view = room.view;
        Effect::new(move || room.expect_news_by(view.read().public.deadline_ms));
        Self {
            room,
            notices: parlour_ui::widgets::use_notices(),
            status: Memo::new(move |_| view.read().public.status),
            settings: Memo::new(move |_| view.read().public.settings.clone()),
            faces: StoredValue::new(Faces::in_room(
                view.read_untracked().public.settings.items.clone(),
                room.id,
            )),
            calls: Memo::new(move |_| view.read().public.calls),
            called: Memo::new(move |_| view.read().public.called.clone()),
            open_prize: Memo::new(move |_| view.read().public.open_prize),
            open_win: Memo::new(move |_| {
                view.with(|View { public, .. }| public.wins.get(public.open_prize).cloned())
            }),
        }
    }

    /// A piece of the view, which wakes its readers only when that piece changes.
    pub fn part<T: PartialEq + Send + Sync + 'static>(self, pick: fn(&View) -> T) -> Memo<T> {
        Memo::new(move |_| self.room.view.with(pick))
    }

    /// Whether the latest call is a picture or a sound that has not been named yet.
    pub fn is_secret(self) -> bool {
        self.calls.get() > self.called.read().len()
    }

    pub fn pattern(self) -> Pattern {
        self.settings.read().pattern(self.open_prize.get())
    }

    /// Holds cards against the open prize, with the code that the hall uses.
    pub fn judge(self, called: &[u8]) -> Judge {
        Judge::new(self.pattern(), self.settings.read().balls, called)
    }

    /// As the host, changes a setting.
    pub fn adjust(self, change: impl FnOnce(&mut Options)) {
        self.room.play(&adjustment(change));
    }
}

pub(crate) fn adjustment(change: impl FnOnce(&mut Options)) -> Command {
    let mut settings = Options::default();
    change(&mut settings);
    Command::Adjust { settings: settings.into() }
}
