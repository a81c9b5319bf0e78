//! The caller's desk.

use leptos::prelude::*;
use parlour_rules::{
    classic_bingo::{Calling, Command},
    parse_amount,
    room::RoomCommand,
};
use parlour_ui::{
    browser, plural, text,
    widgets::{Confirm, Icon},
};
use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent, SubmitEvent};

use crate::{
    board, call, check, hand::Hand, lobby, night::Night, options, paper_in_play::PaperInPlay,
    prizes, stage::stage,
};

/// What the next call will do.
#[derive(Clone, Copy, PartialEq)]
enum NextCall {
    Ball,
    /// Closes a prize that has been won. A ball follows unless the cage is empty.
    Prize,
    Finish,
    /// The balls have run out and the open prize has no winner.
    GiveUp,
}

pub(crate) fn screen(night: Night, speaks: RwSignal<bool>) -> AnyView {
    let (hand, stopping) = (Hand::new(night), RwSignal::new(false));
    let has_called = night.part(|view| view.public.turn > 0);
    let has_paper = night.part(|view| view.public.settings.paper.count() > 0);
    let paper = move || match (has_called.get(), has_paper.get()) {
        (false, _) => Some(untrack(|| PaperInPlay::new(night).panel())),
        (true, true) => Some(untrack(|| check::panel(night))),
        (true, false) => None,
    };
    let winners = move || {
        let cards = prizes::open_winners(night)?;
        Some(
            view! { <section class="panel"><h2>{text!("classic_bingo.desk.winners")}</h2> {cards}</section> },
        )
    };
    let plays = hand.has_cards();
    view! {
        <div class="page night-columns night-desk">
            <div class="stack">
                {stage(night, speaks.into())}
                {controls(night, stopping)}
                {if plays { (hand.claim_button(), hand.cards()).into_any() } else { call::answer(night) }}
                {paper}
            </div>
            <div class="stack">
                {winners}
                {board::panel(night)}
                <section class="panel">
                    <h2>{text!("classic_bingo.options.heading")}</h2>
                    <p class="small soft">{move || lobby::in_play(night)}</p>
                    {options::for_room(night)}
                    {options::own_switch(text!("classic_bingo.options.speak"), speaks)}
                    {plays.then(|| hand.switches())}
                    <button class="button compact" on:click=move |_| stopping.set(true)>
                        {text!("classic_bingo.desk.stop")}
                    </button>
                </section>
            </div>
        </div>
        <Confirm
            open=stopping
            title=text!("classic_bingo.desk.stop_question")
            action=text!("classic_bingo.desk.stop_confirm")
            on_confirm=move |()| night.room.play(&Command::Stop)
        >
            <p>{text!("classic_bingo.desk.stop_cost")}</p>
        </Confirm>
    }
    .into_any()
}

fn controls(night: Night, stopping: RwSignal<bool>) -> AnyView {
    let (room, settings) = (night.room, night.settings);
    let is_empty = move || night.calls.get() == usize::from(settings.read().balls.count());
    let next = Memo::new(move |_| match night.open_win.read().is_some() {
        true if night.open_prize.get() + 1 == settings.read().prizes.len() => NextCall::Finish,
        true => NextCall::Prize,
        false if is_empty() => NextCall::GiveUp,
        false => NextCall::Ball,
    });
    let has_cage = settings.read_untracked().calling == Calling::Cage;
    let needs_typing =
        Memo::new(move |_| has_cage && !is_empty() && next.get() != NextCall::Finish);
    let call = move || match next.get_untracked() {
        NextCall::GiveUp => stopping.set(true),
        _ => room.play(&Command::Call { ball: None, turn: Some(turn(night)) }),
    };
    browser::listen("keydown", move |event| {
        if is_free_space_bar(event.unchecked_ref()) && !needs_typing.get_untracked() {
            event.prevent_default();
            call();
        }
    });
    let label = move || match next.get() {
        NextCall::Ball if settings.read().items.is_some() => text!("classic_bingo.desk.next_item"),
        NextCall::Ball => text!("classic_bingo.desk.next_ball"),
        NextCall::Prize => text!("classic_bingo.desk.next_prize"),
        NextCall::Finish => text!("classic_bingo.desk.finish"),
        NextCall::GiveUp if settings.read().items.is_some() => text!("classic_bingo.desk.no_items"),
        NextCall::GiveUp => text!("classic_bingo.desk.give_up"),
    };
    let button = move || {
        view! {
            <button
                class="button gold big"
                data-costly=move || (next.get() != NextCall::Ball).then_some("")
                aria-keyshortcuts="Space"
                disabled=move || room.is_paused()
                on:click=move |_| call()
            >
                {label}
            </button>
        }
    };
    let one_away = night.part(|view| view.public.one_away);
    view! {
        <Show when=move || needs_typing.get() fallback=button>{cage_form(night)}</Show>
        <div class="row spread">
            <p class="night-away">{move || (one_away.get() > 0).then(|| plural!("classic_bingo.desk.one_away", count = one_away.get()))}</p>
            {has_cage.then(|| undo_button(night))}
            <Show when=move || settings.read().calling == Calling::Timed>
                <button class="button compact" disabled=move || room.is_paused() on:click=move |_| room.send(&RoomCommand::Pause)>
                    {Icon::Pause.view()}
                    {text!("room.menu.pause")}
                </button>
            </Show>
        </div>
    }
    .into_any()
}

fn turn(night: Night) -> u32 {
    night.room.view.read_untracked().public.turn
}

/// Whether the key is the space bar, and is not pressing whichever control has the focus.
fn is_free_space_bar(event: &KeyboardEvent) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    let control = target.and_then(|target| target.closest("button, summary").ok()?);
    event.key() == " " && browser::is_shortcut(event) && control.is_none()
}

fn cage_form(night: Night) -> AnyView {
    let typed = RwSignal::new(String::new());
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let call = Command::Call { ball: parse_amount(&typed.get()), turn: None };
        typed.set(String::new());
        night.room.play(&call);
    };
    view! {
        <form class="inline-form" on:submit=submit>
            <label class="field">
                {text!("classic_bingo.desk.cage_ball")}
                <input inputmode="numeric" autocomplete="off" maxlength="2" required bind:value=typed />
            </label>
            <button class="button gold">{text!("classic_bingo.desk.call")}</button>
        </form>
    }
    .into_any()
}

fn undo_button(night: Night) -> AnyView {
    // The turn that was on the screen when the host asked, so that the right ball goes back.
    let (asked, asked_at) = (RwSignal::new(false), StoredValue::new(0));
    let ask = move |_| {
        asked_at.set_value(turn(night));
        asked.set(true);
    };
    let undo = move |()| night.room.play(&Command::Undo { turn: Some(asked_at.get_value()) });
    let question = Signal::derive(move || {
        text!("classic_bingo.desk.undo_question", ball = night.called.read().last().unwrap_or(&0))
    });
    view! {
        <button class="button compact" disabled=move || night.called.read().is_empty() on:click=ask>
            {text!("classic_bingo.desk.undo")}
        </button>
        <Confirm open=asked title=question action=text!("classic_bingo.desk.undo_confirm") on_confirm=undo>
            <p>{text!("classic_bingo.desk.undo_cost")}</p>
        </Confirm>
    }
    .into_any()
}
