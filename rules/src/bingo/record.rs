//! A finished game. A stored format: add to these types; never rename or remove.

use serde::{Deserialize, Serialize};

use super::{Ball, Bingo, Grid, GridSource, Participation, Pattern};
use crate::{
    Coins, Game, Millis, Name, PlayerId, RoomId,
    fair::{Digest, Entropy, Seed},
    room::Lobby,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = BingoRecord))]
pub struct Record {
    /// Always `bingo`.
    pub game: String,
    pub version: u32,
    pub room: RoomId,
    pub started_at_ms: Option<Millis>,
    pub stake: Coins,
    pub pot: Coins,
    pub commitment: Digest,
    pub seed: Seed,
    pub seats: Vec<SeatRecord>,
    /// The balls that were called, in order.
    pub calls: Vec<Ball>,
    pub claims: Vec<Claim>,
    pub ending: Ending,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = BingoSeatRecord))]
pub struct SeatRecord {
    pub player: PlayerId,
    pub name: Name,
    pub bot: bool,
    pub standing: Participation,
    pub entropy: Option<Entropy>,
    /// Missing only if the game stopped before calling began.
    pub grid: Option<Grid>,
    pub grid_source: Option<GridSource>,
    /// What the seat was paid at the finish.
    pub paid: Coins,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = BingoClaim))]
pub struct Claim {
    /// An index into the seats.
    pub seat: usize,
    /// How many balls had been called.
    pub calls: usize,
    /// `None` is a false claim.
    pub pattern: Option<Pattern>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = BingoEnding))]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Won,
    /// All fifty balls went by. The house keeps the pot.
    Unclaimed,
    /// Every person was kicked or left. The house keeps the pot.
    Deserted,
    /// The lobby never started, or the game was voided. Stakes go back.
    CalledOff,
}

impl Claim {
    pub(super) fn winning(claims: &[Self]) -> Option<(usize, Pattern)> {
        claims.iter().find_map(|claim| Some((claim.seat, claim.pattern?)))
    }
}

impl Record {
    pub(super) const VERSION: u32 = 1;

    pub(super) fn of(game: &Bingo, lobby: &Lobby, ending: Ending) -> Self {
        let winner = Claim::winning(&game.claims).map(|(seat, _)| seat);
        let seats = game.seats.iter().enumerate().map(|(number, seat)| SeatRecord {
            player: seat.player.clone(),
            name: seat.name.clone(),
            bot: seat.bot,
            standing: seat.standing,
            entropy: seat.entropy,
            grid: seat.grid.map(|(grid, _)| grid),
            grid_source: seat.grid.map(|(_, source)| source),
            paid: match ending {
                Ending::Won if winner == Some(number) => game.pot(),
                Ending::CalledOff if seat.standing != Participation::Removed => game.settings.stake,
                _ => 0,
            },
        });
        Self {
            game: Bingo::KIND.to_owned(),
            version: Self::VERSION,
            room: lobby.id,
            started_at_ms: game.started_at_ms,
            stake: game.settings.stake,
            pot: game.pot(),
            commitment: game.seed.commitment(),
            seed: game.seed,
            seats: seats.collect(),
            calls: game.called().to_vec(),
            claims: game.claims.clone(),
            ending,
        }
    }

    pub fn winner(&self) -> Option<(&SeatRecord, Pattern)> {
        let (seat, pattern) = Claim::winning(&self.claims)?;
        Some((self.seats.get(seat)?, pattern))
    }
}
