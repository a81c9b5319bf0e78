//! Steps through a finished hand by running the rules in the browser.

use leptos::{prelude::*, task::spawn_local};
use parlour_rules::poker::{self, HandLog};
use parlour_ui::{request, room::Proof, text, widgets::Icon};

use crate::{fair, felt::Felt, words};

#[component]
pub(crate) fn Replayer(log: HandLog) -> impl IntoView {
    // The log deals to each player in a separate action, so start at the last of those.
    let (first, last) = (log.players.len().checked_sub(1)?, log.actions.len().checked_sub(1)?);
    let start = log.state(first).ok()?;
    let own_seat = log.reader().map(|position| log.players[position].seat);
    let (hand_id, number) = (log.hand_id, log.number());
    let route = move |name: &str| format!("/api/hands/{hand_id}/{name}");
    let (log, index) = (StoredValue::new(log), RwSignal::new(first));
    let state = move |_: Option<&_>| log.read_value().state(index.get()).unwrap_or(start.clone());
    let view: Signal<poker::View> = Memo::new_with_compare(state, |_, _| true).into();
    let caption = move || {
        let (log, view) = (log.read_value(), view.read());
        let action = &log.actions[index.get()];
        let actor = action.position().and_then(|position| view.player(&log.players[position].id));
        format!("{} {}", words::action(action, actor, &view), words::result(&view))
    };
    let go_to = move |wanted: usize| index.set(wanted.max(first).min(last));

    let download = move |file: &str, label: &'static str| {
        let ending = if file == "phh" { ".phh" } else { "-proof.json" };
        let name = format!("table-{:.8}-hand-{number}{ending}", hand_id.to_string());
        view! {
            <a class="button compact" href=route(file) download=name>{Icon::Download.view()} {label}</a>
        }
    };
    let proof = RwSignal::new(None);
    let path = route("proof");
    spawn_local(async move { _ = proof.try_set(Some(request::get::<poker::Proof>(&path).await)) });
    let verdict = move || {
        let check = match proof.get()? {
            Some(proof) if proof.log == *log.read_value() => fair::check(&proof),
            Some(_) => Err(text!("poker.flaw.other_hand").to_owned()),
            None => {
                let failed = text!("poker.replayer.proof_failed");
                return Some(view! { <p class="soft">{failed}</p> }.into_any());
            }
        };
        let link = move || download("proof", text!("poker.replayer.download_proof"));
        Some(view! { <Proof check=move |()| check.clone()>{link()}</Proof> }.into_any())
    };
    Some(view! {
        <div class="replayer stack">
            <Felt view own_seat live=false />
            <p class="poker-status" aria-live="polite">{caption}</p>
            <div class="replay-steps">
                <button class="button compact" on:click=move |_| go_to(index.get_untracked() - 1)>
                    {text!("poker.replayer.back")}
                </button>
                <input
                    type="range"
                    aria-label=text!("poker.replayer.slider")
                    min=first.to_string()
                    max=last.to_string()
                    prop:value=move || index.get().to_string()
                    on:input=move |event| go_to(event_target_value(&event).parse().unwrap_or(0))
                />
                <button
                    class="button compact gold"
                    on:click=move |_| go_to(index.get_untracked() + 1)
                >
                    {text!("poker.replayer.next")}
                </button>
            </div>
            {verdict}
            {download("phh", text!("poker.replayer.download_hand"))}
        </div>
    })
}
