//! The state that all screens of one quiz share, and which of those screens is shown.

use leptos::{prelude::*, task::spawn_local};
use parlour_rules::{
    PlayerId,
    quiz::{Extras, Quiz, Setup, Stage, View},
};
use parlour_ui::{browser, room::GameRoom};

use crate::{checklist::Checklist, server_fns};

/// How long a reveal stays on screen after the game has gone past it, unless the viewer is the
/// solo player, who presses Next.
const LINGER_MS: u32 = 4_000;
const CHECKLIST_TRIES: u32 = 8;
/// The name under which the browser stores [`QuizContext::seen`].
const SEEN_NOTE: &str = "quiz-seen";

#[derive(Clone, Copy)]
pub(crate) struct QuizContext {
    pub room: GameRoom<Quiz>,
    pub view: Signal<View>,
    /// What stands in for the view's lists in a crowd.
    pub extras: Memo<Extras>,
    pub multiplayer: bool,
    /// The number of the last question whose reveal has been dismissed on this page.
    pub seen: RwSignal<u16>,
    /// The birds to suggest for a typed answer. Empty until loaded, and at the other levels.
    pub checklist: RwSignal<Checklist>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Screen {
    Lobby,
    Round(u16),
    Results,
}

impl QuizContext {
    pub fn new(room: GameRoom<Quiz>) -> Self {
        let first = room.view.read_untracked();
        Self {
            room,
            view: room.view,
            extras: room.extra_fields(),
            multiplayer: first.setup.multiplayer,
            seen: RwSignal::new(latest_reveal(&first)),
            checklist: RwSignal::default(),
        }
    }

    /// A reveal that this page still shows, although the game is at its next question or is over.
    fn lingering(self) -> Option<u16> {
        let view = self.view.read();
        let gone_past = !self.multiplayer || view.stage == Stage::Over;
        Some(latest_reveal(&view)).filter(|latest| gone_past && *latest > self.seen.get())
    }

    pub fn is_presenter(self, player: &PlayerId) -> bool {
        self.extras.read().night.as_ref().is_some_and(|it| it.presenter.as_ref() == Some(player))
    }

    /// Whether the viewer answers the questions, and is not watching or presenting.
    pub fn is_playing(self) -> bool {
        let you = self.room.you.read();
        self.room.is_member() && you.as_ref().is_some_and(|you| !self.is_presenter(you))
    }

    /// Whether a reveal stays on screen until the viewer presses Next.
    pub fn is_self_paced(self) -> bool {
        !self.multiplayer && self.room.is_member()
    }

    pub fn screen(self) -> Screen {
        let lingering = self.lingering();
        let view = self.view.read();
        match (lingering, view.stage) {
            (Some(sequence), _) => Screen::Round(sequence),
            (None, Stage::Lobby) => Screen::Lobby,
            (None, Stage::Over) => Screen::Results,
            (None, Stage::Question | Stage::Reveal) => Screen::Round(view.progress()),
        }
    }

    /// Dismisses a lingering reveal after a while, for viewers who are not self-paced. A presenter
    /// dismisses the last one by hand, and the others get longer to hear them out.
    pub fn auto_advance(self) {
        let presenter = move || self.extras.read().night.as_ref()?.presenter.clone();
        let is_presenting = move || presenter().is_some_and(|it| self.room.is_you(&it));
        let lingering = Memo::new(move |_| {
            self.lingering().filter(|_| !self.is_self_paced() && !is_presenting())
        });
        Effect::new(move || {
            let Some(sequence) = lingering.get() else { return };
            let linger_ms = untrack(presenter).map_or(LINGER_MS, |_| 2 * LINGER_MS);
            spawn_local(async move {
                browser::sleep(linger_ms).await;
                self.seen.try_update(|seen| *seen = sequence.max(*seen));
            });
        });
    }

    /// Stores `seen` in the browser. The server asks a solo game's next question as soon as the
    /// last is answered, so without this a reload would skip the reveal that was on screen.
    pub fn remember_seen(self) {
        Effect::new(move |loaded: Option<()>| {
            if !untrack(|| self.is_self_paced()) {
                return;
            }
            let noted = self.room.note(SEEN_NOTE).and_then(|note| note.parse::<u16>().ok());
            if let (None, Some(noted)) = (loaded, noted) {
                self.seen.set(noted);
            }
            self.room.set_note(SEEN_NOTE, &self.seen.get().to_string());
        });
    }

    /// Gives up silently after a few tries, because a name can still be typed in full.
    pub async fn load_checklist(self, Setup { country, language, .. }: Setup) {
        for attempt in 0..CHECKLIST_TRIES {
            match server_fns::checklist(self.room.id, country.clone(), Some(language.clone())).await
            {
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
