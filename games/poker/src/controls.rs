//! The panel under the felt. It offers whatever the viewer can do at this moment.

use leptos::prelude::*;
use parlour_rules::{
    Coins, format_coins,
    poker::{Command, CommandKind, Options, SeatStatus, Street, View},
};
use parlour_ui::{
    browser,
    room::Countdown,
    session::use_session,
    widgets::{TopUpOffer, aria},
};

use super::{betting::Betting, narrator, pages::Table, seating, words};

#[derive(Clone, Copy, PartialEq)]
enum Moment {
    Watching,
    /// With the turn's number, so that each turn starts from a fresh panel.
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
    fn moment(self) -> Moment {
        let (view, me) = (self.view.read(), self.me.read());
        let Some(me) = me.as_ref() else { return Moment::Watching };
        match (view.options, me.status) {
            (Some(options), _) => Moment::Turn(view.turn, options),
            _ if view.pot > 0 && !me.folded && (me.all_in || view.to_act.is_none()) => Moment::Idle,
            _ if view.pot > 0 && !me.folded => Moment::InHand,
            _ if me.stack == 0 => Moment::Broke,
            (_, SeatStatus::SittingOut) => Moment::SittingOut,
            _ if view.clock_ms.is_none() => Moment::Alone,
            (_, SeatStatus::Waiting) => Moment::WaitingForBlind,
            _ if view.pot > 0 => Moment::Idle,
            (_, status) => Moment::BetweenHands { ready: status == SeatStatus::Ready },
        }
    }

    pub(super) fn button(self, label: &str, class: &'static str, command: Command) -> AnyView {
        let kind = command.kind;
        let send = move |_| self.room.play(&command);
        let costly = (kind == CommandKind::PostBlind).then_some("");
        view! { <button class=class data-costly=costly on:click=send>{label.to_owned()}</button> }
            .into_any()
    }
}

/// Calls `handler` with the lower-case key of each shortcut, while the current owner lives.
pub(super) fn on_shortcut(handler: impl Fn(&str) + 'static) {
    browser::listen("keydown", move |event| {
        let event = wasm_bindgen::JsCast::unchecked_into::<web_sys::KeyboardEvent>(event);
        if browser::is_shortcut(&event) {
            handler(&event.key().to_ascii_lowercase());
        }
    });
}

/// A move chosen ahead of the turn. It holds for one street, and a call for one price.
#[derive(Clone, Copy, PartialEq)]
enum Early {
    CheckOrFold(u16, Street),
    Call(u16, Street, Coins),
}

impl Early {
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

fn early_moves(Table { view, me, .. }: Table, chosen: RwSignal<Option<Early>>) -> AnyView {
    let price = move || {
        me.read()
            .as_ref()
            .map_or(0, |me| view.read().current_bet.saturating_sub(me.bet).min(me.stack))
    };
    let toggle = move |index: usize| {
        let early = move || Some(Early::offered(&view.read())[index]);
        let label = move || match (index, price()) {
            (0, 0) => "Check or fold".to_owned(),
            (0, _) => "Fold".to_owned(),
            (_, 0) => "Check".to_owned(),
            (_, price) => format!("Call {}", format_coins(price)),
        };
        let pressed = move || chosen.get() == early();
        let flip = move |_| chosen.set(early().filter(|_| !pressed()));
        view! {
            <button class="toggle" aria-pressed=move || aria(pressed()) on:click=flip>
                {label}
            </button>
        }
    };
    view! {
        <div class="moves" role="group" aria-label="Choose ahead of your turn">
            {toggle(0)} {toggle(1)}
        </div>
    }
    .into_any()
}

#[component]
pub(super) fn Controls(table: Table) -> impl IntoView {
    let Table { room, view, .. } = table;
    let moment = Memo::new(move |_| table.moment());
    let chosen = RwSignal::new(None::<Early>);
    Effect::new(move || {
        if let (Moment::Turn(..), Some(early)) = (moment.get(), chosen.get_untracked()) {
            chosen.set(None);
            if let Some(command) = early.command(&view.read_untracked()) {
                room.play(&command);
            }
        }
    });
    on_shortcut(move |key| {
        if key == "n" && moment.get_untracked() == (Moment::BetweenHands { ready: false }) {
            room.play(&Command::from(CommandKind::Next));
        }
    });
    let status = move || match moment.get() {
        Moment::Turn(..) => {
            let deadline_ms = Signal::derive(move || Some(view.read().clock_ms?.1));
            view! { "Your turn " <Countdown deadline_ms /> }.into_any()
        }
        Moment::SittingOut => "You are sitting out. Your seat is kept for 15 minutes.".into_any(),
        Moment::Broke => {
            format!("{} You are out of chips.", words::result(&view.read())).into_any()
        }
        _ => narrator::status(table).into_any(),
    };
    let session = use_session();
    let big_blind = view.read_untracked().stakes.big_blind();
    let offer = move |moment| match moment {
        Moment::Turn(turn, options) => view! { <Betting table turn options /> }.into_any(),
        Moment::InHand => early_moves(table, chosen),
        Moment::Watching | Moment::Idle | Moment::BetweenHands { ready: true } => ().into_any(),
        Moment::BetweenHands { .. } if view.read().hand_id.is_none() => {
            table.button("Deal now", "button", CommandKind::Next.into())
        }
        Moment::BetweenHands { .. } => {
            table.button("Next hand", "button", CommandKind::Next.into())
        }
        Moment::Alone => seating::add_bot(table),
        Moment::WaitingForBlind => {
            let label = format!("Post {} and skip the wait", format_coins(big_blind));
            table.button(&label, "button gold", CommandKind::PostBlind.with_amount(big_blind))
        }
        Moment::SittingOut => table.button("I’m back", "button gold", CommandKind::SitIn.into()),
        Moment::Broke => {
            // The balance that was read as the page opened may be from before these chips were lost.
            Effect::new(move || session.refresh());
            view! { {seating::rebuy(table)} <TopUpOffer /> }.into_any()
        }
    };
    view! {
        <section
            class="poker-controls"
            aria-label="Your moves"
            class:my-turn=move || view.read().options.is_some()
        >
            <p class="poker-status">{status}</p>
            {move || {
                let moment = moment.get();
                untrack(|| offer(moment))
            }}
        </section>
    }
}
