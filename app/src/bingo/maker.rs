//! Making a card: pick nine numbers, place them, lock them in.

use leptos::{prelude::*, task::spawn_local};
use parlour_rules::{
    Millis,
    bingo::{Ball, Command, Grid, Selection, Status},
    fair::{Dice, Seed},
};

use super::{
    arranger::Arranger,
    ball::{still_card, tint},
    pages::Table,
};
use crate::{
    browser::{
        self,
        sound::{self, Sound},
    },
    ui::{Icon, aria},
};

/// A card that is still being placed is handed in this long before the deadline.
const LAST_CALL_MS: Millis = 2_000;

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Picking,
    Placing,
    Locked,
}

#[derive(Clone, Copy)]
struct Draft {
    table: Table,
    step: RwSignal<Step>,
    /// In the order of the cells.
    balls: RwSignal<Vec<Ball>>,
}

impl Draft {
    fn grid(self) -> Option<Grid> {
        Selection::new(&self.balls.read()).ok().map(Grid::from)
    }

    fn go(self, step: Step) {
        self.step.set(step);
        // The button that was pressed is gone, and would take the keyboard's place with it.
        request_animation_frame(|| browser::focus(".maker h2"));
    }

    /// Sends the numbers along unless the hall is known to have them.
    fn hand_in(self) {
        let Table { room, notices, .. } = self.table;
        let Some(grid) = self.grid() else { return };
        let known = self.table.seat.read().as_ref().and_then(|seat| seat.numbers);
        let select = known.is_none_or(|numbers| grid.check_against(&numbers).is_err());
        let select = select.then(|| room.request(&Command::Select { numbers: grid.selection() }));
        let arrange = room.request(&Command::Arrange { grid, entropy: self.table.entropy() });
        self.go(Step::Locked);
        spawn_local(async move {
            if let Some(select) = select {
                _ = select.await;
            }
            if let Err(problem) = arrange.await {
                notices.toast(problem.message);
                self.step.try_set(Step::Placing);
            }
        });
    }
}

fn dice() -> Dice {
    Seed(browser::random_bytes()).dice("quick pick", &[])
}

#[component]
pub(super) fn CardMaker(table: Table) -> impl IntoView {
    let (step, balls) = match table.seat.get_untracked().map(|seat| (seat.grid, seat.numbers)) {
        Some((Some(grid), _)) => (Step::Locked, grid.cells().to_vec()),
        Some((None, Some(numbers))) => (Step::Placing, numbers.balls().to_vec()),
        _ => (Step::Picking, Vec::new()),
    };
    let draft = Draft { table, step: RwSignal::new(step), balls: RwSignal::new(balls) };
    let last_call = Memo::new(move |_| {
        let deadline_ms = table.view.read().deadline_ms;
        table.status.get() == Status::Arranging
            && deadline_ms.is_some_and(|at_ms| table.room.now_ms() + LAST_CALL_MS >= at_ms)
    });
    Effect::new(move || {
        if last_call.get() && draft.step.get_untracked() != Step::Locked {
            untrack(|| draft.hand_in());
        }
    });
    let step = move || {
        let step = draft.step.get();
        untrack(|| match step {
            Step::Picking => picking(draft),
            Step::Placing => placing(draft),
            Step::Locked => locked(draft),
        })
    };
    view! { <section class="panel maker">{step}</section> }
}

fn picking(draft: Draft) -> AnyView {
    let (balls, notices) = (draft.balls, draft.table.notices);
    let number = move |ball: Ball| {
        let picked = move || balls.read().contains(&ball);
        let toggle = move |_| {
            if picked() {
                balls.write().retain(|other| *other != ball);
            } else if balls.read().len() < Selection::SIZE {
                balls.write().push(ball);
                sound::play(Sound::Tap);
            } else {
                notices.toast("You have nine. Tap one of them to swap it out.");
            }
        };
        view! {
            <button class=tint(ball) aria-pressed=move || aria(picked()) on:click=toggle>
                {ball.to_string()}
            </button>
        }
    };
    // Fills the card up, keeping favourites; a full card is picked afresh.
    let quick_pick = move |_| {
        let mut picked = balls.write();
        if picked.len() == Selection::SIZE {
            picked.clear();
        }
        for ball in Selection::random(&mut dice()).balls() {
            if picked.len() < Selection::SIZE && !picked.contains(&ball) {
                picked.push(ball);
            }
        }
        sound::play(Sound::Pop);
    };
    let next = move |_| {
        if let Some(grid) = draft.grid() {
            draft.table.room.send(&Command::Select { numbers: grid.selection() });
            draft.go(Step::Placing);
        }
    };
    view! {
        <div class="row spread">
            <h2 tabindex="-1">"Pick nine numbers"</h2>
            <p class="pick-count" role="status">{move || format!("{} of 9", balls.read().len())}</p>
        </div>
        <div class="picker" role="group" aria-label="Numbers">
            {Ball::all().map(number).collect_view()}
        </div>
        <div class="row fill">
            <button class="button" on:click=quick_pick>{Icon::Shuffle.view()} "Quick pick"</button>
            <button class="button primary" disabled=move || draft.grid().is_none() on:click=next>
                "Place them"
            </button>
        </div>
        <p class="small soft">"Run out of time and you get a random card."</p>
    }
    .into_any()
}

fn placing(draft: Draft) -> AnyView {
    let shuffle = move |_| dice().shuffle(&mut draft.balls.write());
    view! {
        <div class="row spread">
            <h2 tabindex="-1">"Place them"</h2>
            <button class="link-button" on:click=move |_| draft.go(Step::Picking)>
                "Change numbers"
            </button>
        </div>
        <Arranger balls=draft.balls />
        <div class="row fill">
            <button class="button" on:click=shuffle>{Icon::Shuffle.view()} "Shuffle"</button>
            <button class="button primary" on:click=move |_| draft.hand_in()>"Lock in card"</button>
        </div>
    }
    .into_any()
}

fn locked(draft: Draft) -> AnyView {
    view! {
        <div class="row spread">
            <h2 tabindex="-1">"Your card is in"</h2>
            <button class="link-button" on:click=move |_| draft.go(Step::Placing)>
                "Change it"
            </button>
        </div>
        {draft.grid().map(|grid| still_card(grid, &[], None))}
        <p class="callout">{Icon::Warning.view()} {draft.table.warning()}</p>
    }
    .into_any()
}
