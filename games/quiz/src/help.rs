//! How to play.

use leptos::prelude::*;
use parlour_rules::quiz::RANKED_BIRDS;
use parlour_ui::text;

pub(crate) fn rules() -> AnyView {
    let rule = |lead: &'static str, body: &'static str| view! { <li><b>{lead}</b> " " {body}</li> };
    view! {
        <ol>
            {rule(text!("quiz.help.question.lead"), text!("quiz.help.question.body"))}
            {rule(text!("quiz.help.answer.lead"), text!("quiz.help.answer.body"))}
            {rule(text!("quiz.help.reveal.lead"), text!("quiz.help.reveal.body"))}
            {rule(text!("quiz.help.winner.lead"), text!("quiz.help.winner.body"))}
        </ol>
        <p class="small soft">{text!("quiz.help.cost_and_keys")}</p>
        <p class="small soft">{text!("quiz.help.leaderboard", minimum = RANKED_BIRDS)}</p>
    }
    .into_any()
}
