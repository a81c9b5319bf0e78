//! How the room voted.

use leptos::prelude::*;
use parlour_rules::quiz::TypedVote;
use parlour_ui::plural;

use crate::round::Round;

/// An option's votes in words, and as a bar that is its share of `all`.
pub(crate) fn count(votes: u16, all: u16) -> AnyView {
    let percent = 100 * u32::from(votes) / u32::from(all.max(1));
    let shown = || {
        view! {
            <span class="tag">{plural!("quiz.round.votes", count = votes)}</span>
            <i class="quiz-votes" style=format!("--share:{percent}%")></i>
        }
    };
    (votes > 0).then(shown).into_any()
}

/// For those who do not play, the birds that were typed most.
pub(crate) fn typed(Round { quiz, reveal, .. }: Round) -> AnyView {
    let votes = Memo::new(move |_| quiz.extras.read().typed_votes.clone());
    let list = move || {
        let right = reveal.get().filter(|_| !quiz.is_playing())?.species.id;
        let all = votes.read().iter().map(|it| it.votes).sum();
        let row = |TypedVote { species, votes, .. }| {
            view! {
                <p class="quiz-option" data-state=if species.id == right { "right" } else { "other" }>
                    <span class="quiz-option-name">{species.name}</span>
                    {count(votes, all)}
                </p>
            }
        };
        Some(
            view! { <div class="quiz-options">{votes.get().into_iter().map(row).collect_view()}</div> },
        )
    };
    list.into_any()
}
