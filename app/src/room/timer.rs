use leptos::prelude::*;
use parlour_rules::Millis;

use super::use_room;

/// The time left by the hall's clock, as `1:05`. Empty without a deadline.
#[component]
pub fn Countdown(#[prop(into)] deadline_ms: Signal<Option<Millis>>) -> impl IntoView {
    let room = use_room();
    let left_s =
        Memo::new(move |_| Some(deadline_ms.get()?.saturating_sub(room.now_ms()).div_ceil(1000)));
    view! {
        <span
            class="countdown"
            role="timer"
            class:urgent=move || left_s.get().is_some_and(|s| s <= 10)
        >
            {move || left_s.get().map(|s| format!("{}:{:02}", s / 60, s % 60))}
        </span>
    }
}

/// A bar that drains over the `span_ms` before a deadline.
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
        <div class="timer" aria-hidden="true">
            <For each=move || clock.get() key=|clock| *clock children=fill />
        </div>
    }
}
