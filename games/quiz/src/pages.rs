use leptos::{prelude::*, task::spawn_local};
use parlour_rules::{
    format_coins,
    quiz::{Level, Quiz, Record, Stage, View},
};
use parlour_ui::{
    browser,
    game::{Draw, GamePages},
    room::{GameRoom, TvLobby},
    widgets::Trouble,
};

use super::{
    checklist::Checklist, entrance, exhibit, help, lobby, results, round, server_fns, tile,
};

/// How long an answer stays up where the game itself has already moved on.
const LINGER_MS: u32 = 4_000;
const CHECKLIST_TRIES: u32 = 8;
/// The browser's note of the last answer that a solo player has moved on from.
const SEEN_NOTE: &str = "quiz-seen";

pub struct Pages;

impl GamePages for Pages {
    type Rules = Quiz;

    const ENTRANCE: Option<Draw> = Some(entrance::page);
    const TILE: Option<Draw> = Some(tile::tile);

    fn title() -> &'static str {
        "Bird quiz"
    }

    fn pitch() -> &'static str {
        "Name the bird before your friends do."
    }

    fn leaving() -> &'static str {
        "The birds that you have named so far still count."
    }

    fn unseated() -> &'static str {
        "Your answers so far still count."
    }

    fn help() -> AnyView {
        help::rules()
    }

    fn room(room: GameRoom<Quiz>) -> AnyView {
        screen(room)
    }

    fn tv(room: GameRoom<Quiz>) -> AnyView {
        screen(room)
    }

    fn archive(json: &str) -> AnyView {
        match serde_json::from_str::<Record>(json) {
            Ok(record) => results::of_record(record),
            Err(_) => {
                view! { <Trouble status=500 message="This record cannot be read." /> }.into_any()
            }
        }
    }

    fn score(score: i64) -> AnyView {
        let birds =
            format_coins(score.unsigned_abs()) + if score == 1 { " bird" } else { " birds" };
        view! { <span class="figure">{birds}</span> }.into_any()
    }

    fn score_heading() -> &'static str {
        "Named"
    }
}

/// The state that all screens of one quiz share.
#[derive(Clone, Copy)]
pub(super) struct Sitting {
    pub room: GameRoom<Quiz>,
    pub view: Signal<View>,
    pub multiplayer: bool,
    /// The last reveal that this page has moved on from.
    pub seen: RwSignal<u16>,
    /// Empty until it has loaded, and at the levels with options.
    pub checklist: RwSignal<Checklist>,
}

#[derive(Clone, Copy, PartialEq)]
enum Screen {
    Lobby,
    Round(u16),
    Results,
}

impl Sitting {
    /// A reveal that this page still shows, although the game is at its next question or is over.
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

    /// A solo game has already moved on while its answer is shown, so only the browser can know
    /// after a reload that the player had not.
    fn remember_seen(self) {
        Effect::new(move |loaded: Option<()>| {
            if !untrack(|| self.sets_the_pace()) {
                return;
            }
            let noted = self.room.note(SEEN_NOTE).and_then(|note| note.parse::<u16>().ok());
            if let (None, Some(noted)) = (loaded, noted) {
                self.seen.set(noted);
            }
            self.room.set_note(SEEN_NOTE, &self.seen.get().to_string());
        });
    }

    /// Without the list, a name can still be typed in full.
    async fn load_checklist(self, country: String) {
        for attempt in 0..CHECKLIST_TRIES {
            match server_fns::checklist(self.room.id, country.clone()).await {
                Ok(birds) => return drop(self.checklist.try_set(Checklist::new(birds))),
                Err(_) if self.checklist.is_disposed() => return,
                Err(_) => browser::sleep(500 << attempt).await,
            }
        }
    }
}

fn latest_reveal(view: &View) -> u16 {
    view.reveals.last().map_or(0, |reveal| reveal.sequence)
}

fn screen(room: GameRoom<Quiz>) -> AnyView {
    let view = room.view;
    let first = view.get_untracked();
    let sitting = Sitting {
        room,
        view,
        multiplayer: first.setup.multiplayer,
        seen: RwSignal::new(latest_reveal(&first)),
        checklist: RwSignal::default(),
    };
    if sitting.multiplayer {
        room.describe_leaving(|| {
            "The birds that you have named so far still count, but you lose any tie.".into()
        });
    }
    sitting.remember_seen();
    sitting.move_on_by_itself();
    exhibit::pause_when_muted();
    Effect::new(move || room.expect_news_by(view.read().deadline_ms));
    if first.setup.level == Level::Intermediate && first.stage != Stage::Over && !room.tv {
        Effect::new(move || spawn_local(sitting.load_checklist(first.setup.country.clone())));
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
}
