//! Before the first ball: the wait for players, and the making of a card.

use leptos::{prelude::*, task::spawn_local};
use parlour_rules::{
    Coins, PlayerId,
    bingo::{Command, Grid, MAX_PLAYERS, MIN_PLAYERS, Status},
    room::RoomCommand,
};
use parlour_ui::{
    locale, plural, queues, rich,
    room::{Countdown, InvitePanel, JoinPrompt, Roster, TimerBar},
    text,
    widgets::{Amount, Icon},
};

use crate::{ball::static_card, card_maker::CardMaker, table::Table, warm_up::WarmUp};

const BOTS_OFFERED: usize = 3;

fn price(stake: Coins) -> String {
    match stake {
        0 => text!("bingo.setup.free").to_owned(),
        stake => plural!("bingo.setup.stake", count = stake, coins = locale::number(stake)),
    }
}

#[component]
pub(crate) fn Setup(table: Table) -> impl IntoView {
    let Table { room, view, seat, .. } = table;
    let (offered, seated) =
        (table.part(|view| view.offered), Memo::new(move |_| seat.read().is_some()));
    let forming = move || table.status.get() == Status::Forming;
    let stake = view.read_untracked().stake;
    let card = move || {
        match (offered.get(), seated.get()) {
        (Some(grid), true) => view! { <DealtCard table grid /> }.into_any(),
        (None, true) => view! { <CardMaker table /> }.into_any(),
        (_, false) if forming() => {
            view! { <JoinPrompt><p>{price(stake)} " " {table.false_claim_warning()}</p></JoinPrompt> }
                .into_any()
        }
        (_, false) => {
            view! { <p class="panel">{text!("bingo.setup.closed")}</p> }.into_any()
        }
    }
    };
    let status = move |player: PlayerId| {
        let view = view.read();
        let seat = view.seat(&player).filter(|seat| !seat.bot)?;
        if forming() {
            seat.ready.then_some(text!("bingo.setup.tag_ready"))
        } else {
            seat.arranged.then_some(text!("bingo.setup.tag_card_made"))
        }
    };
    let private = room.lobby.read_untracked().code.is_some();
    let warm_up = use_context::<WarmUp>();
    let is_alone = move || warm_up.is_some_and(|it| it.is_alone.get());
    view! {
        <div class="page bingo-setup">
            <Wait table />
            <Show when=move || private && forming() && room.is_host()>
                <section class="panel setup-invite" aria-label=text!("bingo.setup.invite")>
                    <InvitePanel />
                </section>
            </Show>
            <Show when=is_alone>
                <div class="stack setup-alone">
                    {queues::board(Some(room.id))}
                    <section class="panel">
                        <h2>{text!("bingo.setup.invite")}</h2>
                        <InvitePanel />
                    </section>
                </div>
            </Show>
            <div class="setup-card">{card}</div>
            <section class="panel setup-players">
                <h2>{text!("bingo.players")}</h2>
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
    // A game against bots has its players, and waits only for this page to connect.
    let connecting =
        move || table.status.get() == Status::Forming && instant && players.get() >= MIN_PLAYERS;
    let forming = move || table.status.get() == Status::Forming && !connecting();
    let heading = move || match (forming(), matched) {
        (true, true) => text!("bingo.wait.matching_heading"),
        (true, false) => text!("bingo.wait.private_heading"),
        (false, _) => text!("bingo.wait.cards_heading"),
    };
    let untimed = move || match forming() {
        true if players.get() < MIN_PLAYERS => text!("bingo.wait.alone").to_owned(),
        true => text!("bingo.wait.players", present = players.get(), most = MAX_PLAYERS),
        false if connecting() => text!("bingo.wait.connecting").to_owned(),
        false => text!("bingo.wait.stopped").to_owned(),
    };
    // A memo, so that the countdown is not rebuilt whenever a player joins.
    let phase = Memo::new(move |_| (forming(), deadline_ms.get().is_some()));
    let progress = move || {
        let countdown = view! { <Countdown deadline_ms /> };
        match phase.get() {
            (true, true) => rich!(
                "bingo.wait.players_and_countdown",
                present = move || players.get(),
                most = MAX_PLAYERS,
                countdown = countdown,
            ),
            (false, true) => rich!("bingo.wait.calling_countdown", countdown = countdown),
            (_, false) => view! { {untimed} {countdown} }.into_any(),
        }
    };
    view! {
        <section class="panel stage setup-wait">
            <div class="wait-head">
                <div>
                    <h2>{heading}</h2>
                    <p class="soft">{progress}</p>
                </div>
                <Pot table />
            </div>
            <Show when=move || deadline_ms.get().is_some() || connecting()>
                <TimerBar deadline_ms span_ms=table.part(|view| view.clock_ms) />
            </Show>
            <Show when=move || forming() && (table.seat.read().is_some() || table.room.is_host())>
                <WaitActions table players />
            </Show>
        </section>
    }
}

#[component]
pub(crate) fn Pot(table: Table) -> impl IntoView {
    let staked = table.view.read_untracked().stake > 0;
    let pot = table.part(|view| view.pot);
    // The stylesheet shrinks a long amount to fit beside the ball.
    let length = move || format!("--length:{}", locale::number(pot.get()).chars().count());
    staked.then(|| {
        view! {
            <p class="pot" style=length><small>{text!("bingo.pot")}</small> <Amount coins=pot /></p>
        }
    })
}

#[component]
fn WaitActions(table: Table, players: Memo<usize>) -> impl IntoView {
    let room = table.room;
    let (busy, warm_up) = (RwSignal::new(false), use_context::<WarmUp>());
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
        (false, true) => text!("bingo.setup.skip_wait"),
        (false, false) => text!("bingo.setup.ready"),
        (true, _) => text!("bingo.setup.waiting_for_others"),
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
                    {text!("bingo.setup.add_bot")}
                </button>
                <button
                    class="button gold"
                    disabled=alone
                    on:click=move |_| room.send(&RoomCommand::Start)
                >
                    {Icon::Play.view()}
                    {text!("bingo.setup.start")}
                </button>
            </div>
            {move || table.seat.read().is_some().then(|| ready_button("button compact", alone))}
        }
        .into_any(),
        (false, true) => view! {
            {warm_up.map(WarmUp::offer)}
            <button class="button compact" disabled=busy on:click=play_bots>
                {text!("bingo.setup.play_bots")}
            </button>
            <p class="small soft centred">{text!("bingo.setup.play_bots_cost")}</p>
        }
        .into_any(),
        (false, false) => ready_button("button gold", false).into_any(),
    }
}

/// The card that a game against bots deals. The player has a few seconds to choose their own.
#[component]
fn DealtCard(table: Table, grid: Grid) -> impl IntoView {
    let warning = view! { <b>{table.false_claim_warning()}</b> };
    let own_card = move |_| table.room.play(&Command::Select { numbers: grid.selection() });
    view! {
        <section class="panel maker">
            <div class="row spread">
                <h2>{text!("bingo.card.yours")}</h2>
                <button class="button compact" on:click=own_card>
                    {text!("bingo.card.change")}
                </button>
            </div>
            {static_card(grid, &[], None)}
            <p>{rich!("bingo.card.how_to_play", warning = warning)}</p>
        </section>
    }
}
