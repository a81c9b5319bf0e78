//! Everything that can happen to a room.

use serde::{Deserialize, Serialize};

use super::Closing;
use crate::{Coins, Millis, Name, PlayerId, RoomId};

/// What a member can ask of any room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum RoomCommand {
    Leave,
    Start,
    AddBot,
    Remove { player: PlayerId },
    Pause,
    Resume,
}

impl RoomCommand {
    pub const TYPES: [&str; 6] = ["leave", "start", "add_bot", "remove", "pause", "resume"];
}

/// `C` is the game's own command.
#[derive(Clone, Debug)]
pub enum Input<C> {
    Join {
        player: PlayerId,
        name: Name,
        stake: Coins,
    },
    Rebuy {
        player: PlayerId,
        stake: Coins,
    },
    Room {
        player: PlayerId,
        command: RoomCommand,
    },
    Play {
        player: PlayerId,
        command: C,
    },
    OfferRematch {
        player: PlayerId,
        room: RoomId,
    },
    /// Members who came back (`None`) or have been away since the given moment.
    Presence(Vec<(PlayerId, Option<Millis>)>),
    Deadline,
    /// Gives every clock its full time again, so that an outage costs nobody their turn.
    RestartClocks,
    Close(Closing),
}

impl<C> Input<C> {
    /// The same input, with the game's command in another form.
    pub fn try_map<D, E>(&self, convert: impl FnOnce(&C) -> Result<D, E>) -> Result<Input<D>, E> {
        Ok(match self {
            Self::Play { player, command } => {
                Input::Play { player: player.clone(), command: convert(command)? }
            }
            Self::Join { player, name, stake } => {
                Input::Join { player: player.clone(), name: name.clone(), stake: *stake }
            }
            Self::Rebuy { player, stake } => Input::Rebuy { player: player.clone(), stake: *stake },
            Self::Room { player, command } => {
                Input::Room { player: player.clone(), command: command.clone() }
            }
            Self::OfferRematch { player, room } => {
                Input::OfferRematch { player: player.clone(), room: *room }
            }
            Self::Presence(changes) => Input::Presence(changes.clone()),
            Self::Deadline => Input::Deadline,
            Self::RestartClocks => Input::RestartClocks,
            Self::Close(why) => Input::Close(*why),
        })
    }
}
