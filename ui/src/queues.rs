//! Who is waiting in the public queues, and what is live. The server draws the list, so that the
//! browser has only to ask for it again.

use leptos::{
    prelude::*,
    server_fn::{ServerFn, codec::Json},
    task::spawn_local,
};
use parlour_rules::RoomId;
use parlour_service::Problem;

use crate::{browser, widgets::Form};

const REFRESH_MS: u32 = 4_000;

/// With `waiting_in`, it lists only the other queues that have people, and joining one gives up the
/// seat in that room.
pub fn board(waiting_in: Option<RoomId>) -> AnyView {
    let drawn = Resource::new(|| (), move |()| draw(waiting_in));
    let is_shown = StoredValue::new(());
    Effect::new(move || {
        spawn_local(async move {
            loop {
                browser::sleep(REFRESH_MS).await;
                if is_shown.is_disposed() {
                    return;
                }
                if !browser::is_hidden() {
                    drawn.refetch();
                }
            }
        });
    });
    // The last list stays while the hall cannot be reached, so that the page does not jump.
    let last = StoredValue::new(String::new());
    let list = move || {
        if let Ok(html) = drawn.get()? {
            last.set_value(html);
        }
        Some(view! { <div class="queues" inner_html=last.get_value()></div> }.into_any())
    };
    view! { <Form action=JoinQueue::PATH class="queue-board"><Transition>{list}</Transition></Form> }
        .into_any()
}

#[server(endpoint = "page/queues/list", input = Json)]
async fn draw(waiting_in: Option<RoomId>) -> Result<String, Problem> {
    // Leptos renders the app once at start-up, without a backend, to list its routes.
    let Some(backend) = use_context() else { return Ok(String::new()) };
    crate::server::queues::draw(&backend, waiting_in).await
}

/// `queue` is a game's kind and a stake, with a space between.
#[server(endpoint = "page/queues/join")]
async fn join_queue(
    queue: String,
    waiting_in: Option<RoomId>,
    key: Option<String>,
) -> Result<String, Problem> {
    use crate::server::{backend, form, queues};

    let (key, caller) = (form::key(key)?, form::player(None).await?);
    form::go_to_match(queues::join(&backend(), &caller, &key, &queue, waiting_in).await)
}
