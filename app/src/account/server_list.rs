//! Lists that hold nothing but text and links. The server draws them, so none of their code, and
//! none of the engine's types, is in the browser's bundle.

use leptos::{prelude::*, server_fn::codec::Json};
use leptos_router::hooks::use_location;
use parlour_service::Problem;
use parlour_ui::{text, widgets::Trouble};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum List {
    Games,
    Coins,
    Boards,
}

/// Shows a list, and fetches it again whenever the page's query string changes.
pub(super) fn server_list(list: List) -> AnyView {
    let query = use_location().search;
    let drawn = Resource::new(move || query.get(), move |query| draw_list(list, query));
    let shown = move || {
        drawn.get().map(|drawn| match drawn {
            Ok(html) => view! { <div class="stack" inner_html=html></div> }.into_any(),
            Err(problem) => {
                view! { <Trouble status=problem.status message=text::problem(&problem) /> }
                    .into_any()
            }
        })
    };
    view! { <Transition>{shown}</Transition> }.into_any()
}

#[server(endpoint = "page/account/list", input = Json)]
async fn draw_list(list: List, query: String) -> Result<String, Problem> {
    use parlour_service::Backend;
    use parlour_ui::server::session;

    use super::lists::{self, Query};

    let (Some(Backend { hall, .. }), query) = (use_context(), Query(&query)) else {
        return Ok(String::new());
    };
    let view = match (list, session::visitor().await?) {
        (List::Boards, viewer) => lists::boards(&hall, viewer.as_ref(), query).await?,
        (List::Games, Some(caller)) => lists::games(&hall, &caller, query).await?,
        (List::Coins, Some(caller)) => lists::coins(&hall, &caller, query).await?,
        (_, None) => return Ok(String::new()),
    };
    Ok(view.to_html())
}
