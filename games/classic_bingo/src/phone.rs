//! The calls, as a player or a spectator sees them.

use leptos::prelude::*;
use parlour_ui::{text, widgets::Sheet};

use crate::{board, hand::Hand, lobby, night::Night, options::own_switch, prizes, stage::stage};

/// The ball stays above the cards and the claim below them, however many cards there are.
pub(crate) fn screen(night: Night, speaks: RwSignal<bool>) -> AnyView {
    let (hand, numbers, options) = (Hand::new(night), RwSignal::new(false), RwSignal::new(false));
    view! {
        <div class="night-phone">
            {stage(night, speaks.into())}
            {hand.cards()}
            <div class="night-tools">
                <button class="button compact" on:click=move |_| numbers.set(true)>
                    {text!("classic_bingo.board.open")}
                </button>
                {hand.claim_button()}
                <button class="button compact" on:click=move |_| options.set(true)>
                    {text!("classic_bingo.options.open")}
                </button>
            </div>
        </div>
        <Sheet open=numbers title=board::title(night)>
            {board::board(night)}
            {prizes::list(night)}
            {board::credits(night)}
        </Sheet>
        <Sheet open=options title=text!("classic_bingo.options.open")>
            {hand.switches()}
            {own_switch(text!("classic_bingo.options.speak"), speaks)}
        </Sheet>
    }
    .into_any()
}

pub(crate) fn for_spectator(night: Night) -> AnyView {
    view! { <div class="page narrow">{lobby::join_prompt(night)} {stage(night, false.into())} {board::panel(night)}</div> }
        .into_any()
}
