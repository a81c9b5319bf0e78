//! The pages of members' own sets: the list, a set's page, and the editor. They are a chunk of
//! their own, and change a set only through the public routes under `/api/sets`.

mod editor;
mod list;
mod overview;
mod xhr;

use leptos::prelude::*;
use leptos_router::hooks::{use_location, use_params_map};
use parlour_rules::sets::Summary;
use parlour_service::Problem;
use parlour_ui::{
    chunk,
    chunks::Chunk,
    game::Screen,
    locale, plural,
    session::{Player, Visitor},
    text,
    widgets::{Trouble, no_such_page},
};

pub(crate) static CHUNK: Chunk = chunk!(sets, by_path);

pub(crate) fn page() -> AnyView {
    CHUNK.show(Screen::Entrance)
}

fn by_path(_: Screen) -> AnyView {
    let (path, params) = (use_location().pathname.get_untracked(), use_params_map());
    let page = match path.trim_end_matches('/') {
        "/sets" => return list::page(),
        "/sets/new" => return editor::page(None),
        path if path.ends_with("/edit") => |set| editor::page(Some(set)),
        _ => overview::page,
    };
    // The router keeps this page when only the id changes.
    let set = Memo::new(move |_| params.read().get_str("id")?.parse().ok());
    (move || set.get().map_or_else(no_such_page, |set| untrack(|| page(set)))).into_any()
}

/// The visitor, if they may make sets. Otherwise a panel that says how to get that far.
fn member(visitor: Visitor) -> Result<Player, AnyView> {
    let (words, href, label) = match visitor.player {
        Some(player) if player.login.is_some() || visitor.outside => return Ok(player),
        Some(_) => (text!("sets.gate.guest"), "/profile/account", text!("sets.gate.add_password")),
        None => (text!("sets.gate.stranger"), "/sign-in?next=/sets", text!("shell.sign_in")),
    };
    let panel = view! {
        <section class="panel"><p>{words}</p> <a class="button primary" href=href>{label}</a></section>
    };
    Err(panel.into_any())
}

fn trouble(problem: &Problem) -> AnyView {
    let status = if problem.status == 0 { 503 } else { problem.status };
    view! { <Trouble status message=text::problem(problem) /> }.into_any()
}

/// What a set holds, as a row of tags.
pub(crate) fn counts(set: &Summary) -> AnyView {
    let tags = [
        Some(plural!("sets.count.items", count = set.items)),
        (set.pictures > 0).then(|| plural!("sets.count.pictures", count = set.pictures)),
        (set.sounds > 0).then(|| plural!("sets.count.sounds", count = set.sounds)),
        (set.questions > 0).then(|| plural!("sets.count.questions", count = set.questions)),
    ];
    let tags = tags.into_iter().flatten().map(|words| view! { <li class="tag">{words}</li> });
    view! { <ul class="set-tags">{tags.collect_view()}</ul> }.into_any()
}

/// Rounded up, so that a little never shows as nothing.
pub(crate) fn megabytes(bytes: u64) -> String {
    locale::number(bytes.div_ceil(1 << 20))
}
