//! Making a card: pick nine numbers, place them, lock them in.

use leptos::prelude::*;
use parlour_rules::bingo::{Ball, Selection};
use parlour_ui::{
    browser::sound::{self, Sound},
    text,
    widgets::{Icon, aria},
};

use crate::{
    arranger::Arranger,
    ball::{static_card, tint},
    draft::{Draft, Step, dice, fill_up},
    table::Table,
};

#[component]
pub(crate) fn CardMaker(table: Table) -> impl IntoView {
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
                notices.toast(text!("bingo.picking.full"));
            }
        };
        view! {
            <button class=tint(ball) aria-pressed=move || aria(picked()) on:click=toggle>
                {ball.to_string()}
            </button>
        }
    };
    // Quick pick keeps what has been picked, unless the card is already full.
    let quick_pick = move |_| {
        draft.edit(|picked| {
            if picked.len() == Selection::SIZE {
                picked.clear();
            }
            fill_up(picked);
        });
        sound::play(Sound::Pop);
    };
    let progress = move || text!("bingo.picking.progress", picked = balls.read().len());
    let next = move |_| draft.place();
    view! {
        <div class="row spread">
            <h2 tabindex="-1">{text!("bingo.picking.heading")}</h2>
            <p class="pick-count" role="status">{progress}</p>
        </div>
        <div class="picker" role="group" aria-label=text!("bingo.picking.numbers")>
            {Ball::all().map(number).collect_view()}
        </div>
        <div class="row fill">
            <button class="button" on:click=quick_pick>
                {Icon::Shuffle.view()}
                {text!("bingo.picking.quick_pick")}
            </button>
            <button class="button primary" disabled=move || draft.grid().is_none() on:click=next>
                {text!("bingo.picking.next")}
            </button>
        </div>
        <p class="small soft">{text!("bingo.picking.time_limit")}</p>
    }
    .into_any()
}

fn placing(draft: Draft) -> AnyView {
    let shuffle = move |_| draft.edit(|balls| dice().shuffle(balls));
    view! {
        <div class="row spread">
            <h2 tabindex="-1">{text!("bingo.placing.heading")}</h2>
            <button class="link-button" on:click=move |_| draft.go_to(Step::Picking)>
                {text!("bingo.placing.back")}
            </button>
        </div>
        <Arranger draft />
        <div class="row fill">
            <button class="button" on:click=shuffle>
                {Icon::Shuffle.view()}
                {text!("bingo.placing.shuffle")}
            </button>
            <button class="button primary" on:click=move |_| draft.submit()>
                {text!("bingo.placing.lock")}
            </button>
        </div>
    }
    .into_any()
}

fn locked(draft: Draft) -> AnyView {
    view! {
        <div class="row spread">
            <h2 tabindex="-1">{text!("bingo.placing.locked")}</h2>
            <button class="link-button" on:click=move |_| draft.place()>
                {text!("bingo.card.change")}
            </button>
        </div>
        {move || draft.grid().map(|grid| static_card(grid, &[], None))}
        <p class="callout">{Icon::Warning.view()} {draft.table.false_claim_warning()}</p>
    }
    .into_any()
}
