//! A quiz's room, on a phone or a TV: the lobby, each round in turn, and then the results.

use leptos::{prelude::*, task::spawn_local};
use parlour_rules::quiz::{Level, Quiz, Stage};
use parlour_ui::{
    room::{GameRoom, TvLobby},
    text,
};

use crate::{
    context::{QuizContext, Screen},
    lobby, media, results, round, teams,
};

pub(crate) fn page(room: GameRoom<Quiz>) -> AnyView {
    let view = room.view;
    let first = view.get_untracked();
    let quiz = QuizContext::new(room);
    if quiz.multiplayer {
        room.describe_leaving(|| text!("quiz.room.leaving_multiplayer").into());
    }
    quiz.remember_seen();
    quiz.auto_advance();
    media::pause_when_muted();
    Effect::new(move || room.expect_news_by(view.read().deadline_ms));
    let has_checklist =
        first.setup.level == Level::Intermediate && first.setup.set_title().is_none();
    if has_checklist && first.stage != Stage::Over && !room.tv {
        Effect::new(move || spawn_local(quiz.load_checklist(first.setup.country.clone())));
    }
    let screen = Memo::new(move |_| quiz.screen());
    let show = move |screen| match screen {
        Screen::Lobby if room.tv => {
            view! { <div class="quiz-tv-lobby"><TvLobby /> {teams::sizes(quiz)}</div> }.into_any()
        }
        Screen::Lobby => lobby::screen(quiz),
        Screen::Round(sequence) => round::screen(quiz, sequence),
        Screen::Results => results::live(quiz),
    };
    // Keyed, so that each round gets new elements: nothing of one bird stays for the next.
    let key = |screen: &Screen| match screen {
        Screen::Lobby => 0,
        Screen::Round(sequence) => *sequence,
        Screen::Results => u16::MAX,
    };
    view! {
        // Outside the `For`, so that a latecomer's half-typed name survives a change of round.
        {(quiz.multiplayer && !room.tv).then(lobby::join_prompt)}
        <For each=move || [screen.get()] key children=move |it| untrack(|| show(it)) />
    }
    .into_any()
}
