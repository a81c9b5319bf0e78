//! The state that a live table's components share.

use std::ops::RangeInclusive;

use leptos::prelude::*;
use parlour_rules::{
    Coins,
    poker::{ExtraFields, PlayerView, Poker, View},
};
use parlour_ui::{room::GameRoom, text};

use crate::{fair, felt::Felt, narrator, runout, words};

/// What every live poker screen works from.
#[derive(Clone, Copy)]
pub(crate) struct Table {
    pub room: GameRoom<Poker>,
    /// With every player's name filled in, and an all-in board turned over gradually.
    pub view: Signal<View>,
    pub extras: Memo<ExtraFields>,
    /// The viewer, unless they are only watching.
    pub me: Memo<Option<PlayerView>>,
    /// The last turn in which the viewer sent a move.
    pub answered_turn: StoredValue<Option<u32>>,
}

impl Table {
    pub(crate) fn new(room: GameRoom<Poker>) -> Self {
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
        let extras = room.extra_fields();
        let table = Table { room, view, extras, me, answered_turn: StoredValue::default() };
        fair::join_shuffles(table);
        narrator::narrate(table);
        table
    }

    pub(crate) fn felt(self) -> AnyView {
        let own_seat = Memo::new(move |_| Some(self.me.read().as_ref()?.seat));
        view! { <Felt view=self.view own_seat live=true /> }.into_any()
    }

    /// Whether there is no hand to show, and none about to be dealt.
    pub(crate) fn is_waiting_for_players(self) -> bool {
        self.view.with(|view| view.hand_id.is_none() && view.clock_ms.is_none())
    }

    pub(crate) fn is_in_tournament(self) -> bool {
        self.extras.read().tournament.is_some()
    }

    pub(crate) fn buy_in_range(self) -> RangeInclusive<Coins> {
        self.extras.read().night.buy_in_range(self.view.read().stakes)
    }

    pub(crate) fn title(self) -> String {
        let view = self.view.read();
        match view.hand_number() {
            _ if self.extras.read().night.ending => text!("poker.night.last_hand").to_owned(),
            0 => text!("poker.table.title_before_deal", blinds = words::blinds(view.stakes)),
            number => {
                text!("poker.table.title", number = number, blinds = words::blinds(view.stakes))
            }
        }
    }
}
