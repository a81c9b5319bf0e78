//! The pieces that the console's pages share.

use leptos::prelude::*;
use parlour_engine::Person;
use parlour_ui::text;

use super::Desk;
use crate::games;

/// A form that `forms.rs` sends. That file explains `ask`, `done` and `then`.
#[component]
pub(super) fn Action(
    #[prop(into)] to: String,
    label: &'static str,
    #[prop(default = "button compact")] button: &'static str,
    #[prop(default = "stack")] class: &'static str,
    /// The confirmation's title, and what going ahead costs.
    #[prop(optional)]
    ask: Option<(String, &'static str)>,
    #[prop(optional)] done: &'static str,
    #[prop(optional)] then: &'static str,
    /// What screen readers call the button, where a list has many of the same label.
    #[prop(optional)]
    name: Option<String>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let (ask, cost) = ask.unzip();
    // With the method `dialog`, a browser sends nothing by itself.
    view! {
        <form method="dialog" action=to class=class data-ask=ask data-cost=cost data-done=done data-then=then>
            {children.map(|children| children())}
            <button class=button aria-label=name>{label}</button>
        </form>
    }
}

/// Links to the first and the next page. `path` ends with `?` or `&`.
pub(super) fn pager(desk: &Desk, path: &str, next: Option<String>) -> Option<AnyView> {
    let link = |href: String, label| view! { <a class="button compact" href=href>{label}</a> };
    let first = path.trim_end_matches(['?', '&']);
    let first = desk.after.map(|_| link(first.to_owned(), text!("console.pager.first")));
    let next = next
        .map(|next| link(format!("{path}after={}", encode(&next)), text!("console.pager.next")));
    (first.is_some() || next.is_some()).then(|| {
        view! { <nav class="row fill" aria-label=text!("account.pager.label")>{first} {next}</nav> }.into_any()
    })
}

/// An outside issuer's player ids may hold `/`, `?` and `#`.
pub(super) fn encode(text: &str) -> String {
    String::from_iter(form_urlencoded::byte_serialize(text.as_bytes())).replace('+', "%20")
}

pub(super) fn person_path(person: &Person) -> String {
    format!("/admin/person?id={}", encode(person.player_id.as_str()))
}

pub(super) fn person_link(person: &Person) -> AnyView {
    view! { <a href=person_path(person)><bdi>{person.name.to_string()}</bdi></a> }.into_any()
}

pub(super) fn game_title(kind: &str) -> &'static str {
    games::by_kind(kind).map_or(text!("account.history.unknown_game"), |game| (game.title)())
}

pub(super) fn panel(heading: impl IntoView + 'static, body: impl IntoView + 'static) -> AnyView {
    view! { <section class="panel"><h2>{heading}</h2> {body}</section> }.into_any()
}

/// A panel for each card, or one that says that there are none.
pub(super) fn cards(
    heading: &'static str,
    cards: Vec<AnyView>,
    otherwise: &'static str,
) -> AnyView {
    match cards.is_empty() {
        true => panel(heading, view! { <p class="empty">{otherwise}</p> }),
        false => view! { <h2>{heading}</h2> {cards} }.into_any(),
    }
}
