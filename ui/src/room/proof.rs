use leptos::prelude::*;

use crate::{text, widgets::Icon};

/// The outcome of checking a draw. `check` runs only in the browser, because its purpose is to
/// verify the server.
#[component]
pub fn Proof(
    /// Returns a sentence for each thing it proved, or for the one that failed.
    #[prop(into)]
    check: Callback<(), Result<Vec<String>, String>>,
    children: Children,
) -> impl IntoView {
    let outcome = RwSignal::new(None);
    Effect::new(move || outcome.set(Some(check.run(()))));
    let verdict = move || {
        let (class, icon, heading, lines) = match outcome.get() {
            None => ("verdict", Icon::Help, text!("room.proof.checking"), Vec::new()),
            Some(Ok(lines)) => ("verdict sound", Icon::Check, text!("room.proof.passed"), lines),
            Some(Err(fault)) => {
                ("verdict unsound", Icon::Warning, text!("room.proof.failed"), vec![fault])
            }
        };
        view! {
            <h2 class=class>{icon.view()} {heading}</h2>
            <ul class="findings small">
                {lines.into_iter().map(|line| view! { <li>{line}</li> }).collect_view()}
            </ul>
        }
    };
    view! { <section class="panel">{verdict} {children()}</section> }
}
