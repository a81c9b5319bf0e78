//! What a member can do in a room. Server functions, REST routes and sockets all come through here.

use parlour_rules::{
    Game, Name, PlayerId, Refusal, RoomId,
    room::{Amendment, Closing, Input, RoomCommand},
    wire::ClientMessage,
};
use serde::{
    Deserialize,
    de::{DeserializeOwned, IgnoredAny},
};

use super::{Rooms, Translation, any_room::AnyInput, commit::Proposal, log::Author};
use crate::{ActionId, Caller, Error, Result};

/// The answer to an input that has been stored in the log.
#[derive(Clone, Debug)]
pub struct Accepted {
    pub room: RoomId,
    /// The length of the log once it was added.
    pub seq: u64,
    /// The game's [`Game::Reply`], as JSON.
    pub reply: String,
}

impl Accepted {
    pub fn reply<R: DeserializeOwned>(&self) -> Result<R> {
        // The key was first used for a request with another kind of answer.
        serde_json::from_str(&self.reply).map_err(|_| Refusal::key_reused().into())
    }

    pub fn translated(self, translation: Option<&dyn Translation>) -> Self {
        let reply = translation.and_then(|it| it.translate(&self.reply)).unwrap_or(self.reply);
        Self { reply, ..self }
    }
}

/// The id that a command may claim for its sender.
#[derive(Deserialize)]
struct Sender {
    #[serde(rename = "playerId", alias = "alien_id")]
    player: Option<String>,
}

impl Caller {
    /// Checks an id that a request's body claims for its sender.
    pub fn must_be(&self, claimed: &str) -> Result<(), Refusal> {
        if claimed == self.id.as_str() {
            return Ok(());
        }
        Err(Refusal::forbidden("not_you", "The player id in the request is not your token's."))
    }

    pub(super) fn proposes(&self, action: impl ToString, input: impl Into<AnyInput>) -> Proposal {
        let (player, origin) = (self.id.clone(), Some(self.origin.clone()));
        let author = Author { player, action: action.to_string(), origin };
        Proposal { author: Some(author), ..Proposal::of(input) }
    }
}

impl Rooms {
    /// Does what a JSON command says: a [`RoomCommand`], a chat line, or a move of the room's game.
    pub async fn act(
        &self,
        room: RoomId,
        caller: &Caller,
        key: &ActionId,
        json: &str,
    ) -> Result<Accepted> {
        let sender: Sender = serde_json::from_str(json).map_err(Refusal::invalid_command)?;
        if let Some(claimed) = &sender.player {
            caller.must_be(claimed)?;
        }
        let player = caller.id.clone();
        // A game's move stays JSON until it reaches the room, which knows its game.
        let input = match ClientMessage::<IgnoredAny>::parse(json)? {
            ClientMessage::Chat { text } => {
                Box::pin(self.say(room, caller, key, &text)).await?;
                return Ok(Accepted { room, seq: 0, reply: "null".into() });
            }
            ClientMessage::Room(command) => Input::Room { player, command },
            _ => Input::Play { player, command: json.into() },
        };
        self.actions.count(&caller.id)?;
        self.registry.propose(room, &caller.proposes(key, input)).await
    }

    pub async fn play<G: Game>(
        &self,
        room: RoomId,
        caller: &Caller,
        key: &ActionId,
        command: G::Command,
    ) -> Result<G::Reply> {
        self.actions.count(&caller.id)?;
        let command = serde_json::to_string(&command)?;
        let proposal = caller.proposes(key, Input::Play { player: caller.id.clone(), command });
        self.registry.propose(room, &Proposal { game: Some(G::KIND), ..proposal }).await?.reply()
    }

    pub async fn ask(
        &self,
        room: RoomId,
        caller: &Caller,
        key: &ActionId,
        command: RoomCommand,
    ) -> Result<Accepted> {
        self.actions.count(&caller.id)?;
        self.ask_uncounted(room, caller, key, command).await
    }

    /// Adds bots for a caller who has just opened the room. This does not count against their
    /// action limit, because opening the room did.
    pub async fn add_bots(
        &self,
        room: RoomId,
        caller: &Caller,
        key: &ActionId,
        count: usize,
    ) -> Result<()> {
        for number in 0..count {
            let key = key.step(format_args!("bot{number}"));
            self.ask_uncounted(room, caller, &key, RoomCommand::AddBot).await?;
        }
        Ok(())
    }

    /// Shows a player's new name in every live room that they have a seat in. `by` is `None` for an
    /// operator, who is not in those rooms.
    pub(crate) async fn rename_in_rooms(
        &self,
        player: &PlayerId,
        name: &Name,
        by: Option<&Caller>,
    ) -> Result<()> {
        let rename = Amendment::Rename { player: player.clone(), name: name.clone() };
        let rename = match by {
            Some(caller) => caller.proposes(ActionId::random(), rename),
            None => Proposal::of(rename),
        };
        for seat in self.seats(player).await? {
            match self.registry.propose(seat.room, &rename).await {
                // A refusal means that the game has just ended, or the seat was just lost.
                Ok(_) | Err(Error::Refused(_)) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Calls a game off for the operator, and refunds its players.
    pub(crate) async fn void(&self, room: RoomId) -> Result<()> {
        self.registry.propose(room, &Proposal::of(Input::Close(Closing::Voided))).await.map(drop)
    }

    async fn ask_uncounted(
        &self,
        room: RoomId,
        caller: &Caller,
        key: &ActionId,
        command: RoomCommand,
    ) -> Result<Accepted> {
        let player = caller.id.clone();
        self.registry.propose(room, &caller.proposes(key, Input::Room { player, command })).await
    }
}
