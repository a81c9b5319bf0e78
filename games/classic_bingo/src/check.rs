//! Where the host types or scans a serial, and sees the card with its verdict.

use leptos::{prelude::*, task::spawn_local};
use leptos_router::hooks::use_query_map;
use parlour_rules::classic_bingo::{Command, Judge, Reply};
use parlour_ui::{browser, text};
use web_sys::SubmitEvent;

use crate::{card, night::Night, paper::SCAN_PATH, words};

pub(crate) fn panel(night: Night) -> AnyView {
    let scanned = use_query_map().read_untracked().get("card");
    if scanned.is_some() {
        Effect::new(|| browser::focus(".night-check button"));
    }
    let typed = RwSignal::new(scanned.unwrap_or_default());
    let answer = RwSignal::new(None::<Result<Reply, String>>);
    // A verdict is about the balls called so far, so it goes when they change.
    Effect::watch(move || night.calls.track(), move |_, _, _| answer.set(None), false);
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        // A scanner that acts as a keyboard types the QR code's whole address.
        let serial = typed.get().rsplit(SCAN_PATH).next().unwrap_or_default().to_owned();
        let request = night.room.try_play(&Command::Check { serial });
        typed.set(String::new());
        answer.set(None);
        spawn_local(async move {
            let reply = request.await.map(|reply| serde_json::from_str(&reply).unwrap_or_default());
            answer.try_set(Some(reply.map_err(|problem| text::problem(&problem))));
        });
    };
    let shown = move || match answer.get()? {
        Ok(reply) => verdict(night, &reply),
        Err(refusal) => Some(view! { <p class="callout refused">{refusal}</p> }.into_any()),
    };
    view! {
        <section class="panel night-check">
            <form class="inline-form" on:submit=submit>
                <label class="field">
                    {text!("classic_bingo.check.field")}
                    <input
                        autocomplete="off"
                        autocapitalize="characters"
                        spellcheck="false"
                        placeholder=text!("classic_bingo.check.example")
                        required
                        value=typed.get_untracked()
                        bind:value=typed
                    />
                </label>
                <button class="button mint">{text!("classic_bingo.check.button")}</button>
            </form>
            <div class="stack" role="status">{shown}</div>
        </section>
    }
    .into_any()
}

/// The hall's answer, beside this browser's own reading of the card.
fn verdict(night: Night, reply: &Reply) -> Option<AnyView> {
    let (Reply::Won { prize, calls, cards } | Reply::NotYet { prize, calls, cards }) = reply else {
        return None;
    };
    let card = cards.first()?;
    let (faces, mut called) = (night.faces.read_value(), night.called.get());
    called.extend(night.room.view.read().own.answer);
    called.truncate(*calls);
    let verdict = Judge::new(*prize, card.rows.balls(), &called).verdict(&card.rows);
    let (class, sentence) = if matches!(reply, Reply::Won { .. }) {
        ("callout won", text!("classic_bingo.check.won", prize = words::pattern(*prize)))
    } else if called.len() < *calls {
        // A host who plays does not know the latest call, so cannot be told what the card lacks.
        return Some(
            view! { <p class="callout">{text!("classic_bingo.hand.wait")}</p> }.into_any(),
        );
    } else {
        let squares = card.rows.squares().iter().enumerate();
        let missing =
            squares.filter(|(at, _)| verdict.missing.contains(*at)).flat_map(|(_, it)| it);
        let numbers = Vec::from_iter(missing.map(|number| faces.name(*number))).join(", ");
        ("callout", text!("classic_bingo.check.not_yet", numbers = numbers))
    };
    Some(
        view! { <p class=class>{sentence}</p> {card::judged(card, &faces, verdict, ())} }
            .into_any(),
    )
}
