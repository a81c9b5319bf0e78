//! A day's result to send to friends. It names no bird and no room.

use leptos::{html::Input, prelude::*};
use parlour_rules::{DAY_MS, Millis, quiz::Standing};
use parlour_ui::{
    locale, text,
    widgets::{Icon, use_notices},
};

use super::LENGTH;

fn words(day: u32, marks: &str, origin: &str) -> String {
    let square = |mark| if mark == Standing::RIGHT { '🟩' } else { '⬜' };
    let marks = marks.chars().chain(std::iter::repeat(Standing::MISSED)).take(LENGTH.into());
    text!(
        "quiz.daily.shared",
        date = locale::date(Millis::from(day) * DAY_MS),
        right = marks.clone().filter(|mark| *mark == Standing::RIGHT).count(),
        asked = LENGTH,
        squares = marks.map(square).collect::<String>(),
        link = format!("{origin}/quiz/daily")
    )
}

pub(crate) fn button(day: u32, marks: String) -> AnyView {
    let (field, notices, shared) =
        (NodeRef::<Input>::new(), use_notices(), RwSignal::new(String::new()));
    Effect::new(move || shared.set(words(day, &marks, &location().origin().unwrap_or_default())));
    let share = move |_| {
        if let Some(field) = field.get_untracked() {
            notices.share_words(&field);
        }
    };
    view! {
        <div class="stack quiz-share">
            <button class="button gold big" on:click=share>
                {Icon::Share.view()}
                {text!("quiz.daily.share")}
            </button>
            <input class="input" aria-label=text!("quiz.daily.shared_label") readonly prop:value=shared node_ref=field />
        </div>
    }
    .into_any()
}
