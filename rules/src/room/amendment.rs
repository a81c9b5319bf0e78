//! Changes that reach a room from elsewhere in the hall, and that the game has no say in.

use super::{Change, Room, RoomEvent, Step, decide::still_open};
use crate::{Game, Millis, Name, PlayerId, Refusal, fair::Seed};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Amendment {
    /// A member changed the name of their account.
    Rename { player: PlayerId, name: Name },
    /// These players may not join, because the host removed them from the game before this one.
    Bar { players: Vec<PlayerId> },
}

impl<G: Game> Room<G> {
    /// Decides an amendment, as [`Room::step`] decides an input. A repeat yields no events.
    pub fn amend(
        &self,
        amendment: Amendment,
        now_ms: Millis,
        seeds: &mut dyn FnMut() -> Seed,
    ) -> Result<Change<G>, Refusal> {
        let mut step = Step::begin(self, now_ms, seeds);
        still_open(&step)?;
        match amendment {
            Amendment::Rename { player, name } => {
                let (name, member) =
                    (self.lobby.distinct_name(&player, name), step.member(&player)?);
                if member.name != name {
                    step.emit_room(RoomEvent::Joined { bot: member.bot, player, name });
                }
            }
            Amendment::Bar { players } => {
                for player in players {
                    if step.lobby().member(&player).is_none() && !step.lobby().has_removed(&player)
                    {
                        step.emit_room(RoomEvent::Left { player, by_host: true });
                    }
                }
            }
        }
        step.finish(G::Reply::default())
    }
}
