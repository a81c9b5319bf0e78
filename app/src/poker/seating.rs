//! Getting a seat, chips and company.

use leptos::{prelude::*, server_fn::ServerFn};
use parlour_rules::{
    Coins, format_coins,
    poker::{Command, CommandKind, SeatStatus},
    room::RoomCommand,
};

use super::{PAGES, doors::Rebuy, pages::Table, words};
use crate::{
    room::{InvitePanel, JoinPrompt, LeaveButton, Roster},
    ui::{Form, Icon, aria},
};

impl Table {
    fn has_vacancy(self) -> bool {
        self.view.with(|view| view.players.len() < view.stakes.seats())
    }

    /// A field for the coins that bring a stack within the table's limits.
    fn coins_field(self, label: &str, stack: Coins) -> AnyView {
        let stakes = self.view.read_untracked().stakes;
        let short_of = |target: Coins| target.saturating_sub(stack);
        let (least, most) =
            (short_of(*stakes.buy_in().start()).max(1), short_of(*stakes.buy_in().end()));
        let usual = short_of(stakes.usual_buy_in()).max(*stakes.buy_in().start()).min(most);
        view! {
            <label class="field">
                {format!("{label} ({} to {})", format_coins(least), format_coins(most))}
                <input
                    type="number"
                    name="coins"
                    min=least.to_string()
                    max=most.to_string()
                    value=usual.to_string()
                    required
                />
            </label>
        }
        .into_any()
    }
}

/// The screen before the first hand, while there is nobody to play against.
pub(super) fn gathering(table: Table) -> AnyView {
    let stakes = table.view.read_untracked().stakes;
    let terms = format!(
        "Blinds {}, {} seats. The first hand is dealt as soon as two are seated.",
        words::blinds(stakes),
        stakes.seats()
    );
    view! {
        <div class="page narrow">
            {join_prompt(table)}
            <section class="panel">
                <h2>"Waiting for players"</h2>
                <p class="soft">{terms}</p>
                <InvitePanel />
                <Roster />
                {add_bot(table)}
            </section>
        </div>
    }
    .into_any()
}

pub(super) fn join_prompt(table: Table) -> AnyView {
    let vacancy = Memo::new(move |_| table.has_vacancy());
    let prompt = move || {
        vacancy.get().then(
            || view! { <JoinPrompt label="Sit down">{table.coins_field("Buy-in", 0)}</JoinPrompt> },
        )
    };
    prompt.into_any()
}

pub(super) fn add_bot(table: Table) -> AnyView {
    let room = table.room;
    let allowed = Memo::new(move |_| {
        let alone = room.lobby.read().members.iter().filter(|member| !member.bot).count() == 1;
        table.has_vacancy() && (room.is_host() || alone && room.is_member())
    });
    let add = move |_| room.send(&RoomCommand::AddBot);
    let button = move || {
        allowed.get().then(|| {
            view! {
                <button class="button" on:click=add>{Icon::Bot.view()} "Add a bot"</button>
            }
        })
    };
    button.into_any()
}

pub(super) fn rebuy(table: Table) -> AnyView {
    let stack = table.me.read_untracked().as_ref().map_or(0, |me| me.stack);
    view! {
        <Form action=Rebuy::PATH class="inline-form">
            <input type="hidden" name="room" value=table.room.id.to_string() />
            {table.coins_field("Add chips", stack)}
            <button class="button gold">"Buy"</button>
        </Form>
    }
    .into_any()
}

pub(super) fn options(table: Table, four_colours: RwSignal<bool>) -> AnyView {
    let Table { room, view, me } = table;
    let sitting_out =
        move || me.read().as_ref().is_some_and(|me| me.status == SeatStatus::SittingOut);
    let flip_seat = move |_| {
        room.send(&Command::from(if sitting_out() {
            CommandKind::SitIn
        } else {
            CommandKind::SitOut
        }));
    };
    // The stack to top up, or why that cannot be done now.
    let top_up = Memo::new(move |_| match (me.get(), view.read()) {
        (Some(me), view) if me.stack >= *view.stakes.buy_in().end() => {
            Err("Your stack is at the table’s limit.")
        }
        (Some(me), view) if me.folded || view.pot == 0 => Ok(me.stack),
        _ => Err("You can add chips when you are not in a hand."),
    });
    let top_up = move || match top_up.get() {
        Ok(_) => rebuy(table),
        Err(why) => view! { <p class="small soft">{why}</p> }.into_any(),
    };
    view! {
        <button
            class="toggle tick"
            aria-pressed=move || aria(four_colours.get())
            on:click=move |_| four_colours.set(!four_colours.get_untracked())
        >
            "Four-colour deck"
        </button>
        <Show when=move || room.is_member()>
            <button class="toggle tick" aria-pressed=move || aria(sitting_out()) on:click=flip_seat>
                "Sit out from the next hand"
            </button>
            {top_up}
            {add_bot(table)}
            <p class="small soft">{PAGES.leaving}</p>
            <LeaveButton label="Cash out and leave" />
        </Show>
    }
    .into_any()
}
