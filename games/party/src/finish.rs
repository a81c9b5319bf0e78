//! A finished evening: its podium, its tables, and the way to the next one.

use leptos::{html::Input, prelude::*};
use parlour_rules::{
    RoomId,
    party::{Standing, View},
};
use parlour_service::room_path;
use parlour_ui::{
    plural,
    room::rematch_button,
    text,
    widgets::{Avatar, Confetti, Icon, PlayerName, use_notices},
};
use serde::{Deserialize, Serialize};

use crate::{
    evening::Room,
    scoreboard::{self, in_words},
};

const NAMES_ON_A_STEP: usize = 3;
/// How many lines a TV lists beside the podium.
const LINES_BESIDE: usize = 11;

/// What the last screen is drawn from, while the room lasts and after it.
#[derive(Serialize, Deserialize)]
pub(crate) struct Outcome {
    pub room: RoomId,
    pub is_host: bool,
    pub view: View,
}

impl Outcome {
    /// Draws it again only for another viewer, because nothing else changes after the end.
    pub fn live(room: Room, draw: fn(&Self) -> AnyView) -> AnyView {
        let viewer = Memo::new(move |_| room.you.get());
        let (was_host, first) = (room.is_host(), room.you.get());
        let screen = move || {
            let is_host = was_host && viewer.get() == first;
            untrack(|| draw(&Self { room: room.id, is_host, view: room.view.get() }))
        };
        screen.into_any()
    }

    /// Those with points who share each of the best three places, or fewer if ties fill them.
    fn steps(&self) -> Vec<&[Standing]> {
        let tied = self.view.public.standings.chunk_by(|one, next| one.place == next.place);
        tied.take_while(|tied| tied[0].place <= 3 && tied[0].points > 0).collect()
    }

    fn heading(&self) -> String {
        match self.steps().first() {
            None => text!("party.finish.no_games").to_owned(),
            Some([winner]) => text!("party.finish.winner", name = winner.name),
            Some(_) => text!("party.finish.shared").to_owned(),
        }
    }

    fn podium(&self) -> AnyView {
        let is_cut = self.view.public.standings.len() < self.view.public.people;
        let last = self.view.public.standings.last();
        let step = |tied: &[Standing]| {
            let person = |line: &Standing| {
                view! { <p><Avatar name=line.name.clone() /> <PlayerName name=line.name.clone() /></p> }
            };
            let others = match tied.len().saturating_sub(NAMES_ON_A_STEP) {
                0 => None,
                // The tie runs past the end of a crowd's list, so its size is not known.
                _ if is_cut && tied.last() == last => {
                    Some(text!("party.finish.many_more").to_owned())
                }
                count => Some(plural!("room.roster.more", count = count)),
            };
            view! {
                <li class=format!("place-{}", tied[0].place) class:shared=tied.len() != 1>
                    {tied.iter().take(NAMES_ON_A_STEP).map(person).collect_view()}
                    {others.map(|others| view! { <p class="soft">{others}</p> })}
                    <div class="party-step"><b>{tied[0].place}</b> " " <span>{in_words(tied[0].points)}</span></div>
                </li>
            }
        };
        let steps = self.steps().into_iter().map(step).collect_view();
        view! { <ol class="party-podium" aria-label=text!("party.finish.podium")>{steps}</ol> }
            .into_any()
    }

    pub fn page(&self) -> AnyView {
        let has_points = !self.steps().is_empty();
        let own = self.view.own.your_standing.as_ref().filter(|_| has_points);
        let again = self.is_host.then(|| {
            view! {
                <section class="panel">
                    {rematch_button(self.room, text!("party.finish.again"))}
                    <p class="small soft centred">{text!("party.finish.again_about")}</p>
                </section>
            }
        });
        view! {
            <div class="page narrow">
                <section class="panel stage centred">
                    <h2 class="party-winner">{self.heading()}</h2>
                    {has_points.then(|| self.podium())}
                    {own.map(|line| view! { <p>{scoreboard::your_place(line)}</p> })}
                </section>
                {again}
                {scoreboard::panels(&self.view, has_points)}
                {has_points.then(|| self.keepsakes())}
            </div>
            {own.is_some_and(|line| line.place == 1).then(Confetti)}
        }
        .into_any()
    }

    fn keepsakes(&self) -> AnyView {
        let (field, notices, path) = (NodeRef::<Input>::new(), use_notices(), room_path(self.room));
        field.on_load(move |field| {
            field.set_value(&(window().location().origin().unwrap_or_default() + &path));
        });
        view! {
            <section class="panel">
                <h2>{text!("party.finish.keep")}</h2>
                <input class="input" aria-label=text!("party.finish.link") readonly node_ref=field />
                <div class="row fill">
                    <button class="button mint" on:click=move |_| _ = field.get_untracked().map(|it| notices.share(&it))>
                        {Icon::Share.view()}
                        {text!("party.finish.share")}
                    </button>
                    <a class="button" href=format!("/api/rooms/{}/standings.csv", self.room) download="">
                        {Icon::Download.view()}
                        {text!("party.finish.csv")}
                    </a>
                </div>
            </section>
        }
        .into_any()
    }

    pub fn tv(&self) -> AnyView {
        let (public, steps) = (&self.view.public, self.steps());
        let on_podium: usize = steps.iter().map(|tied| tied.len()).sum();
        let (heading, lines, total) = match public.running_table.as_slice() {
            [] if steps.is_empty() => ("", &[][..], 0),
            [] => (
                text!("party.finish.the_rest"),
                &public.standings[on_podium..],
                public.people - on_podium,
            ),
            running => (text!("party.table.running"), running, 0),
        };
        let row = |line| view! { <li>{scoreboard::cells(line, false, false)}</li> };
        let unlisted = total.saturating_sub(lines.len().min(LINES_BESIDE));
        let beside = (!lines.is_empty()).then(|| {
            view! {
                <aside>
                    <h3>{heading}</h3>
                    <ol class="party-table">{lines.iter().take(LINES_BESIDE).map(row).collect_view()}</ol>
                    {(unlisted > 0).then(|| view! { <p class="soft">{plural!("room.roster.more", count = unlisted)}</p> })}
                </aside>
            }
        });
        view! {
            <div class="party-tv-finish">
                <section><h2>{self.heading()}</h2> {self.podium()}</section>
                {beside}
                {(!steps.is_empty()).then(Confetti)}
            </div>
        }
        .into_any()
    }
}
