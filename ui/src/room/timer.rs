use leptos::prelude::*;
use parlour_rules::Millis;

use super::use_room;
use crate::text;

/// The time left by the hall's clock, as `1:05`. Empty without a deadline.
///
/// A pause shows no time, because every clock starts afresh when it ends.
#[component]
pub fn Countdown(#[prop(into)] deadline_ms: Signal<Option<Millis>>) -> impl IntoView {
    let room = use_room();
    let left_s = Memo::new(move |_| {
        let at_ms = deadline_ms.get().filter(|_| !room.is_paused())?;
        Some(at_ms.saturating_sub(room.now_ms()).div_ceil(1000))
    });
    let text = move || match left_s.get() {
        Some(s) => Some(format!("{}:{:02}", s / 60, s % 60)),
        None => deadline_ms.get().map(|_| text!("room.timer.paused").to_owned()),
    };
    view! {
        <span
            class="countdown"
            role="timer"
            class:urgent=move || left_s.get().is_some_and(|s| s <= 10)
        >
            {text}
        </span>
    }
}

/// A bar that drains over the `span_ms` before a deadline. It stands full during a pause.
#[component]
pub fn TimerBar(
    #[prop(into)] deadline_ms: Signal<Option<Millis>>,
    #[prop(into)] span_ms: Signal<Millis>,
) -> impl IntoView {
    let room = use_room();
    let clock = Memo::new(move |_| deadline_ms.get().map(|at_ms| (at_ms, span_ms.get())));
    // CSS does the animating. Keyed, because only a new element starts its animation afresh.
    let fill = move |(at_ms, span_ms): (Millis, Millis)| {
        let spent_ms = span_ms.saturating_sub(at_ms.saturating_sub(room.clock_ms.get_untracked()));
        let timing = format!("animation-duration:{span_ms}ms;animation-delay:-{spent_ms}ms");
        view! { <div class="timer-fill" style=timing></div> }
    };
    view! {
        <div class="timer" class:paused=move || room.is_paused() aria-hidden="true">
            <For each=move || clock.get() key=|clock| *clock children=fill />
        </div>
    }
}
