//! The state that all of a room's screens share.

use leptos::prelude::*;
use parlour_rules::bingo::{Bingo, SeatView, Status, View};
use parlour_ui::{
    locale, plural,
    room::GameRoom,
    text,
    widgets::{Notices, use_notices},
};

use crate::{fair::Observations, marks::Marks};

/// A bingo room, with what only this page knows about the game in it.
#[derive(Clone, Copy)]
pub(crate) struct Table {
    pub room: GameRoom<Bingo>,
    pub notices: Notices,
    pub view: Signal<View>,
    pub status: Memo<Status>,
    /// The viewer's seat, unless they are only watching or have left.
    pub seat: Memo<Option<SeatView>>,
    pub observations: StoredValue<Observations>,
    pub marks: Marks,
    /// How many balls the viewer has not seen.
    pub missed: RwSignal<usize>,
}

impl Table {
    pub fn new(room: GameRoom<Bingo>) -> Self {
        let view = room.view;
        let table = Table {
            room,
            notices: use_notices(),
            view,
            status: Memo::new(move |_| view.read().status),
            seat: Memo::new(move |_| {
                view.read().seat(&room.you.get()?).filter(|_| room.is_member()).cloned()
            }),
            observations: StoredValue::default(),
            marks: Marks::of(room.id),
            missed: RwSignal::new(0),
        };
        table.report_ready();
        table.record_observations();
        table.count_missed_balls();
        let deadline_ms = table.part(|view| view.deadline_ms);
        Effect::new(move || room.expect_news_by(deadline_ms.get()));
        room.describe_leaving(move || table.cost_of_leaving());
        table
    }

    /// What a false claim costs here.
    pub fn false_claim_warning(self) -> &'static str {
        match self.view.read_untracked().stake {
            0 => text!("bingo.false_claim.free"),
            _ => text!("bingo.false_claim.staked"),
        }
    }

    fn cost_of_leaving(self) -> String {
        let view = self.view.read();
        let (stake, coins) = (view.stake, locale::number(view.stake));
        match (stake, view.status) {
            (0, Status::Forming) => text!("bingo.leaving.free_before_start").to_owned(),
            (0, _) => text!("bingo.leaving.free_after_start").to_owned(),
            (_, Status::Forming) => plural!("bingo.leaving.refunded", count = stake, coins = coins),
            _ => plural!("bingo.leaving.forfeited", count = stake, coins = coins),
        }
    }

    /// One part of the view, which notifies only when that part changes.
    pub fn part<T: PartialEq + Send + Sync + 'static>(self, part: fn(&View) -> T) -> Memo<T> {
        Memo::new(move |_| part(&self.view.read()))
    }
}
