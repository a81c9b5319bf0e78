use leptos::prelude::*;
use parlour_rules::{
    bingo::{Bingo, Record, SeatView, Status, View},
    format_coins,
};
use parlour_ui::{
    game::{Feature, GamePages},
    room::GameRoom,
    widgets::{Notices, Trouble, use_notices},
};

use super::{
    calling::Calling, entrance, fair::Witness, help, marks::Marks, result, setup::Setup, tv,
};

pub struct Pages;

impl GamePages for Pages {
    type Rules = Bingo;

    const FEATURE: Option<Feature> = Some(entrance::FEATURE);

    fn title() -> &'static str {
        "Memory bingo"
    }

    fn pitch() -> &'static str {
        "Pick nine numbers, keep your eyes on the ball, and be the first to call bingo."
    }

    fn leaving() -> &'static str {
        "Your stake comes back while the room is filling. After that it stays in the pot."
    }

    fn unseated() -> &'static str {
        "Anyone who stays away while a game fills gives up their seat, and gets their stake back."
    }

    fn help() -> AnyView {
        help::rules()
    }

    fn room(room: GameRoom<Bingo>) -> AnyView {
        screen(Table::new(room))
    }

    fn tv(room: GameRoom<Bingo>) -> AnyView {
        tv::screen(Table::new(room))
    }

    fn archive(json: &str) -> AnyView {
        match serde_json::from_str::<Record>(json) {
            Ok(record) => result::of_record(record),
            Err(_) => {
                view! { <Trouble status=500 message="This record cannot be read." /> }.into_any()
            }
        }
    }
}

/// What every bingo screen works from.
#[derive(Clone, Copy)]
pub(super) struct Table {
    pub room: GameRoom<Bingo>,
    pub notices: Notices,
    pub view: Signal<View>,
    pub status: Memo<Status>,
    /// The viewer's seat, unless they are only watching or have left.
    pub seat: Memo<Option<SeatView>>,
    pub witness: StoredValue<Witness>,
    pub marks: Marks,
    /// How many balls the viewer has not seen.
    pub missed: RwSignal<usize>,
}

impl Table {
    /// What a false claim costs here.
    pub fn warning(self) -> &'static str {
        match self.view.read_untracked().stake {
            0 => "A false claim puts you out.",
            _ => help::FALSE_CLAIM,
        }
    }

    fn cost_of_leaving(self) -> String {
        let view = self.view.read();
        let stake = format_coins(view.stake);
        match (view.stake, view.status) {
            (0, Status::Forming) => "This game is free, so leaving costs nothing.".to_owned(),
            (0, _) => "Leaving costs nothing, but you cannot come back to this game.".to_owned(),
            (_, Status::Forming) => format!("Your stake of {stake} coins comes back."),
            _ => format!("Your stake of {stake} coins stays in the pot, and you cannot come back."),
        }
    }

    /// One part of the view, which notifies only when that part changes.
    pub fn part<T: PartialEq + Send + Sync + 'static>(self, part: fn(&View) -> T) -> Memo<T> {
        Memo::new(move |_| part(&self.view.read()))
    }
}

impl Table {
    fn new(room: GameRoom<Bingo>) -> Self {
        let view = room.view;
        let table = Table {
            room,
            notices: use_notices(),
            view,
            status: Memo::new(move |_| view.read().status),
            seat: Memo::new(move |_| {
                view.read().seat(&room.you.get()?).filter(|_| room.is_member()).cloned()
            }),
            witness: StoredValue::default(),
            marks: Marks::of(room.id),
            missed: RwSignal::new(0),
        };
        table.report_ready();
        table.keep_watch();
        table.count_missed_balls();
        let deadline_ms = table.part(|view| view.deadline_ms);
        Effect::new(move || room.expect_news_by(deadline_ms.get()));
        room.describe_leaving(move || table.cost_of_leaving());
        table
    }
}

fn screen(table: Table) -> AnyView {
    // Forming and arranging share a screen, so a half-made card survives the change.
    let status = Memo::new(move |_| match table.status.get() {
        Status::Arranging => Status::Forming,
        status => status,
    });
    let screen = move || match status.get() {
        Status::Forming | Status::Arranging => view! { <Setup table /> }.into_any(),
        Status::Active => view! { <Calling table /> }.into_any(),
        Status::Finished => untrack(|| result::of_table(table)),
    };
    screen.into_any()
}
