//! Making a card: pick nine numbers, place them, lock them in.

use leptos::prelude::*;
use parlour_rules::bingo::{Ball, Selection};
use parlour_ui::{
    browser::sound::{self, Sound},
    widgets::{Icon, aria},
};

use super::{
    arranger::Arranger,
    ball::{still_card, tint},
    draft::{Draft, Step, dice, fill_up},
    pages::Table,
};

#[component]
pub(super) fn CardMaker(table: Table) -> impl IntoView {
    let draft = Draft::new(table);
    let step = Memo::new(move |_| draft.step.get());
    let screen = move || {
        let step = step.get();
        untrack(|| match step {
            Step::Picking => picking(draft),
            Step::Placing => placing(draft),
            Step::Locked => locked(draft),
        })
    };
    view! { <section class="panel maker">{screen}</section> }
}

fn picking(draft: Draft) -> AnyView {
    let (balls, notices) = (draft.balls, draft.table.notices);
    let number = move |ball: Ball| {
        let picked = move || balls.read().contains(&ball);
        let toggle = move |_| {
            if picked() {
                draft.edit(|balls| balls.retain(|other| *other != ball));
            } else if balls.read().len() < Selection::SIZE {
                draft.edit(|balls| balls.push(ball));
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
    // It keeps what has been picked, unless the card is already full.
    let quick_pick = move |_| {
        draft.edit(|picked| {
            if picked.len() == Selection::SIZE {
                picked.clear();
            }
            fill_up(picked);
        });
        sound::play(Sound::Pop);
    };
    let next = move |_| draft.place();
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
        <p class="small soft">"If time runs out, the rest are picked for you."</p>
    }
    .into_any()
}

fn placing(draft: Draft) -> AnyView {
    let shuffle = move |_| draft.edit(|balls| dice().shuffle(balls));
    view! {
        <div class="row spread">
            <h2 tabindex="-1">"Place them"</h2>
            <button class="link-button" on:click=move |_| draft.go(Step::Picking)>
                "Change numbers"
            </button>
        </div>
        <Arranger draft />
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
            <button class="link-button" on:click=move |_| draft.place()>
                "Change it"
            </button>
        </div>
        {move || draft.grid().map(|grid| still_card(grid, &[], None))}
        <p class="callout">{Icon::Warning.view()} {draft.table.warning()}</p>
    }
    .into_any()
}
