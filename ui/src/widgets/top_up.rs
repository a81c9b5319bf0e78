use leptos::{prelude::*, server_fn::ServerFn};
use leptos_router::hooks::use_location;
use parlour_service::Problem;

use super::Form;
use crate::{plural, session::use_session, text};

/// Offers the daily top-up to a player who is nearly out of coins, or says when the next one is.
#[component]
pub fn TopUpOffer() -> impl IntoView {
    let here = use_location().pathname;
    use_session().show(move |visitor| match visitor.player.and_then(|it| it.top_up_in_h) {
        None => ().into_any(),
        Some(0) => view! {
            <Form action=TopUp::PATH class="callout top-up">
                <input type="hidden" name="back" value=here.get_untracked() />
                <span>{text!("widgets.top_up.offer")}</span>
                <button class="button compact">{text!("widgets.top_up.claim")}</button>
            </Form>
        }
        .into_any(),
        Some(hours) => {
            let text = plural!("widgets.top_up.next_in_hours", count = hours);
            view! { <p class="top-up small soft centred">{text}</p> }.into_any()
        }
    })
}

#[server(endpoint = "page/hall/top_up")]
async fn top_up(back: Option<String>, key: Option<String>) -> Result<String, Problem> {
    use crate::server::{backend, form, session};

    backend().hall.accounts().top_up(&session::player().await?, &form::key(key)?).await?;
    form::go_back(back)
}
