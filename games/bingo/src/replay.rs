//! A finished game, ball by ball.

use leptos::prelude::*;
use parlour_rules::{
    PlayerId,
    bingo::{Pattern, Record, Standing},
};
use parlour_ui::text;

use crate::{ball::ball, result::cards};

/// Every card and the calls so far, under a slider that starts at the last ball.
pub(crate) fn replay(
    record: Record,
    you: Option<PlayerId>,
    line: Memo<Option<Pattern>>,
) -> AnyView {
    let last = record.calls.len();
    let (shown, record) = (RwSignal::new(last), StoredValue::new(record));
    let step = move |label: &'static str, face: &'static str, next: fn(usize) -> usize| {
        // It wraps round, so "next" at the finish starts the replay.
        let click = move |_| shown.update(|shown| *shown = (next(*shown + last) - 1) % last + 1);
        view! { <button class="button compact" aria-label=label on:click=click>{face}</button> }
    };
    let slide = move |event| shown.set(event_target_value(&event).parse().unwrap_or(last));
    let latest = move || {
        let called = ball(record.read_value().calls[shown.get() - 1]);
        let position = text!("bingo.replay.position", call = shown.get(), total = last);
        view! { <span>{position + " "}</span> {called} }
    };
    let calls = move || {
        let called = |called: &_| view! { <li>{ball(*called)}</li> };
        record.read_value().calls[..shown.get()].iter().map(called).collect_view()
    };
    let cards_then =
        move || cards(&record_after(&record.read_value(), shown.get()), you.as_ref(), line.get());
    view! {
        <section class="panel">
            <div class="row spread">
                <h2>{text!("bingo.replay.cards")}</h2>
                <p class="replay-ball" aria-live="polite" aria-atomic="true">{latest}</p>
            </div>
            <div class="replay-controls">
                {step(text!("bingo.replay.previous"), "‹", |at| at - 1)}
                <input
                    type="range"
                    aria-label=text!("bingo.replay.slider")
                    min="1"
                    max=last
                    value=last
                    prop:value=move || shown.get().to_string()
                    on:input=slide
                />
                {step(text!("bingo.replay.next"), "›", |at| at + 1)}
            </div>
            {cards_then}
        </section>
        <section class="panel">
            <h2>{text!("bingo.replay.order")}</h2>
            <ol class="call-order">{calls}</ol>
        </section>
    }
    .into_any()
}

/// The record as it stood after `calls` balls, with the claims made up to then.
fn record_after(record: &Record, calls: usize) -> Record {
    let mut then = record.clone();
    then.calls.truncate(calls);
    then.claims.retain(|claim| claim.calls <= calls);
    // The record says when a false claim was made, but not when someone left, so those who left
    // are shown as playing until the last ball.
    for (number, seat) in then.seats.iter_mut().enumerate().filter(|_| calls < record.calls.len()) {
        if !then.claims.iter().any(|claim| claim.seat == number) {
            seat.standing = Standing::Playing;
        }
    }
    then
}
