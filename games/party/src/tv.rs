//! The party on a big screen: arrivals, what is next, each game, and the standings between them.

use std::cmp::Reverse;

use leptos::prelude::*;
use parlour_rules::party::{PublicView, Standing};
use parlour_ui::{
    browser::sound::{self, Sound},
    plural,
    room::{TvJoin, TvLobby},
    text,
};

use crate::{
    evening::{self, Room, Scene, part},
    finish::Outcome,
    scoreboard,
};

const LINES_SHOWN: usize = 14;

pub(crate) fn screen(room: Room) -> AnyView {
    let scene = evening::scene(room, Signal::stored(None));
    let has_played = part(room, |view| !view.public.games.is_empty());
    let announce = |scene: &Scene, _: Option<&Scene>, _| {
        sound::play(if *scene == Scene::Finished { Sound::Win } else { Sound::Right });
    };
    Effect::watch(move || scene.get(), announce, false);
    // A page that is loaded in the middle of a game does not call it the next one.
    let first = scene.get_untracked();
    let screen = move || match scene.get() {
        Scene::Between if has_played.get() => untrack(|| standings(room)),
        Scene::Between => untrack(|| arrivals(room)),
        Scene::Finished => untrack(|| Outcome::live(room, Outcome::tv)),
        ref scene @ Scene::Game(id, ref kind) => untrack(|| {
            let curtain = (*scene != first).then(|| up_next(room, kind));
            (evening::listing(kind).map(|game| room.show_game(game, id)), curtain).into_any()
        }),
    };
    screen.into_any()
}

/// A curtain with the game's name, which lifts by itself.
fn up_next(room: Room, kind: &str) -> AnyView {
    let number = room.view.read().public.games.len() + 1;
    view! {
        <div class="party-curtain stage" aria-hidden="true">
            <p>{text!("party.tv.up_next", number = number)}</p>
            <h2>{evening::title_of(kind)}</h2>
            <p class="soft">{evening::listing(kind).map(|game| (game.pitch)())}</p>
        </div>
    }
    .into_any()
}

fn arrivals(room: Room) -> AnyView {
    let count = Memo::new(move |_| room.member_count());
    let greet = |count: &usize, before: Option<&usize>, _| {
        if before.is_some_and(|before| count > before) {
            sound::play(Sound::Pop);
        }
    };
    Effect::watch(move || count.get(), greet, false);
    let leader = part(room, |view| {
        let alone = |table: &[Standing]| table.get(1).is_none_or(|second| second.place > 1);
        let PublicView { running_table, evening, .. } = &view.public;
        running_table.first().filter(|_| alone(running_table)).map(|it| (*evening, it.name.clone()))
    });
    let season = move || {
        let (number, name) = leader.get()?;
        Some(view! { <p class="soft">{text!("party.tv.leader", number = number, name = name)}</p> })
    };
    view! {
        <div class="party-tv-arrivals">
            <header>
                <h2>{move || plural!("party.arrived", count = count.get())}</h2>
                {season}
            </header>
            <TvLobby />
        </div>
    }
    .into_any()
}

fn standings(room: Room) -> AnyView {
    let lines =
        part(room, |view| Vec::from_iter(view.public.standings.iter().take(LINES_SHOWN).cloned()));
    let (people, games) =
        (part(room, |view| view.public.people), part(room, |view| view.public.games.clone()));
    let unlisted = move || {
        let count = people.get().checked_sub(LINES_SHOWN).filter(|count| *count > 0)?;
        Some(view! { <p class="soft centred">{plural!("room.roster.more", count = count)}</p> })
    };
    let last_game = move || {
        let last = games.get().pop()?;
        Some(
            view! { <p><b>{evening::title_of(&last.game)}</b> " " <span>{scoreboard::winners(&last)}</span></p> },
        )
    };
    view! {
        <div class="party-tv-standings">
            <section>
                <h2>{move || plural!("party.tv.after", count = games.read().len())}</h2>
                {move || race(&lines.read(), games.read().len() > 1)}
                {unlisted}
            </section>
            <aside>
                {last_game}
                <TvJoin />
                <p class="soft">{text!("party.tv.choosing")}</p>
            </aside>
        </div>
    }
    .into_any()
}

/// Each line starts where it stood before the last game. Its bar grows, and it then slides to its place.
fn race(lines: &[Standing], moved: bool) -> AnyView {
    let before = |line: &Standing| line.points - line.gained;
    let mut old_order = Vec::from_iter(lines);
    old_order.sort_by_key(|line| (Reverse(before(line)), line.name.clone()));
    let most = lines.first().map_or(1, |line| line.points.max(1));
    let row = |(at, line): (usize, &Standing)| {
        let was_at = old_order.iter().position(|it| it.player == line.player).unwrap_or(at);
        let percent = |points: i64| points.max(0) * 100 / most;
        let (from, old, new) =
            (was_at as i64 - at as i64, percent(before(line)), percent(line.points));
        view! {
            <li class:leader=line.place == 1 style=format!("--from:{from};--old:{old}%;--new:{new}%")>
                {scoreboard::cells(line, false, moved)}
            </li>
        }
    };
    view! {
        <ol class="party-table party-race" style=format!("--rows:{}", lines.len()) aria-label=text!("party.table.standings")>
            {lines.iter().enumerate().map(row).collect_view()}
        </ol>
    }
    .into_any()
}
