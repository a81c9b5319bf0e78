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
    plural, rich,
    room::{Countdown, TimerBar},
    text,
    widgets::{Notices, use_notices},
};

use crate::{context::QuizContext, options, prompt, scores, teams, typed, verdict, votes};

/// How far the page's estimate of the server's time can be behind the real one.
const CLOCK_LAG_MS: Millis = 500;

/// The state of one question on this page.
#[derive(Clone, Copy)]
pub(crate) struct Round {
    pub quiz: QuizContext,
    pub sequence: u16,
    pub reveal: Memo<Option<Reveal>>,
    /// The viewer's answer, from the moment they give it.
    pub given: Memo<Option<Given>>,
    pub may_answer: Memo<bool>,
    /// When the question's clock runs out, if this page saw it running.
    closes_at_ms: RwSignal<Option<Millis>>,
    /// The answer that was sent, which is shown before the server confirms it.
    sent: RwSignal<Option<Given>>,
    notices: Notices,
}

impl Round {
    fn new(quiz: QuizContext, sequence: u16) -> Self {
        let QuizContext { room, view, .. } = quiz;
        let sent = RwSignal::new(None);
        // The view can reach the next question before this screen is replaced. Keeping the reveal
        // stops the old question from showing as open again.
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
            is_open && quiz.is_playing() && given.read().is_none()
        });
        let closes_at_ms = RwSignal::new(None);
        Effect::new(move || {
            let view = view.read();
            if view.question.as_ref().is_some_and(|open| open.sequence == sequence) {
                closes_at_ms.set(view.deadline_ms);
            }
        });
        Self {
            quiz,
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
        let now_ms = self.quiz.room.now_ms();
        self.closes_at_ms.get().is_some_and(|at_ms| at_ms <= now_ms + CLOCK_LAG_MS)
    }

    /// Sends the host's command to skip ahead. If the game's timer got there first, the refusal
    /// is not shown, because the host has what they asked for.
    pub fn skip(self, command: Command) {
        let request = self.quiz.room.try_play(&command);
        spawn_local(async move {
            match request.await {
                Err(problem) if matches!(&*problem.error, "question_closed" | "game_over") => {}
                Err(problem) => self.notices.toast(text::problem(&problem)),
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
        let request = self.quiz.room.try_play(&command);
        self.sent.set(Some(given));
        sound::play(Sound::Tap);
        spawn_local(async move {
            if let Err(problem) = request.await {
                self.sent.try_set(None);
                self.notices.toast(text::problem(&problem));
            }
        });
    }
}

pub(crate) fn screen(quiz: QuizContext, sequence: u16) -> AnyView {
    let QuizContext { room, view, multiplayer, .. } = quiz;
    let round = Round::new(quiz, sequence);
    let first = view.get();
    let (url, choices): (String, Vec<Species>) = match (round.reveal.get(), first.question) {
        (Some(reveal), _) => (reveal.url, reveal.options),
        (None, Some(question)) => (question.url, question.options),
        (None, None) => return ().into_any(),
    };
    let (setup, is_typed) = (first.setup, choices.is_empty());
    let prompt = prompt::of(&quiz.extras.read(), sequence);
    let heading = match prompt {
        Some(_) => text!("quiz.set.heading", number = sequence, total = setup.length),
        None => text!("quiz.round.heading", number = sequence, total = setup.length),
    };
    let spoken = heading.clone();
    Effect::new(move || {
        round.notices.announce(spoken.clone());
        if multiplayer {
            sound::play(Sound::Pop);
        }
        // Leave a spectator's focus alone: they may be typing their name to join.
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
        true => view! { {typed::field(round)} {votes::typed(round)} }.into_any(),
        false => options::list(round, choices, &setup),
    };
    // A hidden image makes the browser fetch the next picture while this answer is shown.
    let next_picture = Memo::new(move |_| {
        let view = view.read();
        let next = view.question.as_ref().filter(|next| next.sequence > sequence)?;
        let media =
            prompt::media_of(&view.setup, prompt::of(&quiz.extras.read(), next.sequence).as_ref());
        (media == Some(Media::Images)).then(|| next.url.clone())
    });
    view! {
        <div class="page quiz-round">
            <header class="quiz-head">
                <h2 tabindex="-1">{heading}</h2>
                {if multiplayer { clock(round) } else { solo_score(quiz) }}
            </header>
            {prompt::clue(&setup, prompt, url)}
            <div class="quiz-answers">
                {answers}
                {multiplayer.then(|| waiting(round))}
                {move || round.reveal.get().map(|reveal| untrack(|| verdict::card(round, reveal)))}
            </div>
            {multiplayer.then(|| scores::live(quiz))}
            {multiplayer.then(|| teams::picker(quiz))}
            {move || next_picture.get().map(|url| view! { <img src=url alt="" hidden /> })}
        </div>
    }
    .into_any()
}

fn clock(Round { quiz: QuizContext { room, view, .. }, .. }: Round) -> AnyView {
    let deadline_ms =
        Memo::new(move |_| view.read().deadline_ms.filter(|_| !room.lobby.read().paused));
    let is_open = Memo::new(move |_| view.read().stage == Stage::Question);
    let span_ms = Memo::new(move |_| {
        // A deadline includes extra time for the media to load, so it can be further off than
        // `question_ms`. The bar spans that too, so that it shrinks from the start.
        let left_ms = deadline_ms.get().unwrap_or(0).saturating_sub(untrack(|| room.now_ms()));
        if is_open.get() { left_ms.max(view.read_untracked().question_ms) } else { left_ms }
    });
    let is_between = move || !is_open.get() && deadline_ms.get().is_some();
    let label = move || is_between().then(|| format!("{} ", text!("quiz.round.next_in")));
    view! {
        <p class="quiz-clock"><span class="soft">{label}</span> <Countdown deadline_ms /></p>
        <TimerBar deadline_ms span_ms />
    }
    .into_any()
}

/// A solo player's score, and a mark for each question.
fn solo_score(QuizContext { view, .. }: QuizContext) -> AnyView {
    let standing = Memo::new(move |_| view.read().standings.first().cloned());
    let length = view.read().setup.length.into();
    let score = move || standing.read().as_ref().map_or(0, |standing| standing.score);
    let marks = move || standing.get().map(|Standing { marks, .. }| scores::pips(&marks, length));
    let score = rich!("quiz.round.score", score = view! { <b>{score}</b> });
    view! { <p class="quiz-clock">{score}</p> {marks} }.into_any()
}

/// How many players have yet to answer, and the host's button to reveal the bird without them.
fn waiting(round: Round) -> AnyView {
    let quiz @ QuizContext { room, view, extras, .. } = round.quiz;
    let missing = Memo::new(move |_| {
        let (view, lobby) = (view.read(), room.lobby.read());
        let open = view.question.as_ref()?;
        if let Some(crowd) = extras.read().crowd {
            // The count still includes the viewer until their answer comes back in a view.
            return Some(
                crowd
                    .awaited
                    .saturating_sub(usize::from(quiz.is_playing() && open.given.is_none())),
            );
        }
        let present = lobby.members.iter().filter(|it| it.present && !quiz.is_presenter(&it.id));
        Some(present.filter(|it| !open.answered.contains(&it.id) && !room.is_you(&it.id)).count())
    });
    let words = move || match (round.given.read().is_some(), missing.get()) {
        (true, Some(0)) => text!("quiz.round.locked_in").to_owned(),
        (true, Some(more)) => plural!("quiz.round.waiting", count = more),
        (false, Some(missing)) if !quiz.is_playing() => {
            let listed = view.read().question.as_ref().map_or(0, |open| open.answered.len());
            let answered = extras.read().crowd.map_or(listed, |crowd| crowd.answered);
            text!("quiz.round.answered", answered = answered, players = answered + missing)
        }
        _ => String::new(),
    };
    let skip = move |_| round.skip(Command::Reveal { sequence: round.sequence });
    let may_skip = Memo::new(move |_| room.is_host() && round.reveal.read().is_none());
    view! {
        <div class="quiz-status">
            <p role="status">{words}</p>
            <Show when=move || may_skip.get()>
                <button class="link-button small" on:click=skip>{text!("quiz.round.reveal_now")}</button>
            </Show>
        </div>
    }
    .into_any()
}
