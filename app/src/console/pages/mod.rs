//! The console's pages, as the server draws them.

mod home;
mod parts;
mod people;
mod records;
mod reports;
mod rooms;
mod sets;
mod settings;

use leptos::prelude::*;
use parlour_engine::{ActionId, Hall, Operator};
use parlour_service::{Backend, Problem};
use parlour_ui::{server::session, text};

use crate::account::lists::Query;

/// What every page is drawn from.
struct Desk<'a> {
    backend: &'a Backend,
    hall: &'a Hall,
    operator: Operator,
    query: Query<'a>,
    /// Where in its list the page begins.
    after: Option<&'a str>,
}

pub(super) async fn draw(
    backend: &Backend,
    path: &str,
    query: Query<'_>,
) -> Result<AnyView, Problem> {
    let (hall, caller, after) = (&backend.hall, session::player().await?, query.get("after"));
    if path == "/report" {
        return Ok(reports::names_to_report(hall, &caller, query).await?);
    }
    let operator = hall.operator(&caller, ActionId::random()).await?;
    let desk = Desk { backend, hall, operator, query, after: after.as_deref() };
    let (tab, body) = match path {
        "/admin" => (path, home::home(&desk).await?),
        "/admin/people" => (path, people::list(&desk).await?),
        "/admin/person" => ("/admin/people", people::person(&desk, &caller).await?),
        "/admin/rooms" => (path, rooms::list(&desk).await?),
        "/admin/reports" => (path, reports::waiting(&desk).await?),
        "/admin/settings" => (path, settings::settings(&desk)),
        "/admin/collusion" => ("/admin", records::collusion(&desk).await?),
        "/admin/sets" => ("/admin", sets::list(&desk).await?),
        "/admin/set" => ("/admin", sets::set(&desk).await?),
        "/admin/log" => ("/admin", records::log(&desk).await?),
        _ => {
            return Err(Problem::new(
                404,
                "no_such_page",
                text!("widgets.error_page.no_such_page"),
            ));
        }
    };
    let tabs = tabs(tab, desk.operator.waiting_reports().await?);
    Ok(view! { <h1 class="unseen">{text!("console.title")}</h1> {tabs} {body} }.into_any())
}

fn tabs(chosen: &str, reports: usize) -> AnyView {
    let tabs = [
        ("/admin", text!("console.tabs.hall"), 0),
        ("/admin/people", text!("console.tabs.people"), 0),
        ("/admin/rooms", text!("console.tabs.rooms"), 0),
        ("/admin/reports", text!("console.tabs.reports"), reports),
        ("/admin/settings", text!("console.tabs.settings"), 0),
    ];
    let tabs = tabs.map(|(href, label, count)| {
        let count = (count > 0).then(|| view! { " " <span class="tag coral">{count}</span> });
        let (class, current) = (href == chosen).then_some(("chosen", "page")).unzip();
        view! { <a class=class aria-current=current href=href>{label} {count}</a> }
    });
    view! { <nav class="tabs" aria-label=text!("console.title")>{Vec::from(tabs)}</nav> }.into_any()
}
