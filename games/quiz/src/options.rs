//! The answer buttons of the beginner and advanced levels.

use leptos::prelude::*;
use parlour_rules::quiz::{Given, Setup, Species};
use parlour_ui::{
    browser,
    widgets::{Icon, aria},
};
use wasm_bindgen::JsCast;
use web_sys::KeyboardEvent;

use crate::{labels, prompt, round::Round, votes};

/// The birds to pick from. The reveal marks them right or wrong.
pub(crate) fn list(round: Round, options: Vec<Species>, setup: &Setup) -> AnyView {
    // Like the reveal, this must outlast the view's move to the next question.
    let also_right = Memo::new(move |last: Option<&Vec<_>>| {
        let prompt = prompt::of(&round.quiz.extras.read(), round.sequence);
        prompt.map(|prompt| prompt.also_right).or(last.cloned()).unwrap_or_default()
    });
    let pick = move |Species { id, name, .. }: &Species| {
        round.answer(Given { species_id: Some(*id), name: name.clone() });
    };
    let keyed = options.clone();
    let letters: usize = options.iter().map(|option| option.name.chars().count()).sum();
    browser::listen("keydown", move |event| {
        let Some(key) = event.dyn_ref::<KeyboardEvent>() else { return };
        let place = key.key().parse::<usize>().ok().and_then(|digit| digit.checked_sub(1));
        if browser::is_shortcut(key) {
            place.and_then(|place| keyed.get(place)).map(pick);
        }
    });
    let option = |(place, species): (usize, Species)| {
        let (id, name) = (species.id, species.name.clone());
        let is_picked =
            move || round.given.read().as_ref().is_some_and(|it| it.species_id == Some(id));
        let state = Memo::new(move |_| match (&*round.reveal.read(), is_picked()) {
            (Some(reveal), _) if reveal.species.id == id || also_right.read().contains(&id) => {
                "right"
            }
            (Some(_), true) => "wrong",
            (Some(_), false) => "other",
            (None, true) => "picked",
            (None, false) => "open",
        });
        let badge = move || match state.get() {
            "right" => Icon::Check.view(),
            "wrong" => Icon::Close.view(),
            _ => (place + 1).into_any(),
        };
        let votes = move || {
            let reveal = round.reveal.get().filter(|_| round.quiz.multiplayer)?;
            Some(votes::count(*reveal.votes.get(place)?, reveal.votes.iter().sum()))
        };
        // `aria-disabled` is used because a `disabled` button would lose the keyboard's focus.
        view! {
            <button
                class="quiz-option"
                data-state=state
                aria-pressed=move || aria(is_picked())
                aria-disabled=move || aria(!round.may_answer.get())
                on:click=move |_| pick(&species)
            >
                <span class="quiz-key" aria-hidden="true">{badge}</span>
                <span class="quiz-option-name" lang=setup.language.clone()>{name}</span>
                {votes}
            </button>
        }
    };
    view! {
        <div class="quiz-options" style=format!("--letters:{}", letters.max(1)) role="group" aria-label=labels::question(setup)>
            {options.into_iter().enumerate().map(option).collect_view()}
        </div>
    }
    .into_any()
}
