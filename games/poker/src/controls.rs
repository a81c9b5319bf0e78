//! The panel under the felt. It offers whatever the viewer can do right now.

use leptos::prelude::*;
use parlour_rules::{
    Coins,
    poker::{Command, CommandKind, ExtraCommand, Options, SeatStatus, Street, TIME_BANK_MS, View},
};
use parlour_ui::{
    browser, locale, rich,
    room::Countdown,
    session::use_session,
    text,
    widgets::{TopUpOffer, aria},
};

use crate::{betting::Betting, narrator, seating, table::Table, words};

/// Where the viewer stands at the table, which decides what the panel offers.
#[derive(Clone, Copy, PartialEq)]
enum Situation {
    Watching,
    /// Holds the turn's number, so that a new turn with the same options still resets the panel.
    Turn(u32, Options),
    InHand,
    /// Folded, all-in or not dealt in.
    Idle,
    BetweenHands {
        ready: bool,
    },
    Alone,
    WaitingForBlind,
    SittingOut,
    Broke,
}

impl Table {
    fn situation(self) -> Situation {
        let (view, me) = (self.view.read(), self.me.read());
        let Some(me) = me.as_ref() else { return Situation::Watching };
        match (view.options, me.status) {
            // A tournament deals such a player in and folds for them, so the way back comes first.
            (_, SeatStatus::SittingOut) if self.is_in_tournament() && me.stack > 0 => {
                Situation::SittingOut
            }
            (Some(options), _) => Situation::Turn(view.turn, options),
            _ if view.pot > 0 && !me.folded && (me.all_in || view.to_act.is_none()) => {
                Situation::Idle
            }
            _ if view.pot > 0 && !me.folded => Situation::InHand,
            _ if me.stack == 0 => Situation::Broke,
            (_, SeatStatus::SittingOut) => Situation::SittingOut,
            _ if view.clock_ms.is_none() => Situation::Alone,
            (_, SeatStatus::Waiting) => Situation::WaitingForBlind,
            _ if view.pot > 0 => Situation::Idle,
            (_, status) => Situation::BetweenHands { ready: status == SeatStatus::Ready },
        }
    }

    pub(crate) fn button(self, label: &str, class: &'static str, command: Command) -> AnyView {
        let kind = command.kind;
        let send = move |_| self.room.play(&command);
        let costly = (kind == CommandKind::PostBlind).then_some("");
        view! { <button class=class data-costly=costly on:click=send>{label.to_owned()}</button> }
            .into_any()
    }
}

/// Calls `handler` with the lower-case key of each shortcut, until the calling component is unmounted.
pub(crate) fn on_shortcut(handler: impl Fn(&str) + 'static) {
    browser::listen("keydown", move |event| {
        let event = wasm_bindgen::JsCast::unchecked_into::<web_sys::KeyboardEvent>(event);
        if browser::is_shortcut(&event) {
            handler(&event.key().to_ascii_lowercase());
        }
    });
}

/// A move chosen ahead of the turn, with the hand's number and the street that it is for. It lapses
/// when those change, and a call also lapses when the bet does.
#[derive(Clone, Copy, PartialEq)]
enum PreAction {
    CheckOrFold(u16, Street),
    Call(u16, Street, Coins),
}

impl PreAction {
    fn offered(view: &View) -> [Self; 2] {
        let (hand, street) = (view.hand_number(), view.street);
        [Self::CheckOrFold(hand, street), Self::Call(hand, street, view.current_bet)]
    }

    fn command(self, view: &View) -> Option<Command> {
        let kind = match (self, view.options?.call) {
            (_, 0) => CommandKind::Check,
            (Self::CheckOrFold(..), _) => CommandKind::Fold,
            (Self::Call(..), _) => CommandKind::Call,
        };
        Self::offered(view)
            .contains(&self)
            .then(|| Command { turn: Some(view.turn), ..kind.into() })
    }
}

fn pre_actions(Table { view, me, .. }: Table, chosen: RwSignal<Option<PreAction>>) -> AnyView {
    let price = move || {
        me.read()
            .as_ref()
            .map_or(0, |me| view.read().current_bet.saturating_sub(me.bet).min(me.stack))
    };
    let toggle = move |index: usize| {
        let action = move || Some(PreAction::offered(&view.read())[index]);
        let label = move || match (index, price()) {
            (0, 0) => text!("poker.move.check_or_fold").to_owned(),
            (0, _) => text!("poker.move.fold").to_owned(),
            (_, 0) => text!("poker.move.check").to_owned(),
            (_, price) => text!("poker.move.call", price = locale::number(price)),
        };
        let pressed = move || chosen.get() == action();
        let flip = move |_| chosen.set(action().filter(|_| !pressed()));
        view! {
            <button class="toggle" aria-pressed=move || aria(pressed()) on:click=flip>
                {label}
            </button>
        }
    };
    view! {
        <div class="moves" role="group" aria-label=text!("poker.controls.pre_actions")>
            {toggle(0)} {toggle(1)}
        </div>
    }
    .into_any()
}

fn time_bank(Table { room, extras, .. }: Table) -> AnyView {
    let seconds = Memo::new(move |_| extras.read().time_bank_ms.unwrap_or(TIME_BANK_MS) / 1000);
    let button = move || {
        let seconds = Some(seconds.get()).filter(|seconds| *seconds > 0)?;
        Some(view! {
            <button class="link-button" on:click=move |_| room.play_extra(&ExtraCommand::TimeBank)>
                {text!("poker.controls.time_bank", seconds = seconds)}
            </button>
        })
    };
    button.into_any()
}

fn show_cards(Table { room, view, me, .. }: Table) -> AnyView {
    let may_show = Memo::new(move |_| {
        let is_hidden = me.read().as_ref().is_some_and(|me| me.shown.is_none());
        is_hidden && view.with(|view| view.pot == 0 && !view.hole_cards.is_empty())
    });
    let show = move |_| room.play_extra(&ExtraCommand::Show { turn: Some(view.read().turn) });
    view! {
        <Show when=move || may_show.get()>
            <button class="link-button" on:click=show>{text!("poker.controls.show_cards")}</button>
        </Show>
    }
    .into_any()
}

#[component]
pub(crate) fn Controls(table: Table) -> impl IntoView {
    let Table { room, view, .. } = table;
    let situation = Memo::new(move |_| table.situation());
    let chosen = RwSignal::new(None::<PreAction>);
    Effect::new(move || {
        if let (Situation::Turn(..), Some(action)) = (situation.get(), chosen.get_untracked()) {
            chosen.set(None);
            if let Some(command) = action.command(&view.read_untracked()) {
                room.play(&command);
            }
        }
    });
    on_shortcut(move |key| {
        if key == "n" && situation.get_untracked() == (Situation::BetweenHands { ready: false }) {
            room.play(&Command::from(CommandKind::Next));
        }
    });
    let status = move || match situation.get() {
        Situation::Turn(..) => {
            let deadline_ms = Signal::derive(move || Some(view.read().clock_ms?.1));
            let line = rich!("poker.status.your_turn", clock = view! { <Countdown deadline_ms /> });
            (line, time_bank(table)).into_any()
        }
        Situation::SittingOut if table.is_in_tournament() => {
            text!("poker.status.blinded_away").into_any()
        }
        Situation::SittingOut => text!("poker.status.sitting_out").into_any(),
        Situation::Broke => {
            let result = words::result(&view.read());
            format!("{result} {}", text!("poker.status.out_of_chips")).into_any()
        }
        _ => narrator::status(table).into_any(),
    };
    let session = use_session();
    let offer = move |situation| match situation {
        Situation::Turn(turn, options) => view! { <Betting table turn options /> }.into_any(),
        Situation::InHand => pre_actions(table, chosen),
        Situation::Watching | Situation::Idle => ().into_any(),
        Situation::Broke if table.is_in_tournament() => ().into_any(),
        Situation::BetweenHands { ready: true } => show_cards(table),
        Situation::BetweenHands { .. } if view.read().hand_id.is_none() => {
            table.button(text!("poker.controls.deal_now"), "button", CommandKind::Next.into())
        }
        Situation::BetweenHands { .. } => {
            let next =
                table.button(text!("poker.controls.next_hand"), "button", CommandKind::Next.into());
            (show_cards(table), next).into_any()
        }
        Situation::Alone => seating::add_bot(table),
        Situation::WaitingForBlind => {
            let big_blind = view.read().stakes.big_blind();
            let label = text!("poker.controls.post_blind", amount = locale::number(big_blind));
            table.button(&label, "button gold", CommandKind::PostBlind.with_amount(big_blind))
        }
        Situation::SittingOut => {
            table.button(text!("poker.controls.sit_in"), "button gold", CommandKind::SitIn.into())
        }
        Situation::Broke => {
            // The top-up offer depends on the balance, which may have changed since the page opened.
            Effect::new(move || session.refresh());
            view! { {seating::rebuy(table)} <TopUpOffer /> }.into_any()
        }
    };
    view! {
        <section
            class="poker-controls"
            aria-label=text!("poker.controls.label")
            class:my-turn=move || view.read().options.is_some()
        >
            <p class="poker-status">{status}</p>
            {move || {
                let situation = situation.get();
                untrack(|| offer(situation))
            }}
        </section>
    }
}
