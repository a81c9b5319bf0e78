//! Sitting down, buying chips, adding bots, and a seated player's options.

use leptos::{prelude::*, server_fn::ServerFn};
use parlour_rules::{
    Coins,
    poker::{Command, CommandKind, PlayerView, SeatStatus},
    room::RoomCommand,
};
use parlour_ui::{
    game::GamePages,
    locale, plural,
    room::{InvitePanel, JoinPrompt, LeaveButton, Roster},
    text,
    widgets::{Form, Icon, aria},
};

use crate::{Pages, hosting, server_fns::Rebuy, table::Table, words};

impl Table {
    fn has_vacancy(self) -> bool {
        let view = self.view.read();
        let is_seated = |player: &&PlayerView| player.status != SeatStatus::Left || view.pot > 0;
        view.players.iter().filter(is_seated).count() < view.stakes.seats()
            && !self.is_in_tournament()
    }

    fn stack(self) -> Coins {
        self.me.read().as_ref().map_or(0, |me| me.stack)
    }

    /// A field for the coins that bring the viewer's stack within the table's limits.
    fn coins_field(self, label: &'static str) -> AnyView {
        let limits = Memo::new(move |_| {
            let usual = self.extras.read().night.usual_buy_in(self.view.read().stakes);
            (self.buy_in_range().into_inner(), usual)
        });
        let short_of = move |target: Coins| target.saturating_sub(self.stack());
        let usual = move || {
            let ((least, most), usual) = limits.get();
            untrack(|| short_of(usual).max(least).min(short_of(most))).to_string()
        };
        let range = move || limits.with(|((least, most), _)| (*least, *most));
        let label = move || match (short_of(range().0).max(1), short_of(range().1)) {
            (_, 0) => label.to_owned(),
            (least, most) => text!(
                "poker.seating.label_with_range",
                label = label,
                least = locale::number(least),
                most = locale::number(most)
            ),
        };
        view! {
            <label class="field">
                {label}
                <input name="coins" inputmode="numeric" autocomplete="off" value=usual required />
            </label>
        }
        .into_any()
    }

    /// Why the viewer cannot add chips now.
    fn why_no_rebuy(self) -> Option<&'static str> {
        let view = self.view.read();
        if self.stack() >= *self.buy_in_range().end() {
            return Some(text!("poker.seating.stack_at_limit"));
        }
        let is_in_hand = view.pot > 0 && self.me.read().as_ref().is_some_and(|me| !me.folded);
        is_in_hand.then_some(text!("poker.seating.in_hand"))
    }
}

/// The screen before the first hand, while there is nobody to play against.
pub(crate) fn waiting_for_players(table: Table) -> AnyView {
    let terms = move || {
        let stakes = table.view.read().stakes;
        let (count, blinds) = (stakes.seats(), words::blinds(stakes));
        match table.extras.read().night.held {
            true => plural!("poker.waiting.held", count = count, blinds = blinds),
            false => plural!("poker.waiting.terms", count = count, blinds = blinds),
        }
    };
    let room = table.room;
    let is_queueing = move || room.is_member() && room.lobby.read().host.is_none();
    view! {
        <div class="page narrow">
            <section class="panel">
                <h2>{text!("poker.waiting.heading")}</h2>
                <p class="soft">{terms}</p>
                <InvitePanel />
                {hosting::first_deal(table)}
                <Roster />
                {add_bot(table)}
                <Show when=is_queueing><p class="small soft">{text!("poker.waiting.bots")}</p></Show>
                {hosting::controls(table)}
            </section>
            <Show when=is_queueing>{parlour_ui::queues::board(Some(room.id))}</Show>
        </div>
    }
    .into_any()
}

pub(crate) fn join_prompt(table: Table) -> AnyView {
    let room = table.room;
    let is_offered = Memo::new(move |_| table.has_vacancy() && !room.is_member());
    view! {
        <Show when=move || is_offered.get()>
            <div class="page narrow poker-join">
                <JoinPrompt label=text!("poker.seating.sit_down")>{table.coins_field(text!("poker.seating.buy_in"))}</JoinPrompt>
            </div>
        </Show>
    }
    .into_any()
}

pub(crate) fn add_bot(table: Table) -> AnyView {
    let room = table.room;
    let allowed = Memo::new(move |_| {
        let alone = room.lobby.read().members.iter().filter(|member| !member.bot).count() == 1;
        // A public table's last seat is kept for a person, so that the table stays in its queue.
        let has_spare_seat = room.member_count() + 1 < table.view.read().stakes.seats();
        table.has_vacancy() && (room.is_host() || alone && room.is_member() && has_spare_seat)
    });
    let add = move |_| room.send(&RoomCommand::AddBot);
    let button = move || {
        allowed.get().then(|| {
            view! {
                <button class="button" on:click=add>{Icon::Bot.view()} {text!("poker.seating.add_bot")}</button>
            }
        })
    };
    button.into_any()
}

pub(crate) fn rebuy(table: Table) -> AnyView {
    let reason = Memo::new(move |_| table.why_no_rebuy());
    view! {
        <Form action=Rebuy::PATH class="inline-form">
            <input type="hidden" name="room" value=table.room.id.to_string() />
            {table.coins_field(text!("poker.seating.add_chips"))}
            <button class="button gold" data-costly="" disabled=move || reason.get().is_some()>{text!("poker.seating.buy")}</button>
        </Form>
        {move || reason.get().map(|why| view! { <p class="small soft">{why}</p> })}
    }
    .into_any()
}

pub(crate) fn options(table: Table, four_colours: RwSignal<bool>) -> AnyView {
    let Table { room, me, .. } = table;
    let sitting_out =
        move || me.read().as_ref().is_some_and(|me| me.status == SeatStatus::SittingOut);
    let flip_seat = move |_| {
        room.play(&Command::from(if sitting_out() {
            CommandKind::SitIn
        } else {
            CommandKind::SitOut
        }));
    };
    view! {
        <button
            class="toggle tick"
            aria-pressed=move || aria(four_colours.get())
            on:click=move |_| four_colours.set(!four_colours.get_untracked())
        >
            {text!("poker.options.four_colours")}
        </button>
        <Show when=move || room.is_member()>
            <button class="toggle tick" aria-pressed=move || aria(sitting_out()) on:click=flip_seat>
                {text!("poker.options.sit_out")}
            </button>
        </Show>
        <Show when=move || room.is_member() && !table.is_in_tournament()>
            {rebuy(table)}
            {add_bot(table)}
            {hosting::controls(table)}
            <p class="small soft">{Pages::leaving()}</p>
            <LeaveButton label=text!("poker.options.leave") />
        </Show>
    }
    .into_any()
}
