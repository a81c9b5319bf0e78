//! How to play, for the front page and a room's help.

use leptos::prelude::*;
use parlour_ui::{rich, text};

pub(crate) fn rules() -> AnyView {
    let bold = |lead: &'static str| view! { <b>{lead}</b> };
    view! {
        <ol>
            <li>{rich!("bingo.help.make", lead = bold(text!("bingo.help.make_lead")))}</li>
            <li>{rich!("bingo.help.watch", lead = bold(text!("bingo.help.watch_lead")))}</li>
            <li>{rich!("bingo.help.claim", lead = bold(text!("bingo.help.claim_lead")))}</li>
            <li>{rich!("bingo.help.be_sure", lead = bold(text!("bingo.help.be_sure_lead")))}</li>
        </ol>
        <p class="small soft">{text!("bingo.help.keyboard")}</p>
    }
    .into_any()
}
