//! The game itself: the balls, the card to mark, and the button to claim.

use leptos::{prelude::*, task::spawn_local};
use parlour_rules::bingo::{Ball, Command, Grid, Pattern};
use wasm_bindgen::JsCast;
use web_sys::KeyboardEvent;

use super::{
    arranger::step_focus,
    ball::{list, still_card},
    caller::{Caller, Rivals},
    pages::Table,
};
use crate::{
    browser::{
        self,
        sound::{self, Sound},
    },
    ui::aria,
};

/// How long a claim without a marked line waits for its second tap.
const DOUBT_MS: u32 = 4_000;
const DOUBT: &str = "You have not marked a line. Press again if you are sure.";

/// The cells that the player has marked, one bit each. Only this browser knows them.
#[derive(Clone, Copy, Default, PartialEq)]
struct Marks(u16);

impl Marks {
    fn has(self, cell: usize) -> bool {
        self.0 >> cell & 1 == 1
    }

    fn line(self) -> Option<Pattern> {
        Pattern::ALL.into_iter().find(|line| line.cells().into_iter().all(|cell| self.has(cell)))
    }
}

#[component]
pub(super) fn Calling(table: Table) -> impl IntoView {
    let grid = Memo::new(move |_| table.seat.read().as_ref()?.grid);
    let missing = table.part(|view| view.missing_numbers.clone());
    let hand = move || match (grid.get(), missing.get()) {
        (Some(grid), None) => view! { <Card table grid /> }.into_any(),
        (Some(grid), Some(missing)) => view! { <Kicked table grid missing /> }.into_any(),
        (None, _) => view! {
            <p class="panel centred">"You are watching. Cards are shown at the finish."</p>
        }
        .into_any(),
    };
    // A long set-up page may have been scrolled, and the first ball must not be missed.
    Effect::new(browser::scroll_to_top);
    view! {
        <div class="page bingo-calling">
            <Caller table />
            <div class="hand">{hand}</div>
            <Rivals table />
        </div>
    }
}

#[component]
fn Card(table: Table, grid: Grid) -> impl IntoView {
    let Table { room, notices, .. } = table;
    let marks = RwSignal::new(Marks::default());
    Effect::new(move || {
        marks.set(Marks(room.note("marks").and_then(|it| it.parse().ok()).unwrap_or(0)))
    });
    let toggle = move |cell: usize| {
        marks.update(|marks| marks.0 ^= 1 << cell);
        room.set_note("marks", &marks.get_untracked().0.to_string());
        sound::play(Sound::Tap);
    };

    let (doubting, claiming) = (RwSignal::new(false), RwSignal::new(false));
    let blocked =
        move || claiming.get() || table.view.read().calls == 0 || room.lobby.read().paused;
    let claim = move || {
        if untrack(blocked) {
            return;
        }
        // Marks are only an aid, so one may claim without them, but not by a slip of the thumb.
        let sure = marks.get_untracked().line().is_some() || doubting.get_untracked();
        let request = sure.then(|| room.request(&Command::Claim));
        (if sure { claiming } else { doubting }).set(true);
        spawn_local(async move {
            match request {
                None => browser::sleep(DOUBT_MS).await,
                Some(request) => {
                    if let Err(problem) = request.await {
                        notices.toast(problem.message);
                        claiming.try_set(false);
                    }
                }
            }
            doubting.try_set(false);
        });
    };

    browser::listen("keydown", move |event| {
        let event: KeyboardEvent = event.unchecked_into();
        if browser::is_shortcut(&event) {
            match event.key().as_bytes() {
                [digit @ b'1'..=b'9'] => toggle(usize::from(digit - b'1')),
                [b'b' | b'B'] => claim(),
                _ => {}
            }
        }
    });

    let cell = move |(cell, ball): (usize, Ball)| {
        let lined = move || marks.get().line().is_some_and(|line| line.cells().contains(&cell));
        view! {
            <button
                class="cell"
                class:marked=move || marks.get().has(cell)
                class:lined=lined
                data-cell=cell
                aria-pressed=move || aria(marks.get().has(cell))
                on:click=move |_| toggle(cell)
                on:keydown=move |event| step_focus(&event, cell)
            >
                {ball.to_string()}
            </button>
        }
    };
    view! {
        <div class="bingo-card" role="group" aria-label="Your card">
            {grid.cells().into_iter().enumerate().map(cell).collect_view()}
        </div>
        <button
            class="button primary big claim"
            class:eager=move || marks.get().line().is_some()
            disabled=blocked
            on:click=move |_| claim()
        >
            {move || if doubting.get() { "Claim anyway?" } else { "Bingo!" }}
        </button>
        <p class="small soft centred" role="status">
            {move || if doubting.get() { DOUBT } else { table.warning() }}
        </p>
    }
}

#[component]
fn Kicked(table: Table, grid: Grid, missing: Vec<Ball>) -> impl IntoView {
    let lacked = format!("Your closest line still needed {}.", list(&missing));
    let spoken = format!("False claim. You are out. {lacked}");
    Effect::new(move || {
        sound::play(Sound::Wrong);
        table.notices.announce(spoken.clone());
    });
    view! {
        <section class="panel kicked">
            <h2>"False claim. You’re out!"</h2>
            <p>{lacked} " Stay and see who wins, or find another game."</p>
            {still_card(grid, &[], None)}
            <a class="button" href="/">"Back to the hall"</a>
        </section>
    }
}
