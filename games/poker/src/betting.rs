//! The controls for the viewer's turn: fold, call or raise, and the size of the raise.

use leptos::{prelude::*, task::spawn_local};
use parlour_rules::{
    Coins, parse_amount,
    poker::{Command, CommandKind, Options},
};
use parlour_ui::{
    locale, text,
    widgets::{aria, use_notices},
};

use crate::{controls::on_shortcut, table::Table};

/// The preset bet sizes, in percent of the pot. The first is the minimum and the last is all in.
const POT_PERCENTS: [Coins; 5] = [0, 50, 75, 100, 1_000_000];
const ALL_IN: usize = POT_PERCENTS.len() - 1;

fn preset_labels() -> [&'static str; 5] {
    [
        text!("poker.bet_size.minimum"),
        text!("poker.bet_size.half_pot"),
        text!("poker.bet_size.three_quarter_pot"),
        text!("poker.bet_size.pot"),
        text!("poker.bet_size.all_in"),
    ]
}

/// The slider's length. Its scale is quadratic, which gives most of it to ordinary bets.
const NOTCHES: Coins = 100;

#[component]
pub(crate) fn Betting(table: Table, turn: u32, options: Options) -> impl IntoView {
    let (view, notices) = (table.view.get_untracked(), use_notices());
    let (least, most) = options.raise.unwrap_or_default();
    let stack = table.me.read_untracked().as_ref().map_or(0, |me| me.stack);
    let mut sizes = POT_PERCENTS.map(|percent| view.pot_raise(percent).unwrap_or(0));
    sizes[ALL_IN] = most;
    let amount = RwSignal::new(least);
    let sent = RwSignal::new(false);
    let is_legal = move || options.raise.is_some() && (least..=most).contains(&amount.get());
    let send = move |kind: CommandKind| {
        if sent.get_untracked() || kind == CommandKind::Raise && !untrack(is_legal) {
            return;
        }
        sent.set(true);
        notices.clear();
        table.answered_turn.set_value(Some(turn));
        let amount = (kind == CommandKind::Raise).then(|| amount.get_untracked());
        let request = table.room.try_play(&Command { amount, turn: Some(turn), ..kind.into() });
        spawn_local(async move {
            if let Err(problem) = request.await {
                sent.try_set(false);
                table.answered_turn.try_set_value(None);
                notices.toast(text::problem(&problem));
            }
        });
    };
    on_shortcut(move |key| match key.as_bytes() {
        b"f" => send(CommandKind::Fold),
        b"c" => send(CommandKind::Call),
        b"r" => send(CommandKind::Raise),
        [digit @ b'1'..=b'5'] => amount.set(sizes[usize::from(digit - b'1')]),
        _ => {}
    });
    let call = match options.call {
        0 => text!("poker.move.check").to_owned(),
        price if price == stack => text!("poker.move.all_in", amount = locale::number(price)),
        price => text!("poker.move.call", price = locale::number(price)),
    };
    let is_first_bet = view.current_bet == 0;
    let raise = move || match amount.get() {
        to if to > most => text!("poker.move.at_most", amount = locale::number(most)),
        to if to < least => text!("poker.move.at_least", amount = locale::number(least)),
        to if to == most => text!("poker.move.all_in", amount = locale::number(to)),
        to if is_first_bet => text!("poker.move.bet", amount = locale::number(to)),
        to => text!("poker.move.raise", amount = locale::number(to)),
    };
    let on_enter = Callback::new(move |()| send(CommandKind::Raise));
    let step = view.stakes.small_blind();
    view! {
        {(least < most).then(|| size_picker(amount, sizes, step, on_enter))}
        <div class="moves" aria-busy=move || aria(sent.get())>
            <button class="button" aria-keyshortcuts="F" on:click=move |_| send(CommandKind::Fold)>
                {text!("poker.move.fold")}
            </button>
            <button
                class="button mint"
                aria-keyshortcuts="C"
                on:click=move |_| send(CommandKind::Call)
            >
                {call}
            </button>
            {options.raise.map(|_| view! {
                <button
                    class="button gold"
                    aria-keyshortcuts="R"
                    disabled=move || !is_legal()
                    on:click=move |_| send(CommandKind::Raise)
                >
                    {raise}
                </button>
            })}
        </div>
    }
}

fn size_picker(
    amount: RwSignal<Coins>,
    sizes: [Coins; 5],
    step: Coins,
    raise: Callback<()>,
) -> AnyView {
    let [least, .., most] = sizes;
    let notch = RwSignal::new(0);
    let at_notch = move |notch: Coins| match least + (most - least) * notch * notch / NOTCHES.pow(2)
    {
        to if to == most => most,
        to => (to - to % step).max(least),
    };
    // Several notches can round to one amount, so the slider moves only when it disagrees.
    Effect::new(move || {
        let to = amount.get();
        if at_notch(notch.get_untracked()) != to {
            notch.set((0..NOTCHES).find(|notch| at_notch(*notch) >= to).unwrap_or(NOTCHES));
        }
    });
    let number = |event: &web_sys::Event| parse_amount(&event_target_value(event)).unwrap_or(0);
    let slide = move |event| {
        notch.set(NOTCHES.min(number(&event)));
        amount.set(at_notch(notch.get_untracked()));
    };
    let size = |(index, label): (usize, &'static str)| {
        let to = sizes[index];
        let is_out_of_reach = to == most && index != ALL_IN;
        view! {
            <button
                class="toggle"
                disabled=is_out_of_reach
                aria-pressed=move || aria(amount.get() == to && !is_out_of_reach)
                on:click=move |_| amount.set(to)
            >
                {label}
            </button>
        }
    };
    // What was typed stays as it is, even if it is no legal amount, until another control is used.
    let typed = RwSignal::new(String::new());
    let shown = move || match amount.get() {
        to if parse_amount(&typed.read()).unwrap_or(0) == to => typed.get(),
        to => to.to_string(),
    };
    view! {
        <div class="sizes" role="group" aria-label=text!("poker.bet_size.presets")>
            {preset_labels().into_iter().enumerate().map(size).collect_view()}
        </div>
        <div class="slider">
            <input
                type="range"
                max=NOTCHES.to_string()
                aria-label=text!("poker.bet_size.slider")
                aria-valuetext=move || locale::number(amount.get())
                prop:value=move || notch.get().to_string()
                on:input=slide
            />
            <input
                class="input"
                inputmode="numeric"
                aria-label=text!("poker.bet_size.field")
                aria-invalid=move || aria(!(least..=most).contains(&amount.get()))
                prop:value=shown
                // Typing then replaces the suggested amount, and does not add digits to it.
                on:focus=|event| {
                    event_target::<web_sys::HtmlInputElement>(&event).select();
                }
                on:input=move |event| {
                    typed.set(event_target_value(&event));
                    amount.set(number(&event));
                }
                on:keydown=move |event| {
                    if event.key() == "Enter" {
                        raise.run(());
                    }
                }
            />
        </div>
    }
    .into_any()
}
