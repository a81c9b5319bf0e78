//! What the host and the guests can ask of a party.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Event, MAX_PEOPLE, Party, running};
use crate::{Name, PlayerId, Refusal, RoomId, fair::Digest, room::Step};

const MAX_CORRECTION: i64 = 10_000;

/// All but `sit_out` are the host's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = PartyCommand))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Command {
    /// Opens a game, with the `settings` of `POST /api/rooms`, and seats the party. The game's own
    /// `start` then begins it.
    Play {
        game: String,
        #[cfg_attr(feature = "schema", schema(value_type = Option<Object>))]
        settings: Option<Value>,
    },
    /// Ends the game under way. What has been played counts. With `room`, only if it is that game.
    EndGame {
        room: Option<RoomId>,
    },
    /// Ends the evening, and any game under way.
    Finish,
    /// Leaves the sender out of the next games, or with `false` takes them back in. A host who sits
    /// out presents the games.
    SitOut {
        out: bool,
    },
    /// Leaves out a member who has gone home, and keeps their points.
    LeaveOut {
        player: PlayerId,
    },
    /// While the door is locked, only those who have been here can join.
    Lock {
        locked: bool,
    },
    HandOver {
        player: PlayerId,
    },
    /// Puts someone who has no phone on the board. The same name is the same person every evening.
    AddPerson {
        name: String,
    },
    /// Takes someone who has no phone, or who has left, off the board.
    RemovePerson {
        player: PlayerId,
    },
    /// Says who held a winning paper card. `room` is its game's, and by default the latest that the
    /// card won in.
    Credit {
        card: String,
        player: PlayerId,
        room: Option<RoomId>,
    },
    /// Adds points, or with a negative number takes them away.
    Correct {
        player: PlayerId,
        by: i64,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = PartyReply))]
#[non_exhaustive]
pub struct Reply {
    /// The game that `play` opened.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub room: Option<RoomId>,
    /// The id that `add_person` gave.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<PlayerId>,
}

pub(super) fn decide(
    step: &mut Step<Party>,
    sender: &PlayerId,
    command: Command,
) -> Result<Reply, Refusal> {
    if step.lobby().has_ended() {
        return Err(running::party_over());
    }
    if !matches!(command, Command::SitOut { .. }) {
        step.host_only(sender)?;
    }
    match command {
        // Only a hall knows the games. It opens the room, which then reports to the party.
        Command::Play { .. } => return Err(Refusal::invalid_command("a hall must open the game")),
        Command::EndGame { room } => running::end_game(step, room)?,
        Command::Finish => running::finish_after_game(step),
        Command::SitOut { out } => step.emit(Event::SatOut { player: sender.clone(), out }),
        Command::LeaveOut { player } => {
            step.emit(Event::SatOut { player: on_board(step, player)?, out: true });
        }
        Command::Lock { locked } => step.emit(Event::Locked(locked)),
        Command::HandOver { player } => step.make_host(&player)?,
        Command::AddPerson { name } => {
            return Ok(Reply { player: Some(add_person(step, name.parse()?)?), room: None });
        }
        Command::RemovePerson { player } if step.lobby().member(&player).is_some() => {
            let message = "That person is in the party. Remove them from the room.";
            return Err(Refusal::conflict("still_in_party", message));
        }
        Command::RemovePerson { player } => step.emit(Event::Struck(on_board(step, player)?)),
        Command::Credit { card, player, room } => credit(step, card, player, room)?,
        Command::Correct { by, .. } if !(-MAX_CORRECTION..=MAX_CORRECTION).contains(&by) => {
            let message = "A correction is at most 10,000 points, up or down.";
            return Err(Refusal::invalid("invalid_correction", message));
        }
        Command::Correct { player, by } => {
            step.emit(Event::Corrected { player: on_board(step, player)?, by });
        }
    }
    Ok(Reply::default())
}

fn on_board(step: &Step<Party>, player: PlayerId) -> Result<PlayerId, Refusal> {
    let unknown = || Refusal::not_found("not_on_board", "Nobody on the scoreboard has that id.");
    step.game().board.person(&player).ok_or_else(unknown)?;
    Ok(player)
}

fn add_person(step: &mut Step<Party>, name: Name) -> Result<PlayerId, Refusal> {
    let (people, folded) = (&step.game().board.people, name.folded());
    if people.iter().any(|person| person.name.folded() == folded) {
        let message = format!("Someone called {name} is on the scoreboard already.");
        return Err(Refusal::conflict("name_on_board", message).with("name", name));
    }
    if people.len() >= MAX_PEOPLE {
        return Err(party_full());
    }
    let digest = String::from(Digest::of("party/person", &[folded.as_bytes()]));
    let player: PlayerId = format!("person-{}", &digest[..24]).parse()?;
    step.emit(Event::Arrived { player: player.clone(), name, has_phone: false });
    Ok(player)
}

fn credit(
    step: &mut Step<Party>,
    card: String,
    player: PlayerId,
    room: Option<RoomId>,
) -> Result<(), Refusal> {
    let won_in = step.game().board.games.iter().rposition(|played| {
        room.is_none_or(|room| room == played.room) && played.cards().any(|it| *it == card)
    });
    let message = "No paper card with that serial has won in a finished game.";
    let game = won_in.ok_or(Refusal::not_found("no_such_win", message))?;
    step.emit(Event::Credited { game, card, player: on_board(step, player)? });
    Ok(())
}

pub(super) fn party_full() -> Refusal {
    Refusal::conflict("party_full", "This party is full.")
}
