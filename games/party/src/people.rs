//! The host's sheet for people and points: those without a phone, paper wins, corrections and
//! handing over.

use leptos::{prelude::*, task::spawn_local};
use parlour_rules::{
    Name, PlayerId, RoomId, parse_amount,
    party::{Command, PaperWin, Standing},
};
use parlour_ui::{
    request, text,
    widgets::{Confirm, Notices, Sheet, use_notices},
};
use web_sys::SubmitEvent;

use crate::{
    evening::{self, Room, part},
    scoreboard,
};

#[derive(Clone, PartialEq)]
struct Line {
    player: PlayerId,
    name: Name,
    has_phone: bool,
    /// `None` for a member who sits out, and is not on the board.
    points: Option<i64>,
}

#[derive(Clone, Copy)]
struct People {
    room: Room,
    notices: Notices,
    /// Everyone on the board or in the room, by name.
    lines: RwSignal<Vec<Line>>,
    /// Counts the host's changes, each of which may be to a line that the view does not have.
    changes: RwSignal<u32>,
    is_busy: RwSignal<bool>,
}

pub(crate) fn button(room: Room, label: &'static str) -> AnyView {
    let is_open = RwSignal::new(false);
    let body = move || {
        let people = People::new(room);
        (people.paper_wins(), people.add_form(), people.one_person())
    };
    view! {
        <button class="button" on:click=move |_| is_open.set(true)>{label}</button>
        <Sheet open=is_open title=text!("party.people.title")>
            {move || is_open.get().then(|| untrack(body))}
        </Sheet>
    }
    .into_any()
}

impl People {
    fn new(room: Room) -> Self {
        let (lines, changes) = (RwSignal::<Vec<Line>>::default(), RwSignal::default());
        let listed = part(room, |view| (view.public.standings.clone(), view.public.people));
        let show = move |standings: Vec<Standing>| {
            let line = |Standing { player, name, has_phone, points, .. }| Line {
                player,
                name,
                has_phone,
                points: Some(points),
            };
            let mut all = Vec::from_iter(standings.into_iter().map(line));
            for member in room.lobby.try_get_untracked().map(|it| it.members).unwrap_or_default() {
                if all.iter().all(|line| line.player != member.id) {
                    all.push(Line {
                        player: member.id,
                        name: member.name,
                        has_phone: true,
                        points: None,
                    });
                }
            }
            all.sort_by_cached_key(|line| line.name.as_str().to_lowercase());
            lines.try_set(all);
        };
        Effect::new(move || match (listed.get(), changes.get()) {
            ((all, count), _) if all.len() == count => show(all),
            _ => spawn_local(async move {
                if let Some(all) = request::get(&format!("/api/rooms/{}/standings", room.id)).await
                {
                    show(all);
                }
            }),
        });
        Self { room, notices: use_notices(), lines, changes, is_busy: RwSignal::default() }
    }

    /// Sends one command at a time, so that a double tap cannot correct twice.
    fn send(self, command: &Command, on_success: impl FnOnce() + 'static) {
        if self.is_busy.get_untracked() {
            return;
        }
        self.is_busy.set(true);
        let request = self.room.try_play(command);
        spawn_local(async move {
            match request.await {
                Ok(_) => on_success(),
                Err(problem) => self.notices.toast(text::problem(&problem)),
            }
            self.is_busy.try_set(false);
            self.changes.try_update(|count| *count += 1);
        });
    }

    fn select(
        self,
        label: String,
        chosen: Signal<Option<PlayerId>>,
        choose: impl Fn(PlayerId) + 'static,
    ) -> AnyView {
        let option = move |line: Line| {
            let id = line.player.clone();
            let is_chosen = move || chosen.read().as_ref() == Some(&id);
            view! { <option value=line.player.to_string() prop:selected=is_chosen>{line.name.to_string()}</option> }
        };
        view! {
            <label class="field">
                {label}
                <select on:change=move |event| _ = event_target_value(&event).parse().map(&choose)>
                    <option value="" disabled prop:selected=move || chosen.read().is_none()>{text!("party.people.choose")}</option>
                    <For each=move || self.lines.get() key=|line| (line.player.clone(), line.name.clone()) children=option />
                </select>
            </label>
        }
        .into_any()
    }

    fn paper_wins(self) -> AnyView {
        let games = part(self.room, |view| view.public.games.clone());
        let win = move |number: usize, title: &str, room: RoomId, PaperWin { card, player, .. }| {
            let label = text!("party.paper.who", card = card, number = number, game = title);
            self.select(label, Signal::stored(player), move |player| {
                self.send(&Command::Credit { card: card.clone(), player, room: Some(room) }, || ());
            })
        };
        let wins = move || {
            let wins = games.get().into_iter().zip(1..).flat_map(|(game, number)| {
                let title = evening::title_of(&game.game);
                game.paper_wins.into_iter().map(move |it| win(number, title, game.room, it))
            });
            wins.collect_view()
        };
        wins.into_any()
    }

    fn add_form(self) -> AnyView {
        let name = RwSignal::new(String::new());
        let add = move |event: SubmitEvent| {
            event.prevent_default();
            let typed = name.get_untracked();
            self.send(&Command::AddPerson { name: typed.clone() }, move || {
                self.notices.toast(text!("party.people.added", name = typed.trim()));
                name.try_set(String::new());
            });
        };
        view! {
            <form class="inline-form" on:submit=add>
                <label class="field">
                    {text!("party.people.add_field")}
                    <input maxlength=Name::MAX_CHARS autocomplete="off" required bind:value=name />
                </label>
                <button class="button mint">{text!("party.people.add")}</button>
            </form>
        }
        .into_any()
    }

    fn one_person(self) -> AnyView {
        let chosen = RwSignal::new(None::<PlayerId>);
        let line = Memo::new(move |_| {
            let chosen = chosen.get()?;
            self.lines.read().iter().find(|line| line.player == chosen).cloned()
        });
        let who = Memo::new(move |_| line.get().map(|it| (it.player, it.name, it.has_phone)));
        let controls = move || {
            let (player, name, has_phone) = who.get()?;
            let points = move || line.get()?.points.map(scoreboard::in_words);
            Some(untrack(|| {
                view! {
                    <p class="party-points centred" role="status">{points}</p>
                    {self.correction(player.clone())}
                    {(has_phone && !self.room.is_you(&player)).then(|| self.leave_out(player.clone(), &name))}
                    {(!self.room.is_you(&player)).then(|| self.parting(player, &name, has_phone))}
                }
            }))
        };
        let label = text!("party.people.person").to_owned();
        (self.select(label, chosen.into(), move |player| chosen.set(Some(player))), controls)
            .into_any()
    }

    fn correction(self, player: PlayerId) -> AnyView {
        let (typed, player) = (RwSignal::new(String::new()), StoredValue::new(player));
        let amount = move || parse_amount(&typed.read()).and_then(|it| i64::try_from(it).ok());
        let button = move |label: &'static str, sign: i64| {
            let correct = move |_| {
                let (player, by) = (player.get_value(), sign * amount().unwrap_or(0));
                self.send(&Command::Correct { player, by }, move || {
                    _ = typed.try_set(String::new())
                });
            };
            view! { <button class="button" disabled=move || amount().is_none() on:click=correct>{label}</button> }
        };
        view! {
            <label class="field">
                {text!("party.people.amount")}
                <input inputmode="numeric" autocomplete="off" bind:value=typed />
            </label>
            <div class="row fill">
                {button(text!("party.people.give"), 1)}
                {button(text!("party.people.take"), -1)}
            </div>
        }
        .into_any()
    }

    fn leave_out(self, player: PlayerId, name: &Name) -> AnyView {
        let (command, done) =
            (Command::LeaveOut { player }, text!("party.people.left_out", name = name));
        let leave_out = move |_| {
            let done = done.clone();
            self.send(&command, move || self.notices.toast(done));
        };
        view! { <button class="button compact" on:click=leave_out>{text!("party.people.leave_out")}</button> }
            .into_any()
    }

    /// Someone with a phone can be made the host, and someone without taken off the board.
    fn parting(self, player: PlayerId, name: &Name, has_phone: bool) -> AnyView {
        let (command, label, warning) = match has_phone {
            true => (
                Command::HandOver { player },
                text!("party.people.hand_over", name = name),
                text!("party.people.hand_over_warning"),
            ),
            false => (
                Command::RemovePerson { player },
                text!("party.people.remove", name = name),
                text!("party.people.remove_warning"),
            ),
        };
        let (is_asked, action) = (RwSignal::new(false), label.clone());
        view! {
            <button class="button compact" on:click=move |_| is_asked.set(true)>{label}</button>
            <Confirm open=is_asked title=text!("party.people.sure") action on_confirm=move |()| self.send(&command, || ())>
                <p>{warning}</p>
            </Confirm>
        }
        .into_any()
    }
}
