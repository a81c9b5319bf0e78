use leptos::prelude::*;
use parlour_rules::{
    RoomId,
    poker::{PlayerView, Poker, View},
};
use parlour_ui::{
    game::{Draw, GamePages},
    room::{GameRoom, Rematch, TvLobby, use_archive},
    widgets::{Sheet, Trouble},
};

use super::{
    cards, controls::Controls, entrance, fair, felt::Felt, help, history::History, narrator,
    runout, seating, tile, words,
};

pub struct Pages;

impl GamePages for Pages {
    type Rules = Poker;

    const ENTRANCE: Option<Draw> = Some(entrance::page);
    const TILE: Option<Draw> = Some(tile::tile);

    fn title() -> &'static str {
        "No-limit hold’em"
    }

    fn pitch() -> &'static str {
        "Texas hold’em for play coins, with friends or bots and a shuffle that you can check."
    }

    fn leaving() -> &'static str {
        "Your chips go back to your wallet. \
              A hand that you are in is folded, unless you are all-in."
    }

    fn unseated() -> &'static str {
        "A seat is freed after some time away or sitting out, and its chips go back to your wallet."
    }

    fn help() -> AnyView {
        help::rules()
    }

    fn room(room: GameRoom<Poker>) -> AnyView {
        screen(Table::new(room))
    }

    fn tv(room: GameRoom<Poker>) -> AnyView {
        tv(Table::new(room))
    }

    fn archive(table: &str) -> AnyView {
        cards::four_colours();
        match table.parse() {
            // The hands are fetched as this browser's player saw them, and a TV is for the whole room.
            Ok(_) if use_archive().is_some_and(|archive| archive.tv) => {
                let text = view! { <h1>"This table has closed"</h1> };
                view! { <div class="page narrow"><section class="panel">{text}</section></div> }
                    .into_any()
            }
            Ok(table) => {
                let page = closed(table, ().into_any());
                view! { <h1 class="unseen">{Self::title()}</h1> {page} }.into_any()
            }
            Err(_) => {
                view! { <Trouble status=500 message="This record cannot be read." /> }.into_any()
            }
        }
    }
}

/// What every live poker screen works from.
#[derive(Clone, Copy)]
pub(super) struct Table {
    pub room: GameRoom<Poker>,
    /// With every player's name filled in, and an all-in board turned over gradually.
    pub view: Signal<View>,
    /// The viewer, unless they are only watching.
    pub me: Memo<Option<PlayerView>>,
    /// The last turn in which the viewer sent a move.
    pub answered_turn: StoredValue<Option<u32>>,
}

impl Table {
    fn felt(self) -> AnyView {
        let own_seat = Memo::new(move |_| Some(self.me.read().as_ref()?.seat));
        view! { <Felt view=self.view own_seat live=true /> }.into_any()
    }

    /// Whether there is no hand to show, and none about to be dealt.
    fn is_gathering(self) -> bool {
        self.view.with(|view| view.hand_id.is_none() && view.clock_ms.is_none())
    }

    fn title(self) -> String {
        let view = self.view.read();
        match view.hand_number() {
            0 => format!("Blinds {}", words::blinds(view.stakes)),
            number => format!("Hand {number} · {}", words::blinds(view.stakes)),
        }
    }
}

impl Table {
    fn new(room: GameRoom<Poker>) -> Self {
        let sent = room.view;
        let view = runout::paced(Signal::derive(move || {
            let (mut view, lobby) = (sent.get(), room.lobby.read());
            for player in view.players.iter_mut().filter(|player| player.name.is_none()) {
                player.name = lobby.member(&player.id).map(|member| member.name.clone());
            }
            view
        }));
        let me = Memo::new(move |_| {
            view.read().player(&room.you.get()?).filter(|_| room.is_member()).cloned()
        });
        let table = Table { room, view, me, answered_turn: StoredValue::default() };
        fair::take_part(table);
        narrator::narrate(table);
        table
    }
}

fn screen(table: Table) -> AnyView {
    let Table { room, view, .. } = table;
    let (history, options) = (RwSignal::new(false), RwSignal::new(false));
    let four_colours = cards::four_colours();
    let my_turn = move || {
        view.read()
            .options
            .map(|_| view! { <p class="callout">"It is your turn at the table."</p> })
    };
    let playing = move || {
        view! {
            <div class="poker">
                <div class="poker-strip">
                    <p class="small soft">{move || table.title()}</p>
                    <button class="link-button" on:click=move |_| history.set(true)>"Hands"</button>
                    <button class="link-button" on:click=move |_| options.set(true)>
                        "Options"
                    </button>
                </div>
                {table.felt()}
                <Controls table />
            </div>
            <Sheet open=history title="Hands played">
                {my_turn}
                {move || history.get().then(|| view! { <History table=room.id /> })}
            </Sheet>
            <Sheet open=options title="Table options">
                {my_turn}
                {move || options.get().then(|| seating::options(table, four_colours))}
            </Sheet>
        }
        .into_any()
    };
    let stage = Memo::new(move |_| (room.lobby.read().ended, table.is_gathering()));
    let screen = move || match stage.get() {
        (true, _) => closed(room.id, view! { <Rematch /> }.into_any()),
        (_, true) => untrack(|| seating::gathering(table)),
        _ => untrack(playing),
    };
    // The buy-in form stands apart from the table, so that a deal does not wipe what was typed.
    view! { {seating::join_prompt(table)} {screen} }.into_any()
}

fn tv(table: Table) -> AnyView {
    cards::four_colours();
    let gathering = Memo::new(move |_| table.is_gathering());
    let line = move || match table.room.lobby.read().ended {
        true => "This table has closed.".to_owned(),
        false => format!("{} · {}", table.title(), narrator::status(table)),
    };
    let screen = move || match gathering.get() {
        true => view! { <TvLobby /> }.into_any(),
        false => view! { <div class="poker-tv">{table.felt()} <p>{line}</p></div> }.into_any(),
    };
    screen.into_any()
}

fn closed(table: RoomId, offer: AnyView) -> AnyView {
    view! {
        <div class="page narrow">
            <section class="panel">
                <h2>"This table has closed"</h2>
                <p class="soft">"Every stack has gone back to its wallet."</p>
                {offer}
                <div class="row fill">
                    <a class="button gold" href="/poker">"Find another table"</a>
                    <a class="button" href=format!("/api/rooms/{table}/record") download=format!("table-{table}.json")>
                        "Full record"
                    </a>
                </div>
            </section>
            <section class="panel">
                <h2>"Hands played"</h2>
                <History table />
            </section>
        </div>
    }
    .into_any()
}
