//! What the players and the host can do.

use serde::{Deserialize, Serialize};

use super::{Card, ClassicBingo, Ending, Event, Options, Pattern, Status, calling, claims};
use crate::{PlayerId, Refusal, fair::Entropy, room::Step};

/// All but `claim` and `stir` are the host's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = ClassicBingoCommand))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Command {
    /// Claims the open prize with one card, or with all of the player's. `prize` is the view's
    /// `open_prize`, and keeps a delayed claim from counting as a false one for the next prize.
    Claim {
        serial: Option<String>,
        prize: Option<usize>,
    },
    /// Adds the player's part of the draw, before the first ball. It can be done once.
    Stir {
        entropy: Entropy,
    },
    /// Calls the next ball. After the last prize or the last ball it ends the game. `ball` is the one
    /// from a real cage. `turn` is the view's, and keeps two desks from calling one ball each.
    Call {
        ball: Option<u64>,
        turn: Option<u32>,
    },
    /// Takes back the last ball from a real cage, and whatever was won since.
    Undo {
        turn: Option<u32>,
    },
    /// Claims for the card with this serial.
    Check {
        serial: String,
    },
    Adjust {
        settings: Box<Options>,
    },
    /// Ends the game early. What has been won stands.
    Stop,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = ClassicBingoReply))]
#[serde(tag = "result", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reply {
    #[default]
    Done,
    /// `cards` are those that won, when `calls` balls had been called.
    Won {
        #[cfg_attr(feature = "schema", schema(value_type = String))]
        prize: Pattern,
        calls: usize,
        cards: Vec<Card>,
    },
    /// `cards` are those that were tried.
    NotYet {
        #[cfg_attr(feature = "schema", schema(value_type = String))]
        prize: Pattern,
        calls: usize,
        cards: Vec<Card>,
    },
}

pub(super) fn decide(
    step: &mut Step<ClassicBingo>,
    player: &PlayerId,
    command: Command,
) -> Result<Reply, Refusal> {
    let game = step.game();
    check_allowed(game, &command, step.lobby().is_host(player))?;
    let seatless = || Refusal::forbidden("not_in_room", "You are not playing in this room.");
    let seat = game.seat_of(player).ok_or_else(seatless)?;
    match command {
        Command::Claim { serial, .. } => {
            return claims::claim(step, seat, serial.map(|it| it.parse()).transpose()?);
        }
        Command::Check { serial } => return claims::check(step, serial.parse()?),
        // The device that sent the first will look for it in the record, so it cannot be replaced.
        Command::Stir { entropy } if game.seats[seat].entropy.is_some_and(|it| it != entropy) => {
            return Err(Refusal::conflict(
                "already_stirred",
                "You have added to this draw already.",
            ));
        }
        Command::Stir { entropy } => step.emit(Event::Stirred { seat, entropy }),
        Command::Call { ball, .. } => calling::call(step, ball)?,
        Command::Undo { .. } => calling::undo(step)?,
        Command::Adjust { settings } => {
            step.emit(Event::Adjusted(game.settings.adjusted(*settings, game.has_called())?));
        }
        Command::Stop => calling::finish(step, Ending::Stopped),
    }
    Ok(Reply::Done)
}

/// Whether it is this player's command to give, and the moment for it.
fn check_allowed(game: &ClassicBingo, command: &Command, is_host: bool) -> Result<(), Refusal> {
    use Command::{Call, Check, Claim, Stir, Undo};
    Err(match command {
        _ if game.ending.is_some() => Refusal::conflict("game_over", "This game is over."),
        _ if !is_host && !matches!(command, Claim { .. } | Stir { .. }) => {
            Refusal::forbidden("host_only", "Only the host can do that.")
        }
        Claim { .. } | Check { .. } if game.called.is_empty() => calling::no_ball_yet(),
        Claim { prize: Some(prize), .. } if *prize != game.open_prize() => {
            Refusal::conflict("prize_closed", "That prize is not open.")
        }
        Stir { .. } if game.has_called() => {
            Refusal::conflict("draw_fixed", "The draw was fixed when the first ball was called.")
        }
        Call { .. } if game.status() == Status::Waiting => {
            Refusal::conflict("not_started", "Start the game first.").with("reason", "start_first")
        }
        Call { turn: Some(turn), .. } | Undo { turn: Some(turn) } if *turn != game.turn => {
            Refusal::conflict("stale_call", "Another ball was called just before that.")
        }
        _ => return Ok(()),
    })
}
