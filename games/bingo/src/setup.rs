//! Before the first ball: the wait for players, and the making of a card.

use leptos::{prelude::*, task::spawn_local};
use parlour_rules::{
    Coins, PlayerId,
    bingo::{Command, MAX_PLAYERS, MIN_PLAYERS, Status},
    format_coins,
    room::RoomCommand,
};
use parlour_ui::{
    room::{Countdown, InvitePanel, JoinPrompt, Roster, TimerBar},
    widgets::{Amount, Icon},
};

use super::{ball::still_card, maker::CardMaker, pages::Table};

const BOTS_OFFERED: usize = 3;

fn price(stake: Coins) -> String {
    match stake {
        0 => "This game is free.".to_owned(),
        stake => format!("The stake is {} play coins.", format_coins(stake)),
    }
}

#[component]
pub(super) fn Setup(table: Table) -> impl IntoView {
    let Table { room, view, seat, .. } = table;
    let (offered, seated) =
        (table.part(|view| view.offered), Memo::new(move |_| seat.read().is_some()));
    let forming = move || table.status.get() == Status::Forming;
    let stake = view.read_untracked().stake;
    let card = move || match (offered.get(), seated.get()) {
        (Some(grid), true) => view! { <Dealt table grid /> }.into_any(),
        (None, true) => view! { <CardMaker table /> }.into_any(),
        (_, false) if forming() => {
            view! { <JoinPrompt><p>{price(stake)} " " {table.warning()}</p></JoinPrompt> }
                .into_any()
        }
        (_, false) => {
            view! { <p class="panel">"This game has its players. You can watch."</p> }.into_any()
        }
    };
    let status = move |player: PlayerId| {
        let view = view.read();
        let seat = view.seat(&player).filter(|seat| !seat.bot)?;
        if forming() { seat.ready.then_some("ready") } else { seat.arranged.then_some("card made") }
    };
    let private = room.lobby.read_untracked().code.is_some();
    view! {
        <div class="page bingo-setup">
            <Wait table />
            <Show when=move || private && forming() && room.is_host()>
                <section class="panel setup-invite" aria-label="Invite friends">
                    <InvitePanel />
                </section>
            </Show>
            <div class="setup-card">{card}</div>
            <section class="panel setup-players">
                <h2>"Players"</h2>
                <Roster status />
            </section>
        </div>
    }
}

/// What the room is waiting for, and what the viewer can do about it.
#[component]
fn Wait(table: Table) -> impl IntoView {
    let (deadline_ms, players) =
        (table.part(|view| view.deadline_ms), table.part(|view| view.seats.len()));
    let (matched, instant) = table.view.with_untracked(|view| (view.matched, view.instant));
    // An instant game has its players, and waits only for this page to connect.
    let connecting =
        move || table.status.get() == Status::Forming && instant && players.get() >= MIN_PLAYERS;
    let forming = move || table.status.get() == Status::Forming && !connecting();
    let heading = move || match (forming(), matched) {
        (true, true) => "Finding players",
        (true, false) => "Gather round",
        (false, _) => "Cards, please",
    };
    let lead = move || match (forming(), deadline_ms.get().is_some()) {
        (true, true) => format!("{} of {MAX_PLAYERS} here. Starts in ", players.get()),
        (true, false) if players.get() < MIN_PLAYERS => "Just one so far.".to_owned(),
        (true, false) => format!("{} of {MAX_PLAYERS} here.", players.get()),
        (false, true) => "Calling starts in ".to_owned(),
        (false, false) if connecting() => "Waiting for you to connect…".to_owned(),
        (false, false) => "The clock is stopped.".to_owned(),
    };
    view! {
        <section class="panel stage setup-wait">
            <div class="wait-head">
                <div>
                    <h2>{heading}</h2>
                    <p class="soft">{lead} <Countdown deadline_ms /></p>
                </div>
                <Pot table />
            </div>
            <Show when=move || deadline_ms.get().is_some() || connecting()>
                <TimerBar deadline_ms span_ms=table.part(|view| view.clock_ms) />
            </Show>
            <Show when=move || forming() && table.seat.read().is_some()>
                <WaitActions table players />
            </Show>
        </section>
    }
}

#[component]
pub(super) fn Pot(table: Table) -> impl IntoView {
    let staked = table.view.read_untracked().stake > 0;
    let pot = table.part(|view| view.pot);
    // The stylesheet shrinks a long amount to fit beside the ball.
    let length = move || format!("--length:{}", format_coins(pot.get()).len());
    staked.then(|| {
        view! {
            <p class="pot" style=length><small>"Pot"</small> <Amount coins=pot /></p>
        }
    })
}

#[component]
fn WaitActions(table: Table, players: Memo<usize>) -> impl IntoView {
    let room = table.room;
    let busy = RwSignal::new(false);
    let play_bots = move |_| {
        busy.set(true);
        spawn_local(async move {
            // These are refused if another player arrives meanwhile, which the screen then shows.
            for _ in 0..BOTS_OFFERED {
                _ = room.request(&RoomCommand::AddBot).await;
            }
            _ = room.request(&RoomCommand::Start).await;
            busy.try_set(false);
        });
    };
    let ready = move || table.seat.read().as_ref().is_some_and(|seat| seat.ready);
    let ready_label = move || match (ready(), table.view.read_untracked().matched) {
        (false, true) => "Ready: skip the wait",
        (false, false) => "I’m ready",
        (true, _) => "Waiting for the others",
    };
    let ready_button = move |class: &'static str, alone: bool| {
        view! {
            <button
                class=class
                disabled=move || alone || ready() || busy.get()
                on:click=move |_| room.play(&Command::Ready { entropy: table.entropy() })
            >
                {ready_label}
            </button>
        }
    };
    let role = Memo::new(move |_| (room.is_host(), players.get() < MIN_PLAYERS));
    move || match role.get() {
        (true, alone) => view! {
            <div class="row fill">
                <button class="button" on:click=move |_| room.send(&RoomCommand::AddBot)>
                    {Icon::Bot.view()}
                    "Add a bot"
                </button>
                <button
                    class="button gold"
                    disabled=alone
                    on:click=move |_| room.send(&RoomCommand::Start)
                >
                    {Icon::Play.view()}
                    "Start"
                </button>
            </div>
            {ready_button("button compact", alone)}
        }
        .into_any(),
        (false, true) => view! {
            <button class="button gold" disabled=busy on:click=play_bots>
                {Icon::Bot.view()}
                "Play against bots instead"
            </button>
        }
        .into_any(),
        (false, false) => ready_button("button gold", false).into_any(),
    }
}

/// The card of an instant game, with a few seconds to turn it down.
#[component]
fn Dealt(table: Table, grid: parlour_rules::bingo::Grid) -> impl IntoView {
    let own_card = move |_| table.room.play(&Command::Select { numbers: grid.selection() });
    view! {
        <section class="panel maker">
            <div class="row spread">
                <h2>"Your card"</h2>
                <button class="button compact" on:click=own_card>"Change it"</button>
            </div>
            {still_card(grid, &[], None)}
            <p>
                "Tap your numbers as they are called, and claim any line of three. "
                <b>{table.warning()}</b>
            </p>
        </section>
    }
}
