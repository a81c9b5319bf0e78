//! The stored form of a room. Add to these types; never rename or remove.

use serde::{Deserialize, Serialize};

use super::Access;
use crate::{Coins, Game, Millis, Name, PlayerId, RoomId, fair::Seed};

/// The first entry of every log.
#[derive(Clone, Serialize, Deserialize)]
pub struct Opening<S> {
    pub id: RoomId,
    pub access: Access,
    pub settings: S,
    pub seed: Seed,
    pub at_ms: Millis,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event<E> {
    Room(RoomEvent),
    Game(E),
}

impl<E> Event<E> {
    /// See [`Game::can_wait`].
    pub fn can_wait<G: Game<Event = E>>(&self) -> bool {
        use RoomEvent::{Away, Back, Joined, Left, Staked};
        match self {
            Self::Game(event) => G::can_wait(event),
            Self::Room(event) => matches!(
                event,
                Joined { .. } | Left { .. } | Away { .. } | Back { .. } | Staked { .. }
            ),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RoomEvent {
    /// Someone took a seat. For a player who is a member already, it is a change of name.
    Joined {
        player: PlayerId,
        name: Name,
        bot: bool,
    },
    /// With `by_host`, the player cannot join again. That also bars one who was never a member.
    Left {
        player: PlayerId,
        by_host: bool,
    },
    Away {
        player: PlayerId,
        since_ms: Millis,
    },
    Back {
        player: PlayerId,
    },
    HostChanged {
        player: PlayerId,
    },
    /// Coins came in from a wallet, or from the house if `from` is `None`.
    Staked {
        from: Option<PlayerId>,
        amount: Coins,
    },
    /// Coins went out to a wallet, or to the house if `to` is `None`.
    Paid {
        to: Option<PlayerId>,
        amount: Coins,
        cause: String,
    },
    Paused,
    Resumed,
    ClocksRestarted,
    Ended,
    RematchOffered {
        room: RoomId,
    },
}
