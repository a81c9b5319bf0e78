//! The form's controls. Each is named after the field of [`Setup`] that it shows and changes.

use leptos::prelude::*;
use parlour_rules::quiz::{Level, Media, Setup};
use parlour_ui::text;

use crate::menu::Choice;

fn read(setup: &Setup, field: &str) -> String {
    match field {
        "multiplayer" => setup.multiplayer.to_string(),
        "level" => setup.level.as_str().into(),
        "media" => setup.media.as_str().into(),
        "country" => setup.country.clone(),
        "language" => setup.language.clone(),
        "tax_order" => setup.tax_order.clone().unwrap_or_default(),
        _ => setup.tax_family.clone().unwrap_or_default(),
    }
}

fn write(setup: &mut Setup, field: &str, value: String) {
    let taxon = Some(value.clone()).filter(|name| !name.is_empty());
    match field {
        "multiplayer" => setup.multiplayer = value == "true",
        "level" => {
            setup.level = Level::ALL.into_iter().find(|it| it.as_str() == value).unwrap_or_default()
        }
        "media" => {
            setup.media = Media::ALL.into_iter().find(|it| it.as_str() == value).unwrap_or_default()
        }
        "country" => setup.country = value,
        "language" => setup.language = value,
        // A family belongs to one order, so choosing another order clears it.
        "tax_order" => (setup.tax_order, setup.tax_family) = (taxon, None),
        _ => setup.tax_family = taxon,
    }
}

/// Radio buttons, each given as its value, its label and whether it can be chosen.
pub(crate) fn choices(
    setup: RwSignal<Setup>,
    legend: &'static str,
    field: &'static str,
    options: &[(&'static str, &'static str, bool)],
) -> AnyView {
    let choice = |&(value, label, enabled): &(&'static str, &'static str, bool)| {
        let is_chosen = move || read(&setup.read(), field) == value;
        view! {
            <label>
                <input
                    type="radio"
                    name=format!("setup[{field}]")
                    value=value
                    disabled=!enabled
                    checked=untrack(is_chosen)
                    prop:checked=is_chosen
                    on:change=move |_| write(&mut setup.write(), field, value.into())
                />
                {label}
            </label>
        }
    };
    view! { <fieldset class="choices"><legend>{legend}</legend> {options.iter().map(choice).collect_view()}</fieldset> }
        .into_any()
}

pub(crate) fn select(
    setup: RwSignal<Setup>,
    label: &'static str,
    field: &'static str,
    options: Signal<Vec<Choice>>,
) -> AnyView {
    let option = move |Choice { value, label }| {
        let own = value.clone();
        let is_chosen = move || read(&setup.read(), field) == own;
        let at_first = untrack(&is_chosen);
        view! { <option value=value selected=at_first prop:selected=is_chosen>{label}</option> }
    };
    let any = field
        .starts_with("tax_")
        .then(|| option(Choice { value: String::new(), label: text!("quiz.form.any").into() }));
    view! {
        <label class="field">
            {label}
            <select
                name=format!("setup[{field}]")
                on:change=move |event| write(&mut setup.write(), field, event_target_value(&event))
            >
                {any}
                {move || options.get().into_iter().map(option).collect_view()}
            </select>
        </label>
    }
    .into_any()
}

/// Which one pack to play, if not all. A pack may lack the chosen country or family, so choosing one
/// clears those.
pub(crate) fn pack_select(
    setup: RwSignal<Setup>,
    pack: RwSignal<String>,
    packs: Vec<Choice>,
) -> AnyView {
    let choose = move |event| {
        pack.set(event_target_value(&event));
        let setup = &mut *setup.write();
        (setup.country, setup.tax_order, setup.tax_family) = (Setup::default().country, None, None);
    };
    let option = |Choice { value, label }| view! { <option value=value>{label}</option> };
    view! {
        <label class="field">
            {text!("quiz.form.pack")}
            <select name="pack" on:change=choose>
                <option value="">{text!("quiz.form.all_packs")}</option>
                {packs.into_iter().map(option).collect_view()}
            </select>
        </label>
    }
    .into_any()
}

pub(crate) fn switch(
    setup: RwSignal<Setup>,
    label: &'static str,
    name: &'static str,
    field: fn(&mut Setup) -> &mut bool,
) -> AnyView {
    let is_on = move || *field(&mut setup.get());
    view! {
        <label class="quiz-switch">
            <input
                type="checkbox"
                name=name
                value="true"
                checked=untrack(is_on)
                prop:checked=is_on
                on:change=move |event| *field(&mut setup.write()) = event_target_checked(&event)
            />
            {label}
        </label>
    }
    .into_any()
}

/// Alone or with others. A party has no such choice, and its form has the game's name there.
pub(crate) fn mode(setup: RwSignal<Setup>) -> AnyView {
    if parlour_ui::room::use_party().is_some() {
        return view! {
            <h2>{text!("quiz.title")}</h2>
            <input type="hidden" name="setup[multiplayer]" value="true" />
        }
        .into_any();
    }
    let modes =
        [("false", text!("quiz.form.solo"), true), ("true", text!("quiz.form.multiplayer"), true)];
    choices(setup, text!("quiz.form.mode"), "multiplayer", &modes).into_any()
}
