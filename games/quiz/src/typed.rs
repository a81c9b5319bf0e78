//! The intermediate level's answer: a combobox that completes a bird's name.

use leptos::prelude::*;
use parlour_rules::{
    quiz::{Given, Species, Spelling},
    sets::Item,
};
use parlour_ui::{text, widgets::aria};
use web_sys::{KeyboardEvent, MouseEvent, SubmitEvent};

use crate::{checklist::Suggestion, labels, round::Round};

const MAX_SUGGESTIONS: usize = 5;

pub(crate) fn field(round: Round) -> AnyView {
    let is_asked = Memo::new(move |_| {
        round.reveal.read().is_none() && round.given.read().is_none() && round.quiz.is_playing()
    });
    let note = move || {
        let words = match round.given.get() {
            Some(Given { name, .. }) if name.is_empty() => text!("quiz.typed.passed").to_owned(),
            Some(Given { name, .. }) => text!("quiz.typed.said", name = name),
            None => labels::question(&round.quiz.view.read_untracked().setup).to_owned(),
        };
        round.reveal.read().is_none().then(|| view! { <p class="quiz-said">{words}</p> })
    };
    // Kept outside the `Show`, so that the text is still there if sending the answer fails.
    let typed = RwSignal::new(String::new());
    view! { <Show when=move || is_asked.get() fallback=move || note>{combobox(round, typed)}</Show> }
        .into_any()
}

fn combobox(round: Round, typed: RwSignal<String>) -> AnyView {
    let checklist = round.quiz.checklist;
    let setup = round.quiz.view.read_untracked().setup.clone();
    let (label, max_chars) = match setup.set_title() {
        Some(_) => (text!("quiz.set.typed.label"), Item::MAX_ANSWER_CHARS),
        None => (text!("quiz.typed.label"), 100),
    };
    // Escape closes the list, and the answer is then the text as typed.
    let (active, closed) = (RwSignal::new(0), RwSignal::new(false));
    let suggestions = Memo::new(move |_| {
        let typed = typed.read();
        // The text is always empty on the server, so only a browser reaches the JavaScript below.
        if closed.get() || typed.is_empty() {
            return Vec::new();
        }
        let typed = String::from(js_sys::JsString::from(typed.as_str()).normalize("NFKC"));
        checklist.read().suggest(&Spelling::of(&typed), MAX_SUGGESTIONS)
    });
    // If the first two suggestions are equally likely, Enter asks the player to choose between them.
    let is_ambiguous = move || matches!(&suggestions.read()[..], [a, b, ..] if a.rank == b.rank);
    let is_choosing = RwSignal::new(false);
    let is_open = move || !suggestions.read().is_empty();
    let pick = move |Species { id, name, .. }| round.answer(Given { species_id: Some(id), name });
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let name = typed.get().trim().to_owned();
        match suggestions.get().into_iter().nth(active.get()) {
            Some(_) if is_ambiguous() && !is_choosing.get() => is_choosing.set(true),
            Some(Suggestion { species, .. }) => pick(species),
            None if name.is_empty() => {}
            None => round.answer(Given { species_id: None, name }),
        }
    };
    let on_key = move |event: KeyboardEvent| {
        let count = suggestions.read().len().max(1);
        match event.key().as_str() {
            "ArrowDown" | "ArrowUp" if closed.get() => closed.set(false),
            "ArrowDown" => active.update(|at| *at = (*at + 1) % count),
            "ArrowUp" => active.update(|at| *at = (*at + count - 1) % count),
            "Escape" => closed.set(true),
            _ => return,
        }
        is_choosing.set(true);
        event.prevent_default();
    };
    let suggestion = move |(place, Suggestion { species, english_name, .. }): (usize, _)| {
        let name = species.name.clone();
        let (language, other_name) = match english_name {
            Some(english) => ("en", english),
            None => ("la", species.scientific_name.clone()),
        };
        view! {
            <li
                id=format!("quiz-suggestion-{place}")
                role="option"
                aria-selected=move || aria(active.get() == place)
                on:click=move |_| pick(species.clone())
            >
                <b>{name}</b> " " <i lang=language>{other_name}</i>
            </li>
        }
    };
    let hint = move || {
        if is_choosing.get() && is_ambiguous() {
            return Some(text!("quiz.typed.ambiguous"));
        }
        let has_no_match = !is_open() && !closed.get() && !checklist.read().is_empty();
        (has_no_match && !typed.read().trim().is_empty()).then_some(text!("quiz.typed.no_match"))
    };
    // A tap must not take the focus: a phone's keyboard would close and move what was tapped.
    let keep_focus = |event: MouseEvent| event.prevent_default();
    let pass = move |_| round.answer(Given { species_id: None, name: String::new() });
    view! {
        <form class="quiz-typed" on:submit=submit>
            <div class="inline-form">
                <input
                    id="quiz-name"
                    class="input"
                    role="combobox"
                    aria-label=label
                    aria-autocomplete="list"
                    aria-controls="quiz-suggestions"
                    aria-expanded=move || aria(is_open())
                    aria-activedescendant=move || is_open().then(|| format!("quiz-suggestion-{}", active.get()))
                    placeholder=labels::question(&setup)
                    maxlength=max_chars
                    autocomplete="off"
                    autocapitalize="off"
                    spellcheck="false"
                    enterkeyhint="send"
                    prop:value=typed
                    on:keydown=on_key
                    on:input=move |event| {
                        typed.set(event_target_value(&event));
                        active.set(0);
                        closed.set(false);
                        is_choosing.set(false);
                    }
                />
                <button class="button primary" on:mousedown=keep_focus>{text!("quiz.typed.submit")}</button>
            </div>
            <ul
                id="quiz-suggestions"
                role="listbox"
                aria-label=text!("quiz.typed.suggestions")
                lang=setup.language.clone()
                hidden=move || !is_open()
                on:mousedown=keep_focus
            >
                {move || suggestions.get().into_iter().enumerate().map(suggestion).collect_view()}
            </ul>
            <div class="quiz-status">
                <p role="status">{hint}</p>
                <button type="button" class="link-button" on:mousedown=keep_focus on:click=pass>
                    {text!("quiz.typed.pass")}
                </button>
            </div>
        </form>
    }
    .into_any()
}
