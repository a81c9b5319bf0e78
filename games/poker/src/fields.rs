//! Fields for whole numbers, in forms that are sent as a room's command.

use leptos::prelude::*;
use parlour_rules::parse_amount;
use parlour_ui::text;

#[derive(Clone, Copy)]
pub(crate) struct NumberField {
    label: &'static str,
    typed: RwSignal<String>,
    first: Option<u64>,
}

impl NumberField {
    pub(crate) fn new(label: &'static str, first: Option<u64>) -> Self {
        let typed = RwSignal::new(first.map(|number| number.to_string()).unwrap_or_default());
        Self { label, typed, first }
    }

    /// `None` if it is empty. The error is a sentence that names the field.
    pub(crate) fn read(self) -> Result<Option<u64>, String> {
        let typed = Some(self.typed.get_untracked()).filter(|typed| !typed.trim().is_empty());
        let invalid = || text!("widgets.form.not_a_number", field = self.label);
        typed.map(|typed| parse_amount(&typed).ok_or_else(invalid)).transpose()
    }

    /// Like [`Self::read`], but also `None` if the number is the one that the field began with.
    pub(crate) fn read_change(self) -> Result<Option<u64>, String> {
        Ok(self.read()?.filter(|number| Some(*number) != self.first))
    }

    /// Without a visible label, for a cell of a table.
    pub(crate) fn input(self, name: String) -> AnyView {
        view! {
            <input
                class="input"
                inputmode="numeric"
                autocomplete="off"
                aria-label=name
                prop:value=move || self.typed.get()
                on:input=move |event| self.typed.set(event_target_value(&event))
            />
        }
        .into_any()
    }

    pub(crate) fn view(self) -> AnyView {
        view! { <label class="field">{self.label} {self.input(self.label.to_owned())}</label> }
            .into_any()
    }
}
