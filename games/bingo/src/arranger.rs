//! Placing the nine picked numbers on the card.

use leptos::prelude::*;
use parlour_rules::bingo::Ball;
use parlour_ui::{
    browser::{
        self,
        sound::{self, Sound},
    },
    text,
    widgets::aria,
};
use web_sys::{KeyboardEvent, PointerEvent};

use crate::{ball::tint, draft::Draft};

/// A press that moves less than this is a tap.
const DRAG_FROM_PX: i32 = 8;

#[derive(Clone, Copy, PartialEq)]
struct Drag {
    cell: usize,
    start: (i32, i32),
    /// How far it has gone, once it counts as a drag.
    moved: Option<(i32, i32)>,
}

/// Nine cells that swap by dragging, by tapping two, or by the keyboard.
#[component]
pub(crate) fn Arranger(draft: Draft) -> impl IntoView {
    let (balls, notices) = (draft.balls, draft.table.notices);
    let (held, drag) = (RwSignal::new(None::<usize>), RwSignal::new(None::<Drag>));
    let swap = move |from: usize, to: usize| {
        draft.edit(|balls| balls.swap(from, to));
        let balls = balls.read_untracked();
        notices.announce(text!("bingo.placing.swapped", first = balls[to], second = balls[from]));
        sound::play(Sound::Tap);
    };
    let tap = move |cell| match held.get_untracked() {
        None => held.set(Some(cell)),
        Some(from) => {
            held.set(None);
            if from != cell {
                swap(from, cell);
            }
        }
    };

    browser::listen("pointermove", move |event| {
        let (x, y) = position(event);
        let Some(started) = drag.get_untracked() else { return };
        let (dx, dy) = (x - started.start.0, y - started.start.1);
        if started.moved.is_some() || dx.abs().max(dy.abs()) > DRAG_FROM_PX {
            drag.set(Some(Drag { moved: Some((dx, dy)), ..started }));
        }
    });
    browser::listen("pointerup", move |event| {
        let (x, y) = position(event);
        let under = browser::attribute_at(x, y, "data-cell").and_then(|cell| cell.parse().ok());
        let dragged = drag.write().take().filter(|drag| drag.moved.is_some());
        if let Some((Drag { cell, .. }, to)) = dragged.zip(under)
            && to != cell
        {
            held.set(None);
            swap(cell, to);
        }
    });
    browser::listen("pointercancel", move |_| drag.set(None));

    let cell = move |cell: usize| {
        let ball = move || balls.read().get(cell).copied();
        let moved = move || drag.get().filter(|drag| drag.cell == cell)?.moved;
        let class = move || {
            let dragged = if moved().is_some() { "dragged" } else { "" };
            format!("cell tile {} {dragged}", ball().map(tint).unwrap_or_default())
        };
        let (row, column) = (cell / 3 + 1, cell % 3 + 1);
        let label =
            move |ball: Ball| text!("bingo.placing.cell", ball = ball, row = row, column = column);
        let press = move |event: PointerEvent| {
            let start = (event.client_x(), event.client_y());
            drag.set((event.button() == 0).then_some(Drag { cell, start, moved: None }));
        };
        view! {
            <button
                class=class
                style=move || moved().map(|(x, y)| format!("translate:{x}px {y}px"))
                data-cell=cell
                aria-label=move || ball().map(label)
                aria-pressed=move || aria(held.get() == Some(cell))
                on:pointerdown=press
                on:click=move |_| tap(cell)
                on:keydown=move |event| step_focus(&event, cell)
            >
                {move || ball().map(|ball| ball.to_string())}
            </button>
        }
    };
    view! {
        <div class="bingo-card" role="group" aria-label=text!("bingo.card.yours")>
            {(0..9).map(cell).collect_view()}
        </div>
        <p class="small soft centred">{text!("bingo.placing.hint")}</p>
    }
}

fn position(event: web_sys::Event) -> (i32, i32) {
    let event: PointerEvent = wasm_bindgen::JsCast::unchecked_into(event);
    (event.client_x(), event.client_y())
}

/// Moves the focus between a card's cells with the arrow keys, wrapping at the edges.
pub(crate) fn step_focus(event: &KeyboardEvent, cell: usize) {
    let (row, column) = match event.key().as_str() {
        "ArrowLeft" => (0, 2),
        "ArrowRight" => (0, 1),
        "ArrowUp" => (2, 0),
        "ArrowDown" => (1, 0),
        _ => return,
    };
    event.prevent_default();
    let next = (cell / 3 + row) % 3 * 3 + (cell + column) % 3;
    browser::focus(&format!("[data-cell='{next}']"));
}
