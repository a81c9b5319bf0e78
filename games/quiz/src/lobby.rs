use leptos::{prelude::*, task::spawn_local};
use parlour_rules::room::RoomCommand;
use parlour_ui::room::{InvitePanel, JoinPrompt, Roster};

use super::{help, pages::Sitting};

pub(super) fn screen(Sitting { room, view, multiplayer, .. }: Sitting) -> AnyView {
    let hosts = Memo::new(move |_| room.is_host());
    // A solo rematch has nobody to wait for.
    Effect::new(move || {
        if !multiplayer && hosts.get() {
            let start = room.request(&RoomCommand::Start);
            spawn_local(async { _ = start.await });
        }
    });
    let start = move || match hosts.get() {
        true => view! {
            <button class="button gold big" on:click=move |_| room.send(&RoomCommand::Start)>
                "Start the quiz"
            </button>
        }
        .into_any(),
        false => view! { <p class="quiz-waiting">"Waiting for the host to start…"</p> }.into_any(),
    };
    let setup = view.get().setup;
    let company = multiplayer.then(|| {
        view! {
            <section class="panel">
                <h2>"Invite your friends"</h2>
                <InvitePanel />
            </section>
            <section class="panel">
                <h2>"Players (" {move || room.lobby.read().members.len()} ")"</h2>
                <Roster />
                <p class="small soft">"Latecomers can join once it has started."</p>
            </section>
        }
    });
    view! {
        <div class="page narrow">
            <section class="panel stage quiz-intro">
                <h2>"Binoculars ready?"</h2>
                {help::setup_tags(&setup)}
                <p>{help::level_words(setup.level).1}</p>
                {start}
            </section>
            {company}
        </div>
    }
    .into_any()
}

pub(super) fn join_prompt() -> AnyView {
    view! {
        <div class="page narrow quiz-join">
            <JoinPrompt label="Join the quiz">
                <p class="soft">"It is free to play."</p>
            </JoinPrompt>
        </div>
    }
    .into_any()
}
