use leptos::{prelude::*, server_fn::ServerFn};
use leptos_router::hooks::use_location;
use parlour_service::Problem;

use super::Form;
use crate::session::use_session;

/// Offers the daily top-up to a player who is nearly out of coins, or says when the next one is.
#[component]
pub fn TopUpOffer() -> impl IntoView {
    let here = use_location().pathname;
    use_session().show(move |visitor| match visitor.player.and_then(|it| it.top_up_in_h) {
        None => ().into_any(),
        Some(0) => view! {
            <Form action=TopUp::PATH class="callout top-up">
                <input type="hidden" name="back" value=here.get_untracked() />
                <span>"Running low? The house helps out once a day."</span>
                <button class="button compact">"Claim your top-up"</button>
            </Form>
        }
        .into_any(),
        Some(hours) => {
            let text = format!("You have had today’s top-up. The next is in {hours} h.");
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
