//! The operator's console, and the other pages that few visitors ever open. They are a chunk of
//! their own.
//!
//! The server draws the console as plain HTML (`pages/`). In the browser, `forms.rs` sends its forms
//! to the routes under `/api/admin`, and then has the page drawn again.

mod forms;
#[cfg(feature = "ssr")]
mod pages;

use leptos::{prelude::*, server_fn::codec::Json};
use leptos_meta::Title;
use leptos_router::hooks::{use_location, use_params_map};
use parlour_service::Problem;
use parlour_ui::{chunk, chunks::Chunk, game::Screen, text, widgets::Trouble};

use crate::account::{claim_page, reset_page};

pub(crate) static CHUNK: Chunk = chunk!(console, by_path);

pub(crate) fn page() -> AnyView {
    CHUNK.show(Screen::Entrance)
}

fn by_path(_: Screen) -> AnyView {
    match use_location().pathname.read_untracked().as_str() {
        "/claim" => claim_page(),
        "/reset" => reset_page(),
        "/report" => drawn_page(text!("console.report.title")),
        _ => drawn_page(text!("console.title")),
    }
}

fn drawn_page(title: &'static str) -> AnyView {
    let (location, params) = (use_location(), use_params_map());
    let first_path = location.pathname.get_untracked();
    // The location changes before this page is taken down, so ignore one that is another route's.
    let address = Memo::new(move |last: Option<&(String, String)>| {
        let own = params.read().get("page").map_or(first_path.clone(), |it| format!("/admin/{it}"));
        let now = (location.pathname.get(), location.search.get());
        last.filter(|_| now.0 != own).cloned().unwrap_or(now)
    });
    let drawn = Resource::new(move || address.get(), |(path, query)| draw(path, query));
    let sender = forms::Sender::new(Callback::new(move |()| drawn.refetch()));
    let shown = move |drawn| {
        match drawn {
        Ok::<String, Problem>(html) => view! {
            <Title text=title />
            <div class="page narrow console" inner_html=html on:submit=move |event| sender.submit(event)></div>
        }
        .into_any(),
        Err(problem) => refused(&problem, sender.redraw),
    }
    };
    view! {
        <Transition>{move || drawn.get().map(shown)}</Transition>
        {sender.dialogs()}
    }
    .into_any()
}

/// Says why there is no page, and offers the way on if there is one.
fn refused(problem: &Problem, redraw: Callback<()>) -> AnyView {
    let (message, way_on) = match problem.status {
        401 => (
            text!("console.sign_in_first").to_owned(),
            view! { <a class="button primary" href="/sign-in?next=/admin">{text!("shell.sign_in")}</a> }.into_any(),
        ),
        _ if problem.is_transient() => (
            text::problem(problem),
            view! { <button class="button primary" on:click=move |_| redraw.run(())>{text!("console.try_again")}</button> }.into_any(),
        ),
        _ => (text::problem(problem), ().into_any()),
    };
    let status = if problem.status == 0 { 503 } else { problem.status };
    view! { <Trouble status message>{way_on}</Trouble> }.into_any()
}

#[server(endpoint = "page/console/draw", input = Json)]
async fn draw(path: String, query: String) -> Result<String, Problem> {
    // Leptos renders each route once at start-up, without a backend, to list them.
    let Some(backend) = use_context() else { return Ok(String::new()) };
    Ok(pages::draw(&backend, &path, crate::account::lists::Query(&query)).await?.to_html())
}
