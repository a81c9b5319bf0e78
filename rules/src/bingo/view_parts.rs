//! Builds a view from the part that everyone sees and the part that is the viewer's own.

use serde::{Deserialize, Serialize};

use super::{Ball, Bingo, Grid, Record, SeatView, Status, View, draw, flow, state::Seat};
use crate::{Coins, Millis, PlayerId, SplitView, fair::Digest, room::Lobby};

/// The fields of [`View`] that are the same for every viewer. They are described there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PublicView {
    pub status: Status,
    pub stake: Coins,
    pub pot: Coins,
    pub matched: bool,
    pub instant: bool,
    pub commitment: Digest,
    pub calls: usize,
    pub latest: Option<Ball>,
    pub previous: Option<Ball>,
    pub deadline_ms: Option<Millis>,
    pub clock_ms: Millis,
    pub since_ms: Millis,
    pub finished_at_ms: Option<Millis>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub record: Option<Record>,
}

/// The fields of [`View`] that depend on the viewer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OwnView {
    /// The whole list is here, because the viewer's seat in it holds their grid.
    pub seats: Vec<SeatView>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offered: Option<Grid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub missing_numbers: Option<Vec<Ball>>,
}

impl SplitView for Bingo {
    type PublicView = PublicView;
    type OwnView = OwnView;

    fn public_view(&self, lobby: &Lobby) -> PublicView {
        let mut newest_first = self.called().iter().rev().copied();
        PublicView {
            status: self.status,
            stake: self.settings.stake,
            pot: self.pot(),
            matched: lobby.is_matched(),
            instant: self.settings.instant,
            commitment: self.seed.commitment(),
            calls: self.called().len(),
            latest: newest_first.next(),
            previous: newest_first.next(),
            deadline_ms: flow::clock_deadline(self, lobby).filter(|_| lobby.paused_at_ms.is_none()),
            clock_ms: self.clock_ms(),
            since_ms: self.started_at_ms.unwrap_or(lobby.opened_at_ms),
            finished_at_ms: lobby.ended_at_ms,
            record: self.ending.map(|ending| Record::of(self, lobby, ending)),
        }
    }

    fn own_view(&self, _lobby: &Lobby, viewer: Option<&PlayerId>) -> OwnView {
        let own = viewer.and_then(|viewer| self.seat_of(viewer));
        let own_claim = self.claims.iter().find(|claim| Some(claim.seat) == own);
        OwnView {
            seats: self.seats.iter().map(|seat| SeatView::of(self, seat, viewer)).collect(),
            offered: own
                .filter(|_| matches!(self.status, Status::Forming | Status::Arranging))
                .filter(|_| self.skips_arranging())
                .map(|seat| draw::grid(&self.seed, seat, None)),
            missing_numbers: own_claim.and_then(|claim| {
                self.seats[claim.seat].grid?.0.judge(&self.called()[..claim.calls]).err()
            }),
        }
    }
}

impl View {
    pub(super) fn from_parts(public: PublicView, own: OwnView) -> Self {
        Self {
            status: public.status,
            stake: public.stake,
            pot: public.pot,
            matched: public.matched,
            instant: public.instant,
            commitment: public.commitment,
            seats: own.seats,
            calls: public.calls,
            latest: public.latest,
            previous: public.previous,
            deadline_ms: public.deadline_ms,
            clock_ms: public.clock_ms,
            since_ms: public.since_ms,
            finished_at_ms: public.finished_at_ms,
            offered: own.offered,
            missing_numbers: own.missing_numbers,
            record: public.record,
        }
    }
}

impl SeatView {
    pub(super) fn of(game: &Bingo, seat: &Seat, viewer: Option<&PlayerId>) -> Self {
        let shows_card = game.status == Status::Finished || viewer == Some(&seat.player);
        Self {
            player: seat.player.clone(),
            name: seat.name.clone(),
            bot: seat.bot,
            joined_at_ms: seat.joined_at_ms,
            standing: seat.standing,
            ready: seat.ready,
            arranged: seat.has_arranged(),
            stirred: seat.entropy.is_some(),
            numbers: seat.numbers.filter(|_| shows_card),
            grid: seat.grid.filter(|_| shows_card).map(|(grid, _)| grid),
        }
    }
}
