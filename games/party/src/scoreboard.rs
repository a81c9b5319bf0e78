//! The standings, the games so far and the running table, as a phone shows them.

use leptos::prelude::*;
use parlour_rules::party::{GameSummary, Standing, View};
use parlour_service::room_path;
use parlour_ui::{
    locale, plural, text,
    widgets::{Avatar, PlayerName},
};

use crate::evening::{self, Room, part};

pub(crate) fn figure(points: i64) -> String {
    format!("{}{}", if points < 0 { "−" } else { "" }, locale::number(points.unsigned_abs()))
}

pub(crate) fn in_words(points: i64) -> String {
    plural!("party.points", count = points.unsigned_abs(), points = figure(points))
}

pub(crate) fn your_place(line: &Standing) -> String {
    let (place, points) = (locale::ordinal(line.place), figure(line.points));
    plural!("party.your_place", count = line.points.unsigned_abs(), place = place, points = points)
}

/// Who won a game, in a sentence.
pub(crate) fn winners(game: &GameSummary) -> String {
    match (game.winners.as_slice(), game.winner_count) {
        ([], _) if game.paper_wins.is_empty() => text!("party.winners.nobody").to_owned(),
        ([], _) => text!("party.winners.paper").to_owned(),
        ([only], 1) => text!("party.winners.alone", name = only),
        ([first, second], 2) => text!("party.winners.pair", first = first, second = second),
        ([first, ..], count) => plural!("party.winners.shared", count = count - 1, name = first),
    }
}

/// One line of a table. `moved` says whether there was a table before it to have moved in.
pub(crate) fn cells(line: &Standing, you: bool, moved: bool) -> AnyView {
    let Standing { name, place, points, gained, was, .. } = line.clone();
    let (class, arrow, label) = match place.cmp(&was) {
        std::cmp::Ordering::Less if moved => ("party-move up", "▲", text!("party.table.up")),
        std::cmp::Ordering::Greater if moved => ("party-move down", "▼", text!("party.table.down")),
        _ => ("party-move", "", ""),
    };
    view! {
        <span class="party-place">{place}</span>
        <span class=class><span aria-hidden="true">{arrow}</span><span class="unseen">{label}</span></span>
        <Avatar name=name.clone() />
        <PlayerName name you />
        <span class="party-gain">{(gained > 0).then(|| format!("+{}", figure(gained)))}</span>
        <span class="party-points">{figure(points)}</span>
    }
    .into_any()
}

fn table(label: &'static str, lines: &[Standing], own: Option<&Standing>, moved: bool) -> AnyView {
    let is_own = |line: &Standing| own.is_some_and(|own| own.player == line.player);
    let row = |line: &Standing| view! { <li class:own=is_own(line)>{cells(line, is_own(line), moved)}</li> };
    view! { <ol class="party-table" aria-label=label>{lines.iter().map(row).collect_view()}</ol> }
        .into_any()
}

pub(crate) fn panels(View { public, own }: &View, has_points: bool) -> AnyView {
    let (own, mut lines) = (own.your_standing.as_ref(), public.standings.clone());
    lines.extend(own.filter(|own| !public.standings.contains(own)).cloned());
    let unlisted = public.people.saturating_sub(lines.len());
    let standings = has_points.then(|| {
        view! {
            <section class="panel">
                <h2>{text!("party.table.standings")}</h2>
                {table(text!("party.table.standings"), &lines, own, public.games.len() > 1)}
                {(unlisted > 0).then(|| view! { <p class="small soft centred">{plural!("room.roster.more", count = unlisted)}</p> })}
            </section>
        }
    });
    let game = |game: &GameSummary| {
        view! { <li><a href=room_path(game.room)>{evening::title_of(&game.game)}</a> " " <span>{winners(game)}</span></li> }
    };
    let games = (!public.games.is_empty()).then(|| {
        view! {
            <section class="panel">
                <h2>{text!("party.table.games")}</h2>
                <ol class="party-games">{public.games.iter().map(game).collect_view()}</ol>
            </section>
        }
    });
    let running = (!public.running_table.is_empty()).then(|| {
        view! {
            <section class="panel">
                <h2>{text!("party.table.running")}</h2>
                {table(text!("party.table.running"), &public.running_table, own, true)}
            </section>
        }
    });
    (standings, games, running).into_any()
}

/// Those whom the host has added, who are on the board and not in the room's roster.
pub(crate) fn without_phones(room: Room) -> AnyView {
    let names = part(room, |view| {
        let lines = view.public.standings.iter().filter(|line| !line.has_phone);
        Vec::from_iter(lines.map(|line| line.name.clone()))
    });
    let row = |name: parlour_rules::Name| {
        view! { <li><Avatar name=name.clone() /> <PlayerName name /> <span class="tag">{text!("party.table.no_phone")}</span></li> }
    };
    let list = move || {
        let names = Some(names.get()).filter(|names| !names.is_empty())?;
        Some(view! { <ul class="roster">{names.into_iter().map(row).collect_view()}</ul> })
    };
    list.into_any()
}
