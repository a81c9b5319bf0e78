use serde::{Deserialize, Serialize};

use super::{Ball, Bingo, Grid, Record, Selection, Standing, Status, draw, flow, state::Seat};
use crate::{
    Coins, Millis, Name, PlayerId,
    fair::Digest,
    room::{Lobby, OwnFields},
};

/// A game as one viewer sees it. Until the finish it holds two balls and the viewer's own grid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = BingoView))]
pub struct View {
    pub status: Status,
    pub stake: Coins,
    pub pot: Coins,
    /// Whether matchmaking sends players here.
    pub matched: bool,
    pub instant: bool,
    /// The hash of the seed, fixed before anyone joins.
    pub commitment: Digest,
    pub seats: Vec<SeatView>,
    /// How many balls have been called.
    pub calls: usize,
    pub latest: Option<Ball>,
    pub previous: Option<Ball>,
    /// When the wait ends or the next ball comes, if a clock is running.
    pub deadline_ms: Option<Millis>,
    /// The whole length of that clock.
    pub clock_ms: Millis,
    /// When calling began, or until then when the lobby opened.
    pub since_ms: Millis,
    pub finished_at_ms: Option<Millis>,
    /// In an instant game, the grid that the viewer is about to be dealt.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offered: Option<Grid>,
    /// What the viewer's false claim lacked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub missing_numbers: Option<Vec<Ball>>,
    /// Everything, once the game has finished.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub record: Option<Record>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = BingoSeatView))]
pub struct SeatView {
    pub player: PlayerId,
    pub name: Name,
    pub bot: bool,
    pub joined_at_ms: Millis,
    pub standing: Standing,
    pub ready: bool,
    pub arranged: bool,
    /// Whether the player has added entropy to the draw.
    pub stirred: bool,
    /// The viewer's own until the finish, then everyone's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub numbers: Option<Selection>,
    /// The viewer's own until the finish, then everyone's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<Grid>,
}

/// The viewer's seat, which is usually all that sets their view apart from a spectator's. `None` if
/// their view may also have an offered grid or missing numbers.
pub(super) fn own_fields(game: &Bingo, viewer: &PlayerId) -> Option<OwnFields> {
    let own = game.seat_of(viewer)?;
    if game.is_hurried() || game.claims.iter().any(|claim| claim.seat == own) {
        return None;
    }
    let seen_by = |viewer| SeatView::of(game, &game.seats[own], viewer);
    OwnFields::new(&seen_by(None), &seen_by(Some(viewer)))
}

impl SeatView {
    fn of(game: &Bingo, seat: &Seat, viewer: Option<&PlayerId>) -> Self {
        let open = game.status == Status::Finished || viewer == Some(&seat.player);
        Self {
            player: seat.player.clone(),
            name: seat.name.clone(),
            bot: seat.bot,
            joined_at_ms: seat.joined_at_ms,
            standing: seat.standing,
            ready: seat.ready,
            arranged: seat.has_arranged(),
            stirred: seat.entropy.is_some(),
            numbers: seat.numbers.filter(|_| open),
            grid: seat.grid.filter(|_| open).map(|(grid, _)| grid),
        }
    }
}

impl View {
    pub(super) fn of(game: &Bingo, lobby: &Lobby, viewer: Option<&PlayerId>) -> Self {
        let seats = game.seats.iter().map(|seat| SeatView::of(game, seat, viewer));
        let own = viewer.and_then(|viewer| game.seat_of(viewer));
        let own_claim = game.claims.iter().find(|claim| Some(claim.seat) == own);
        let mut newest_first = game.called().iter().rev().copied();
        Self {
            status: game.status,
            stake: game.settings.stake,
            pot: game.pot(),
            matched: lobby.is_matched(),
            instant: game.settings.instant,
            commitment: game.seed.commitment(),
            seats: seats.collect(),
            calls: game.called().len(),
            latest: newest_first.next(),
            previous: newest_first.next(),
            deadline_ms: flow::clock_deadline(game, lobby).filter(|_| lobby.paused_at_ms.is_none()),
            clock_ms: game.clock_ms(),
            since_ms: game.started_at_ms.unwrap_or(lobby.opened_at_ms),
            finished_at_ms: lobby.ended_at_ms,
            offered: own
                .filter(|_| matches!(game.status, Status::Forming | Status::Arranging))
                .filter(|_| game.is_hurried())
                .map(|seat| draw::grid(&game.seed, seat, None)),
            missing_numbers: own_claim.and_then(|claim| {
                game.seats[claim.seat].grid?.0.judge(&game.called()[..claim.calls]).err()
            }),
            record: game.ending.map(|ending| Record::of(game, lobby, ending)),
        }
    }

    pub fn seat(&self, player: &PlayerId) -> Option<&SeatView> {
        self.seats.iter().find(|seat| seat.player == *player)
    }

    pub fn winner(&self) -> Option<&PlayerId> {
        Some(&self.record.as_ref()?.winner()?.0.player)
    }

    /// The time since [`View::since_ms`]. It stops at the finish.
    pub fn elapsed_ms(&self, now_ms: Millis) -> Millis {
        self.finished_at_ms.unwrap_or(now_ms).saturating_sub(self.since_ms)
    }
}
