//! The screen before the first question.

use leptos::{prelude::*, task::spawn_local};
use parlour_rules::room::RoomCommand;
use parlour_ui::{
    room::{InvitePanel, JoinPrompt, Roster},
    text,
};

use crate::{context::QuizContext, labels, night, ranking::Ranking, setup_tags, teams};

pub(crate) fn screen(
    quiz @ QuizContext { room, view, extras, multiplayer, .. }: QuizContext,
) -> AnyView {
    let is_host = Memo::new(move |_| room.is_host());
    // A rematch opens in the lobby, but a solo player has nobody to wait for, so it starts at once.
    Effect::new(move || {
        if !multiplayer && is_host.get() {
            let start = room.request(&RoomCommand::Start);
            spawn_local(async { _ = start.await });
        }
    });
    let start = move || match is_host.get() {
        true => view! {
            <button class="button gold big" on:click=move |_| room.send(&RoomCommand::Start)>
                {text!("quiz.lobby.start")}
            </button>
        }
        .into_any(),
        false => view! { <p class="quiz-waiting">{text!("quiz.lobby.waiting")}</p> }.into_any(),
    };
    let setup = view.get().setup;
    let (heading, description) = match setup.set_title() {
        Some(title) => (title.to_owned(), labels::set_level_description(setup.level)),
        None => (text!("quiz.lobby.heading").into(), labels::level_description(setup.level)),
    };
    let night = Ranking::new(&view.read(), &extras.read(), None).night();
    let presents = move || {
        (room.is_member() && !quiz.is_playing())
            .then(|| view! { <p>{text!("quiz.night.you_present")}</p> })
    };
    let status = Callback::new(move |player| teams::status(quiz, &player));
    let invite_and_players = multiplayer.then(|| {
        view! {
            {teams::picker(quiz)}
            <section class="panel">
                <h2>{text!("quiz.lobby.invite")}</h2>
                <InvitePanel />
            </section>
            <section class="panel">
                <h2>{move || text!("quiz.lobby.players", count = Ranking::new(&view.read(), &extras.read(), None).players)}</h2>
                <Roster status />
                <p class="small soft">{text!("quiz.lobby.latecomers")}</p>
            </section>
        }
    });
    view! {
        <div class="page narrow">
            <section class="panel stage quiz-intro">
                <h2 dir="auto">{heading}</h2>
                {setup_tags::list(&setup)}
                <p>{description}</p>
                {night::rules(night)}
                {presents}
                {start}
            </section>
            {invite_and_players}
        </div>
    }
    .into_any()
}

pub(crate) fn join_prompt() -> AnyView {
    view! {
        <div class="page narrow quiz-join">
            <JoinPrompt label=text!("quiz.lobby.join")>
                <p class="soft">{text!("quiz.lobby.free")}</p>
            </JoinPrompt>
        </div>
    }
    .into_any()
}
