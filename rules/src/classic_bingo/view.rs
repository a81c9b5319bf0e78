//! What one viewer may see. No part has a field for the seed, or for a ball that is still to come.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Card, Claim, ClassicBingo, Ending, Judge, Pattern, Seat, Serial, Settings, Status, Style, deck,
    items, pot::Payout,
};
use crate::{
    Coins, Millis, Name, PlayerId, SplitView,
    fair::Digest,
    room::{Lobby, MAX_LISTED, Room},
    sets::FileId,
};

/// How many of a prize's winning cards a view shows in full. It is what fits on a TV.
const CARDS_SHOWN: usize = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = ClassicBingoView))]
pub struct View {
    #[serde(flatten)]
    pub public: PublicView,
    #[serde(flatten)]
    pub own: OwnView,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = ClassicBingoPublic))]
#[non_exhaustive]
pub struct PublicView {
    pub status: Status,
    pub settings: Settings,
    pub commitment: Digest,
    /// How many people hold cards.
    pub players: usize,
    pub pot: Coins,
    /// What each prize is worth. Latecomers add to all of them.
    pub worth: Vec<Coins>,
    /// In order. A picture or a sound that players must name is left out until the next call, or
    /// until a card has won with it.
    #[cfg_attr(feature = "schema", schema(value_type = Vec<u16>))]
    pub called: Vec<u8>,
    /// How many calls there have been, that one included.
    pub calls: usize,
    /// Counts the calls and the undos.
    pub turn: u32,
    /// An index into the prizes.
    pub open_prize: usize,
    /// How many cards, paper included, lack one number for the open prize.
    pub one_away: usize,
    /// When the next timed call is due, and how long the whole wait for it is.
    pub deadline_ms: Option<Millis>,
    pub clock_ms: Millis,
    /// One for each prize that has a winner, in order.
    pub wins: Vec<Win>,
    pub ending: Option<Ending>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = ClassicBingoOwn))]
#[non_exhaustive]
pub struct OwnView {
    pub cards: Vec<Card>,
    /// The viewer's cards that were claimed falsely, and wait for the next call.
    #[cfg_attr(feature = "schema", schema(value_type = Vec<String>))]
    pub waiting: Vec<Serial>,
    /// The viewer's winning cards.
    pub your_wins: Vec<OwnWin>,
    /// Whether the viewer has added to the draw.
    pub stirred: bool,
    /// For a host who holds no card: the call that `called` leaves out.
    pub answer: Option<u8>,
    /// Whether the viewer could leave and come back without paying again.
    pub is_paid_up: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = ClassicBingoWin))]
#[non_exhaustive]
pub struct Win {
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub prize: Pattern,
    /// How many balls had been called.
    pub calls: usize,
    /// How many cards share the prize.
    pub count: usize,
    /// In the order of their claims. A room of more than 100 lists the first 100.
    #[cfg_attr(feature = "schema", schema(value_type = Vec<String>))]
    pub serials: Vec<Serial>,
    /// The latest four.
    pub winners: Vec<Winner>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = ClassicBingoWinner))]
#[non_exhaustive]
pub struct Winner {
    /// `None` for a paper card.
    pub name: Option<Name>,
    pub card: Card,
    pub coins: Coins,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = ClassicBingoOwnWin))]
#[non_exhaustive]
pub struct OwnWin {
    /// An index into the prizes.
    pub prize: usize,
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub serial: Serial,
}

impl Win {
    pub(super) fn list(
        settings: &Settings,
        seats: &[Arc<Seat>],
        claims: &[Claim],
        payout: &Payout,
    ) -> Vec<Self> {
        let paid: Vec<_> = claims.iter().zip(&payout.claims).collect();
        let winner = |&(claim, &coins): &(&Claim, &Coins)| {
            let seat = deck::seat_of_card(claim.card.serial).and_then(|seat| seats.get(seat));
            Winner { name: seat.map(|seat| seat.name.clone()), card: claim.card, coins }
        };
        let win = |sharing: &[(&Claim, &Coins)]| Self {
            prize: settings.pattern(sharing[0].0.prize),
            calls: sharing[0].0.calls,
            count: sharing.len(),
            serials: sharing.iter().map(|(claim, _)| claim.card.serial).collect(),
            winners: sharing[sharing.len().saturating_sub(CARDS_SHOWN)..]
                .iter()
                .map(winner)
                .collect(),
        };
        paid.chunk_by(|one, next| one.0.prize == next.0.prize).map(win).collect()
    }
}

impl Room<ClassicBingo> {
    pub fn items(&self) -> Option<&super::Items> {
        self.game().settings.items.as_ref()
    }

    /// The picture or the sound of a call that has been made. The first is 1.
    pub fn call_file(&self, call: usize) -> Option<&FileId> {
        items::file(&self.game().files, *self.game().called.get(call.checked_sub(1)?)?)
    }

    /// An item's picture, in a game whose cards show it.
    pub fn card_picture(&self, number: u8) -> Option<&FileId> {
        let style = self.game().settings.items.as_ref()?.style;
        items::file(&self.game().files, number).filter(|_| style == Style::Pictures)
    }
}

impl ClassicBingo {
    /// The calls that everyone may know.
    fn told(&self) -> &[u8] {
        let is_secret = self.settings.items.as_ref().is_some_and(|items| items.style.is_riddle())
            && self.ending.is_none()
            && self.claims.last().is_none_or(|claim| claim.calls < self.called.len());
        &self.called[..self.called.len().saturating_sub(is_secret.into())]
    }

    fn one_away(&self) -> usize {
        if self.called.is_empty() || self.ending.is_some() {
            return 0;
        }
        let judge =
            Judge::new(self.settings.pattern(self.open_prize()), self.settings.balls, self.told());
        self.cards_in_play().filter(|card| judge.verdict(&card.rows).missing.count() == 1).count()
    }
}

impl SplitView for ClassicBingo {
    type PublicView = PublicView;
    type OwnView = OwnView;

    fn public_view(&self, lobby: &Lobby) -> PublicView {
        let payout = Payout::of(&self.settings, &self.seats, &self.claims, self.ending);
        let mut wins = Win::list(&self.settings, &self.seats, &self.claims, &payout);
        if lobby.is_big() {
            wins.iter_mut().for_each(|win| win.serials.truncate(MAX_LISTED));
        }
        PublicView {
            status: self.status(),
            settings: self.settings.clone(),
            commitment: self.seed.commitment(),
            players: self.player_count(),
            pot: payout.pot,
            worth: payout.prizes,
            called: self.told().to_vec(),
            calls: self.called.len(),
            turn: self.turn,
            open_prize: self.open_prize(),
            one_away: self.one_away(),
            deadline_ms: self.next_call_ms(),
            clock_ms: self.clock_ms.1,
            wins,
            ending: self.ending,
        }
    }

    fn own_view(&self, lobby: &Lobby, viewer: Option<&PlayerId>) -> OwnView {
        let Some(seat) = viewer.and_then(|viewer| self.seat_of(viewer)) else {
            return OwnView::default();
        };
        let cards = if self.seats[seat].is_playing() { self.cards_of(seat) } else { &[] };
        let won = self.claims.iter().filter(|it| deck::seat_of_card(it.card.serial) == Some(seat));
        let only_calls = self.seats[seat].cards == 0 && lobby.host.as_ref() == viewer;
        OwnView {
            cards: cards.to_vec(),
            waiting: cards
                .iter()
                .map(|it| it.serial)
                .filter(|it| self.waiting.contains(it))
                .collect(),
            your_wins: won.map(|it| OwnWin { prize: it.prize, serial: it.card.serial }).collect(),
            stirred: self.seats[seat].entropy.is_some(),
            answer: self.called.get(self.told().len()).copied().filter(|_| only_calls),
            is_paid_up: self.seats[seat].is_paid_up(),
        }
    }
}
