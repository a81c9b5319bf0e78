use leptos::{prelude::*, task::spawn_local};
use parlour_rules::{
    Game,
    quiz::{Level, Quiz, Record, Species, Stage, View},
};

use super::{doors, entrance, help, lobby, results, round};
use crate::{
    browser,
    games::GamePages,
    room::{Room, TvLobby, use_room},
    ui::Trouble,
};

/// How long an answer stays up where the game itself has already moved on.
const LINGER_MS: u32 = 4_000;
const CHECKLIST_TRIES: u32 = 8;

pub const PAGES: GamePages = GamePages {
    kind: Quiz::KIND,
    title: "Bird quiz",
    pitch: "Name the bird before your friends do.",
    leaving: "The birds that you have named so far still count.",
    entrance: Some(entrance::page),
    room: screen,
    tv: screen,
    help: help::rules,
    abridge: |record| record,
    archive,
};

/// What every quiz screen works from.
#[derive(Clone, Copy)]
pub(super) struct Sitting {
    pub room: Room,
    pub view: Signal<View>,
    pub multiplayer: bool,
    /// The last reveal that this page has moved on from.
    pub seen: RwSignal<u16>,
    /// Empty until it has loaded, and at the levels with options.
    pub checklist: RwSignal<Vec<Species>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Screen {
    Lobby,
    Round(u16),
    Results,
}

impl Sitting {
    /// A reveal still to be shown, though a solo game or the last round has gone past it.
    fn lingering(self) -> Option<u16> {
        let view = self.view.read();
        let gone_past = !self.multiplayer || view.stage == Stage::Over;
        Some(latest_reveal(&view)).filter(|latest| gone_past && *latest > self.seen.get())
    }

    /// Whether the viewer moves on from a reveal in their own time.
    pub fn sets_the_pace(self) -> bool {
        !self.multiplayer && self.room.is_member()
    }

    fn screen(self) -> Screen {
        let lingering = self.lingering();
        let view = self.view.read();
        match (lingering, view.stage) {
            (Some(sequence), _) => Screen::Round(sequence),
            (None, Stage::Lobby) => Screen::Lobby,
            (None, Stage::Over) => Screen::Results,
            (None, Stage::Question | Stage::Reveal) => Screen::Round(view.progress()),
        }
    }

    fn move_on_by_itself(self) {
        let lingering = Memo::new(move |_| self.lingering().filter(|_| !self.sets_the_pace()));
        Effect::new(move || {
            let Some(sequence) = lingering.get() else { return };
            spawn_local(async move {
                browser::sleep(LINGER_MS).await;
                self.seen.try_update(|seen| *seen = sequence.max(*seen));
            });
        });
    }

    /// Without the list, a name can still be typed in full.
    async fn load_checklist(self) {
        for attempt in 0..CHECKLIST_TRIES {
            match doors::checklist(self.room.id).await {
                Ok(species) => return drop(self.checklist.try_set(species)),
                Err(_) if self.checklist.is_disposed() => return,
                Err(_) => browser::sleep(500 << attempt).await,
            }
        }
    }
}

fn latest_reveal(view: &View) -> u16 {
    view.reveals.last().map_or(0, |reveal| reveal.sequence)
}

fn screen() -> AnyView {
    let room = use_room();
    room.with_view(|view: Signal<View>| {
        let first = view.get_untracked();
        let sitting = Sitting {
            room,
            view,
            multiplayer: first.setup.multiplayer,
            seen: RwSignal::new(latest_reveal(&first)),
            checklist: RwSignal::default(),
        };
        sitting.move_on_by_itself();
        if first.setup.level == Level::Intermediate && first.stage != Stage::Over && !room.tv {
            Effect::new(move || spawn_local(sitting.load_checklist()));
        }
        let screen = Memo::new(move |_| sitting.screen());
        let show = move |screen| match screen {
            Screen::Lobby if room.tv => view! { <TvLobby /> }.into_any(),
            Screen::Lobby => lobby::screen(sitting),
            Screen::Round(sequence) => round::screen(sitting, sequence),
            Screen::Results => results::of_sitting(sitting),
        };
        // Keyed, so that each round gets new elements: nothing of one bird stays for the next.
        let key = |screen: &Screen| match screen {
            Screen::Lobby => 0,
            Screen::Round(sequence) => *sequence,
            Screen::Results => u16::MAX,
        };
        view! {
            // Outside the rounds, so that a latecomer's half-typed name outlasts them.
            {(sitting.multiplayer && !room.tv).then(lobby::join_prompt)}
            <For each=move || [screen.get()] key children=move |it| untrack(|| show(it)) />
        }
        .into_any()
    })
}

fn archive(json: &str) -> AnyView {
    match serde_json::from_str::<Record>(json) {
        Ok(record) => results::of_record(record),
        Err(_) => view! { <Trouble status=500 message="This record cannot be read." /> }.into_any(),
    }
}
