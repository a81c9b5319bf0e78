//! One bird, from its question to its reveal.

use leptos::{prelude::*, task::spawn_local};
use parlour_rules::{
    Millis,
    quiz::{Command, Given, Media, Reveal, Species, Stage, Standing},
};
use parlour_ui::{
    browser::{
        self,
        sound::{self, Sound},
    },
    room::{Countdown, TimerBar},
    widgets::{Notices, use_notices},
};

use super::{exhibit, options, pages::Sitting, scores, typed, verdict};

/// How far the page's reading of the hall's clock can lag behind it.
const CLOCK_LAG_MS: Millis = 500;

#[derive(Clone, Copy)]
pub(super) struct Round {
    pub sitting: Sitting,
    pub sequence: u16,
    pub reveal: Memo<Option<Reveal>>,
    /// The viewer's answer, from the moment they give it.
    pub given: Memo<Option<Given>>,
    pub may_answer: Memo<bool>,
    /// When the question's clock runs out, if this page saw it running.
    closes_at_ms: RwSignal<Option<Millis>>,
    sent: RwSignal<Option<Given>>,
    notices: Notices,
}

impl Round {
    fn new(sitting: Sitting, sequence: u16) -> Self {
        let Sitting { room, view, .. } = sitting;
        let sent = RwSignal::new(None);
        // The view may move on a moment before this screen does, so the last reveal is kept.
        let reveal = Memo::new(move |last: Option<&Option<Reveal>>| {
            let found = view.read().reveals.iter().find(|it| it.sequence == sequence).cloned();
            found.or_else(|| last?.clone())
        });
        let given = Memo::new(move |_| match reveal.get() {
            Some(Reveal { answer, .. }) => {
                answer.map(|it| Given { species_id: it.species_id, name: it.name })
            }
            None => view.read().question.as_ref().and_then(|it| it.given.clone()).or(sent.get()),
        });
        let may_answer = Memo::new(move |_| {
            let is_open = reveal.read().is_none() && !room.lobby.read().paused;
            is_open && room.is_member() && given.read().is_none()
        });
        let closes_at_ms = RwSignal::new(None);
        Effect::new(move || {
            let view = view.read();
            if view.question.as_ref().is_some_and(|open| open.sequence == sequence) {
                closes_at_ms.set(view.deadline_ms);
            }
        });
        Self {
            sitting,
            sequence,
            reveal,
            given,
            may_answer,
            closes_at_ms,
            sent,
            notices: use_notices(),
        }
    }

    pub fn is_out_of_time(self) -> bool {
        let now_ms = self.sitting.room.now_ms();
        self.closes_at_ms.get().is_some_and(|at_ms| at_ms <= now_ms + CLOCK_LAG_MS)
    }

    /// The host moves the game on. No error is shown if the clock has just done the same.
    pub fn skip(self, command: Command) {
        let request = self.sitting.room.try_play(&command);
        spawn_local(async move {
            match request.await {
                Err(problem) if matches!(&*problem.error, "question_closed" | "game_over") => {}
                Err(problem) => self.notices.toast(problem.message),
                Ok(_) => {}
            }
        });
    }

    pub fn answer(self, given: Given) {
        if !self.may_answer.get_untracked() {
            return;
        }
        let (species_id, name) = (given.species_id, Some(given.name.clone()));
        let command = Command::Answer { sequence: self.sequence, species_id, name };
        let request = self.sitting.room.try_play(&command);
        self.sent.set(Some(given));
        sound::play(Sound::Tap);
        spawn_local(async move {
            if let Err(problem) = request.await {
                self.sent.try_set(None);
                self.notices.toast(problem.message);
            }
        });
    }
}

pub(super) fn screen(sitting: Sitting, sequence: u16) -> AnyView {
    let Sitting { room, view, multiplayer, .. } = sitting;
    let round = Round::new(sitting, sequence);
    let first = view.get();
    let (url, choices): (String, Vec<Species>) = match (round.reveal.get(), first.question) {
        (Some(reveal), _) => (reveal.url, reveal.options),
        (None, Some(question)) => (question.url, question.options),
        (None, None) => return ().into_any(),
    };
    let (setup, is_typed) = (first.setup, choices.is_empty());
    let heading = format!("Bird {sequence} of {}", setup.length);
    let spoken = heading.clone();
    Effect::new(move || {
        round.notices.announce(spoken.clone());
        if multiplayer {
            sound::play(Sound::Pop);
        }
        // Someone who is only watching may be typing their name to join.
        if !untrack(|| room.is_member()) {
            return;
        }
        browser::scroll_to_top();
        browser::focus(".quiz-head h2");
        // On a phone the keyboard would cover the bird before it has been seen.
        if is_typed && browser::has_mouse() {
            browser::focus("#quiz-name");
        }
    });
    let answers = match is_typed {
        true => typed::field(round),
        false => options::list(round, choices, setup.language),
    };
    let next_picture = Memo::new(move |_| {
        let view = view.read();
        let next = view.question.as_ref().filter(|next| next.sequence > sequence);
        next.filter(|_| view.setup.media == Media::Images).map(|next| next.url.clone())
    });
    view! {
        <div class="page quiz-round">
            <header class="quiz-head">
                <h2 tabindex="-1">{heading}</h2>
                {if multiplayer { clock(round) } else { tally(sitting) }}
            </header>
            {exhibit::exhibit(setup.media, url)}
            <div class="quiz-answers">
                {answers}
                {multiplayer.then(|| waiting(round))}
                {move || round.reveal.get().map(|reveal| untrack(|| verdict::card(round, reveal)))}
            </div>
            {multiplayer.then(|| scores::live(sitting))}
            {move || next_picture.get().map(|url| view! { <img src=url alt="" hidden /> })}
        </div>
    }
    .into_any()
}

fn clock(Round { sitting: Sitting { room, view, .. }, .. }: Round) -> AnyView {
    let deadline_ms =
        Memo::new(move |_| view.read().deadline_ms.filter(|_| !room.lobby.read().paused));
    let is_open = Memo::new(move |_| view.read().stage == Stage::Question);
    let span_ms = Memo::new(move |_| {
        // The bar spans all the time that is left, so it starts full despite the time for loading.
        let left_ms = deadline_ms.get().unwrap_or(0).saturating_sub(untrack(|| room.now_ms()));
        if is_open.get() { left_ms.max(view.read_untracked().question_ms) } else { left_ms }
    });
    let label = move || (!is_open.get() && deadline_ms.get().is_some()).then_some("Next in ");
    view! {
        <p class="quiz-clock"><span class="soft">{label}</span> <Countdown deadline_ms /></p>
        <TimerBar deadline_ms span_ms />
    }
    .into_any()
}

/// A solo player's score, and a pip for each question.
fn tally(Sitting { view, .. }: Sitting) -> AnyView {
    let standing = Memo::new(move |_| view.read().standings.first().cloned());
    let length = view.read().setup.length.into();
    let score = move || standing.read().as_ref().map_or(0, |standing| standing.score);
    let marks = move || standing.get().map(|Standing { marks, .. }| scores::pips(&marks, length));
    view! { <p class="quiz-clock"><b>{score}</b> " right"</p> {marks} }.into_any()
}

/// Who the round still waits for, and the host's way to stop waiting.
fn waiting(round: Round) -> AnyView {
    let Sitting { room, view, .. } = round.sitting;
    let missing = Memo::new(move |_| {
        let (view, lobby) = (view.read(), room.lobby.read());
        let open = view.question.as_ref()?;
        let present = lobby.members.iter().filter(|member| member.present);
        Some(present.filter(|it| !open.answered.contains(&it.id) && !room.is_you(&it.id)).count())
    });
    let words = move || match (round.given.read().is_some(), missing.get()) {
        (true, Some(0)) => "Locked in.".to_owned(),
        (true, Some(1)) => "Locked in. Waiting for 1 more player…".to_owned(),
        (true, Some(more)) => format!("Locked in. Waiting for {more} more players…"),
        _ => String::new(),
    };
    let skip = move |_| round.skip(Command::Reveal { sequence: round.sequence });
    let may_skip = Memo::new(move |_| room.is_host() && round.reveal.read().is_none());
    view! {
        <div class="quiz-status">
            <p role="status">{words}</p>
            <Show when=move || may_skip.get()>
                <button class="link-button small" on:click=skip>"Show the answer now"</button>
            </Show>
        </div>
    }
    .into_any()
}
