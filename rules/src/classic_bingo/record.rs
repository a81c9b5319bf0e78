//! A finished game. A stored format: add to these types; never rename or remove.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Calling, Card, Claim, ClassicBingo, Deck, MAX_SEATS, Seat, Settings, Win, deck, pot::Payout,
};
use crate::{
    Coins, Game, Millis, PlayerId, RoomId,
    fair::{Digest, Seed},
};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Record {
    /// Always `classic_bingo`.
    pub game: String,
    pub version: u32,
    pub room: RoomId,
    pub started_at_ms: Option<Millis>,
    pub settings: Settings,
    pub drawn_by: DrawnBy,
    pub commitment: Digest,
    pub seed: Seed,
    pub pot: Coins,
    pub seats: Vec<Arc<Seat>>,
    /// The balls that were called, in order.
    pub calls: Vec<u8>,
    /// The true claims, in order.
    pub claims: Vec<Claim>,
    pub ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DrawnBy {
    Hall,
    /// The host typed the balls in, so nothing vouches for their order.
    Cage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = ClassicBingoEnding))]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// Every prize was won.
    Won,
    /// The balls ran out, and nobody claimed the open prize.
    Unclaimed,
    /// The host ended the game, or everyone abandoned it.
    Stopped,
    /// The operator called it off, so every ticket is refunded.
    Voided,
}

impl DrawnBy {
    pub(super) fn of(settings: &Settings) -> Self {
        if settings.calling == Calling::Cage { Self::Cage } else { Self::Hall }
    }
}

impl Record {
    pub(super) const VERSION: u32 = 1;

    pub(super) fn of(game: &ClassicBingo, room: RoomId, ending: Ending, payout: &Payout) -> Self {
        let mut seats = game.seats.to_vec();
        for (seat, part) in seats.iter_mut().zip(&payout.seats) {
            Arc::make_mut(seat).paid = part.won + part.returned;
        }
        Self {
            game: ClassicBingo::KIND.to_owned(),
            version: Self::VERSION,
            room,
            started_at_ms: game.started_at_ms,
            settings: game.settings.clone(),
            drawn_by: DrawnBy::of(&game.settings),
            commitment: game.seed.commitment(),
            seed: game.seed,
            pot: payout.pot,
            seats,
            calls: game.called.clone(),
            claims: game.claims.to_vec(),
            ending,
        }
    }

    pub(super) fn payout(&self) -> Payout {
        Payout::of(&self.settings, &self.seats, &self.claims, Some(self.ending))
    }

    /// The cards that the seed dealt to a player.
    pub fn cards_of(&self, player: &PlayerId) -> Vec<Card> {
        let mut seats = self.seats.iter().take(MAX_SEATS).enumerate();
        let Some((at, seat)) = seats.find(|(_, seat)| seat.player == *player) else {
            return Vec::new();
        };
        Deck::with_key(self.seed, self.settings.balls).cards(deck::numbers_of_seat(at, seat.cards))
    }

    /// The prizes that were won, as the game's last view had them.
    pub fn wins(&self) -> Vec<Win> {
        Win::list(&self.settings, &self.seats, &self.claims, &self.payout())
    }
}
