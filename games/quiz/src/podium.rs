//! The first three players, or teams, on the TV.

use leptos::prelude::*;
use parlour_ui::{text, widgets::Avatar};

use crate::{ranking::Ranking, scores, teams};

/// Only those who scored stand on it. Screen readers skip it, because the ranking says the same.
pub(crate) fn of(ranking: &Ranking) -> AnyView {
    let step = |place: usize, who: AnyView, name: String, score: u32| {
        (score > 0).then(|| {
            view! {
                <div data-place=place>
                    {who}
                    <b>{name}</b>
                    <p><span>{place}</span> {scores::points(score)}</p>
                </div>
            }
        })
    };
    let steps: Vec<_> = match ranking.teams() {
        [] if ranking.players < 2 => Vec::new(),
        [] => (ranking.rows(3).into_iter())
            .filter_map(|(place, it)| {
                let avatar = view! { <Avatar name=it.name.clone() /> }.into_any();
                step(place, avatar, it.name.to_string(), ranking.score(place, it))
            })
            .collect(),
        all => (all.iter().take(3))
            .filter_map(|it| {
                let colour = view! { <i class="avatar" data-team=it.team></i> }.into_any();
                let name = text!("quiz.teams.name", team = teams::name(it.team));
                step(teams::place(all, it), colour, name, it.points)
            })
            .collect(),
    };
    let podium = |steps| view! { <div class="quiz-podium" aria-hidden="true">{steps}</div> };
    (!steps.is_empty()).then(|| podium(steps)).into_any()
}
