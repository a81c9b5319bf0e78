//! What a player can do.

use serde::{Deserialize, Serialize};

use super::{
    Ball, Bingo, Claim, Ending, Event, Grid, GridSource, Participation, Pattern, Selection, Status,
    flow,
};
use crate::{Coins, Game, Refusal, fair::Entropy, room::Step};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = BingoCommand))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Command {
    /// Picks numbers, or picks again. The game then waits for them to be placed. If its clock runs
    /// out first, an earlier grid of the same numbers stands.
    Select {
        numbers: Selection,
    },
    /// Places the selected numbers, and may add the player's part of the draw.
    Arrange {
        grid: Grid,
        entropy: Option<Entropy>,
    },
    /// Offers to stop waiting for more players, and may add the player's part of the draw.
    Ready {
        entropy: Option<Entropy>,
    },
    Claim,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = BingoReply))]
#[serde(tag = "result", rename_all = "snake_case")]
pub enum Reply {
    #[default]
    Done,
    Joined {
        status: Status,
        player_count: usize,
        pot: Coins,
    },
    Won {
        pot: Coins,
        pattern: Pattern,
    },
    /// A false claim is a move like any other: it is accepted, and costs the player the game.
    Kicked {
        missing_numbers: Vec<Ball>,
    },
}

pub(super) fn play(
    step: &mut Step<Bingo>,
    seat: usize,
    command: Command,
) -> Result<Reply, Refusal> {
    let game = step.game();
    let entropy = match (command, game.status) {
        (_, Status::Finished) => return Err(game_over(game)),
        (Command::Claim, Status::Active) => return claim(step, seat),
        (Command::Claim, _) => {
            return Err(Refusal::conflict("not_started", "No numbers have been called yet.")
                .with("game", Bingo::KIND));
        }
        (_, Status::Active) => {
            return Err(Refusal::conflict(
                "already_started",
                "Calling has begun; grids are final.",
            )
            .with("reason", "grids_final"));
        }
        (Command::Select { numbers }, _) => {
            step.emit(Event::Selected { seat, numbers });
            None
        }
        (Command::Arrange { grid, entropy }, _) => {
            let unpicked = || Refusal::conflict("select_first", "Select your nine numbers first.");
            grid.check_against(&game.seats[seat].numbers.ok_or_else(unpicked)?)?;
            step.emit(Event::Arranged { seat, grid, source: GridSource::Player });
            entropy
        }
        (Command::Ready { entropy }, _) => {
            step.emit(Event::Readied { seat });
            entropy
        }
    };
    // Only a seat's first entropy counts. The device that sent it will look for it in the record,
    // so a second device must not replace it.
    if let Some(entropy) = entropy.filter(|_| step.game().seats[seat].entropy.is_none()) {
        step.emit(Event::Stirred { seat, entropy });
    }
    Ok(Reply::Done)
}

pub(super) fn claim(step: &mut Step<Bingo>, seat: usize) -> Result<Reply, Refusal> {
    let game = step.game();
    let Some((grid, _)) = game.seats[seat].grid.filter(|_| game.seats[seat].is_playing()) else {
        return Err(Refusal::forbidden("kicked", "A false claim put you out of this game."));
    };
    let (verdict, calls, pot) = (grid.judge(game.called()), game.called().len(), game.pot());
    step.emit(Event::Claimed(Claim { seat, calls, pattern: verdict.as_ref().ok().copied() }));
    Ok(match verdict {
        Ok(pattern) => {
            flow::finish(step, Ending::Won);
            Reply::Won { pot, pattern }
        }
        Err(missing_numbers) => {
            step.emit(Event::Dropped { seat, standing: Participation::Kicked });
            Reply::Kicked { missing_numbers }
        }
    })
}

fn game_over(game: &Bingo) -> Refusal {
    let Some((seat, _)) = Claim::winning(&game.claims) else {
        return Refusal::conflict("game_over", "This game is over.");
    };
    let winner = &game.seats[seat].name;
    Refusal::conflict("game_over", format!("{winner} has already won this game."))
        .with("winner", winner)
}
