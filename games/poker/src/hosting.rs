//! What the host of a cash table can do: deal the first hand, change the terms and end the night.

use leptos::{prelude::*, task::spawn_local};
use parlour_rules::{
    poker::{ExtraCommand, NightChange},
    room::RoomCommand,
};
use parlour_ui::{
    text,
    widgets::{Confirm, aria, use_notices},
};

use crate::{fields::NumberField, table::Table};

/// The host's button for a first deal that is being held.
pub(crate) fn first_deal(table: Table) -> AnyView {
    let Table { room, view, extras, .. } = table;
    let is_alone = move || view.read().players.len() < 2;
    view! {
        <Show when=move || room.is_host() && extras.read().night.held>
            <button class="button gold" disabled=is_alone on:click=move |_| room.send(&RoomCommand::Start)>
                {text!("poker.night.deal")}
            </button>
        </Show>
    }
    .into_any()
}

pub(crate) fn controls(table: Table) -> AnyView {
    let Table { room, extras, .. } = table;
    let is_easy = move || extras.read().night.easy_bots;
    let flip_bots = move |_| {
        let mut change = NightChange::default();
        change.easy_bots = Some(!is_easy());
        room.play_extra(&ExtraCommand::Configure(change));
    };
    view! {
        <Show when=move || room.is_host()>
            <details class="poker-details">
                <summary>{text!("poker.night.heading")}</summary>
                <div class="stack">
                    {terms_form(table)}
                    <button class="toggle tick" aria-pressed=move || aria(is_easy()) on:click=flip_bots>
                        {text!("poker.night.easy_bots")}
                    </button>
                    {end_night(table)}
                </div>
            </details>
        </Show>
    }
    .into_any()
}

fn terms_form(table: Table) -> AnyView {
    let terms = Memo::new(move |_| {
        let night = table.extras.read().night;
        (table.view.read().stakes, night.buy_in, night.action_ms)
    });
    let notices = use_notices();
    let form = move || {
        let (stakes, _, action_ms) = terms.get();
        let (least, most) = untrack(|| table.buy_in_range()).into_inner();
        let fields = [
            NumberField::new(text!("poker.night.small_blind"), Some(stakes.small_blind())),
            NumberField::new(text!("poker.night.big_blind"), Some(stakes.big_blind())),
            NumberField::new(text!("poker.night.ante"), Some(stakes.ante())),
            NumberField::new(text!("poker.night.seconds"), action_ms.map(|ms| ms / 1000)),
            NumberField::new(text!("poker.night.least"), Some(least)),
            NumberField::new(text!("poker.night.most"), Some(most)),
        ];
        let save = move |event: web_sys::SubmitEvent| {
            event.prevent_default();
            let change = match read_terms(fields) {
                Ok(change) => change,
                Err(problem) => return notices.toast(problem),
            };
            let request = table.room.try_play_extra(&ExtraCommand::Configure(change));
            spawn_local(async move {
                notices.toast(match request.await {
                    Ok(_) => text!("poker.night.saved").to_owned(),
                    Err(problem) => text::problem(&problem),
                });
            });
        };
        view! {
            <form class="stack" on:submit=save>
                <div class="field-pairs">{Vec::from(fields.map(NumberField::view))}</div>
                <button class="button">{text!("poker.night.save")}</button>
            </form>
        }
    };
    form.into_any()
}

fn read_terms(
    [small, big, ante, seconds, least, most]: [NumberField; 6],
) -> Result<NightChange, String> {
    let mut change = NightChange::default();
    (change.small_blind, change.big_blind, change.ante) =
        (small.read()?, big.read()?, ante.read()?);
    change.action_ms = seconds.read_change()?.map(|seconds| seconds.saturating_mul(1000));
    // A range that the host has not touched goes on following the big blind.
    if least.read_change()?.or(most.read_change()?).is_some() {
        (change.min_buy_in, change.max_buy_in) = (least.read()?, most.read()?);
    }
    Ok(change)
}

fn end_night(Table { room, extras, .. }: Table) -> AnyView {
    let asked = RwSignal::new(false);
    let on_confirm = move |()| room.play_extra(&ExtraCommand::EndNight);
    view! {
        <button class="button" disabled=move || extras.read().night.ending on:click=move |_| asked.set(true)>
            {text!("poker.night.end")}
        </button>
        <Confirm open=asked title=text!("poker.night.end_question") action=text!("poker.night.end_confirm") on_confirm>
            <p>{text!("poker.night.end_warning")}</p>
        </Confirm>
    }
    .into_any()
}
