//! What everyone watches during the calls: the ball, the five before it, and the prize.

use leptos::prelude::*;
use parlour_rules::classic_bingo::Calling;
use parlour_ui::{room::TimerBar, text};

use crate::{board::ball, call, night::Night, prizes, words};

const EARLIER_BALLS: usize = 5;

fn balls(night: Night) -> AnyView {
    let (called, balls) = (night.called, night.settings.read_untracked().balls);
    let latest = move || called.read().last().copied();
    let earlier = move || {
        called
            .read()
            .iter()
            .rev()
            .skip(1)
            .take(EARLIER_BALLS)
            .map(|it| ball(*it, balls))
            .collect_view()
    };
    view! {
        <p class="night-ball">
            <For each=latest key=|number| *number children=move |number| ball(number, balls) />
        </p>
        <p class="night-earlier">
            <span class="unseen">{text!("classic_bingo.stage.earlier")}</span>
            {earlier}
        </p>
    }
    .into_any()
}

/// `speaks` is whether this device plays a call's sound unasked.
pub(crate) fn stage(night: Night, speaks: Signal<bool>) -> AnyView {
    let (style, total) =
        (night.faces.read_value().style(), night.settings.read_untracked().balls.count());
    let is_traditional = move || style.is_none() && night.settings.read().traditional_calls;
    let news = move || match (&*night.open_win.read(), night.called.read().last()) {
        (Some(win), _) => text!("classic_bingo.voice.bingo", winners = words::winners(win)),
        (None, Some(number)) if is_traditional() => words::traditional_call(*number).to_owned(),
        _ if night.calls.get() > 0 => {
            text!("classic_bingo.stage.progress", call = night.calls.get(), total = total)
        }
        _ if style.is_some() => String::new(),
        _ => text!("classic_bingo.stage.eyes_down").to_owned(),
    };
    let latest = match style {
        Some(style) => (call::exhibit(night, style, speaks), call::captions(night)).into_any(),
        None => balls(night),
    };
    let (deadline_ms, span_ms) =
        (night.part(|view| view.public.deadline_ms), night.part(|view| view.public.clock_ms));
    view! {
        <section class="panel stage night-stage" class:of-items=style.is_some() aria-label=text!("classic_bingo.stage.label")>
            {latest}
            <p class="night-news" class:won=move || night.open_win.read().is_some()>{news}</p>
            {move || prizes::line(night, night.open_prize.get())}
            <Show when=move || night.settings.read().calling == Calling::Timed>
                <TimerBar deadline_ms span_ms />
            </Show>
        </section>
    }
    .into_any()
}
