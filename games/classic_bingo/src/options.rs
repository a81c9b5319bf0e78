//! The switches: the host's for the whole room, and each device's own.

use leptos::prelude::*;
use parlour_rules::classic_bingo::Calling;
use parlour_ui::{plural, text};

use crate::night::Night;

const INTERVALS_S: [u64; 11] = [3, 4, 5, 6, 8, 10, 12, 15, 20, 30, 60];

fn switch(label: &'static str, on: Signal<bool>, turn: impl Fn(bool) + 'static) -> AnyView {
    view! {
        <label class="night-switch">
            <input type="checkbox" checked=on prop:checked=on on:change=move |event| turn(event_target_checked(&event)) />
            {label}
        </label>
    }
    .into_any()
}

/// A choice that only this browser keeps.
pub(crate) fn own_switch(label: &'static str, on: RwSignal<bool>) -> AnyView {
    switch(label, on.into(), move |turned| on.set(turned))
}

pub(crate) fn for_room(night: Night) -> AnyView {
    let auto_mark = night.part(|view| view.public.settings.auto_mark).into();
    let traditional = night.part(|view| view.public.settings.traditional_calls).into();
    let has_cage = night.settings.read_untracked().calling == Calling::Cage;
    let has_numbers = night.settings.read_untracked().items.is_none();
    view! {
        {(!has_cage).then(|| pace(night))}
        {switch(text!("classic_bingo.options.allow_auto_mark"), auto_mark, move |on| night.adjust(|it| it.auto_mark = Some(on)))}
        {has_numbers.then(|| switch(text!("classic_bingo.options.traditional"), traditional, move |on| night.adjust(|it| it.traditional_calls = Some(on))))}
    }
    .into_any()
}

/// The seconds between calls, where 0 stands for calling by hand.
fn pace(night: Night) -> AnyView {
    let chosen_s = night.part(|view| match view.public.settings.calling {
        Calling::Timed => view.public.settings.call_interval_ms.div_ceil(1_000),
        _ => 0,
    });
    let options = move || {
        let offered = |s: &u64| *s == 0 || *s == chosen_s.get() || INTERVALS_S.contains(s);
        let option = |seconds: u64| {
            let label = match seconds {
                0 => text!("classic_bingo.options.by_hand").to_owned(),
                _ => plural!("classic_bingo.options.every", count = seconds),
            };
            let is_chosen = seconds == chosen_s.get();
            view! { <option value=seconds selected=is_chosen prop:selected=is_chosen>{label}</option> }
        };
        (0..=60).filter(offered).map(option).collect_view()
    };
    let choose = move |event| {
        let seconds: u64 = event_target_value(&event).parse().unwrap_or(0);
        night.adjust(|it| {
            it.calling = Some(if seconds == 0 { Calling::Manual } else { Calling::Timed });
            it.call_interval_ms = (seconds > 0).then_some(seconds * 1_000);
        });
    };
    view! {
        <label class="field">
            {text!("classic_bingo.options.pace")}
            <select on:change=choose>{options}</select>
        </label>
    }
    .into_any()
}
