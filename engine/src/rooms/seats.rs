//! The rooms that each player has a seat in.

use parlour_rules::{
    Coins, Millis, PlayerId, RoomId,
    room::{Access, Input, RoomCommand},
};
use serde::Serialize;

use super::{Rooms, SEAT_TTL_MS, commit::Proposal};
use crate::{
    Error, Result,
    store::{Script, keys, script},
};

/// A seat is recorded before its room has the player, or even exists, so one that is younger than
/// this is not taken to be stale.
const JOINING_MS: Millis = 2_000;

/// A live game that a player can go back to.
#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
pub struct Seat {
    pub room: RoomId,
    pub game: &'static str,
    /// The player's stack or stake there.
    pub coins: Coins,
    /// Whether the player can only watch the rest of the game.
    pub is_out: bool,
    /// How many are in the room, bots included.
    pub players: usize,
    #[serde(skip)]
    pub access: Access,
}

impl Rooms {
    /// The player's live rooms, newest first. Seats in games that turn out to be over are removed.
    pub async fn seats(&self, player: &PlayerId) -> Result<Vec<Seat>> {
        let key = keys::player(player, "seats");
        let read = redis::Cmd::zrevrange_withscores(&key, 0, -1);
        let mut seats = Vec::new();
        for (id, taken_at_ms) in self.store.query::<Vec<(String, f64)>>(&read).await? {
            let room = id.parse()?;
            let over = match self.look(room, None).await {
                Ok(snapshot) if snapshot.lobby().is_seated(player) => {
                    seats.push(Seat {
                        room,
                        game: snapshot.kind(),
                        coins: snapshot.room.coins_of(player),
                        is_out: snapshot.room.is_out(player),
                        players: snapshot.lobby().members.len(),
                        access: snapshot.lobby().access.clone(),
                    });
                    false
                }
                Ok(snapshot) if snapshot.lobby().has_ended() => true,
                // A room that was opened and left empty still counts against its opener.
                Ok(snapshot) if snapshot.lobby().members.is_empty() => false,
                Err(Error::Unavailable) => return Err(Error::Unavailable),
                _ => taken_at_ms as Millis + JOINING_MS < self.clock.now_ms(),
            };
            if over {
                self.store.query::<()>(&redis::Cmd::zrem(&key, id)).await?;
            }
        }
        Ok(seats)
    }

    /// Which game a room plays or played, for as long as its record is kept.
    pub async fn game_of(&self, room: RoomId) -> Result<Option<String>> {
        match self.store.query(&redis::Cmd::hget(keys::room(room, "pages"), "game")).await? {
            Some(game) => Ok(Some(game)),
            None => Ok(self.look(room, None).await.ok().map(|live| live.kind().to_owned())),
        }
    }

    /// Leaves every room as the player would, with the same refund or forfeit.
    pub(crate) async fn leave_seats(&self, player: &PlayerId) -> Result<()> {
        let leave =
            Proposal::of(Input::Room { player: player.clone(), command: RoomCommand::Leave });
        for seat in self.seats(player).await? {
            match self.registry.propose(seat.room, &leave).await {
                // The game has just ended, or dropped the seat by itself.
                Ok(_) | Err(Error::Refused(_)) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    pub(super) async fn take_seat(&self, player: &PlayerId, room: RoomId) -> Result<()> {
        static TAKE_SEAT: Script = script!("take_seat", "now", "seats");
        let mut call = TAKE_SEAT.call();
        call.key(keys::player(player, "seats")).arg(room.to_string());
        call.arg(self.options.limits.rooms_per_player).arg(SEAT_TTL_MS);
        if self.store.run(&call).await? {
            return Ok(());
        }
        self.seats(player).await?;
        self.store.run::<bool>(&call).await?.then_some(()).ok_or(Error::Limited {
            code: "too_many_rooms",
            message: "You are in too many rooms. Finish or leave one first.",
            retry_after_ms: 60_000,
        })
    }
}
