mod absence;
mod cards;
mod hosts;
mod play;
mod random_play;
mod records;
mod rooms;

use super::*;
use crate::{
    fair::Entropy,
    room::{Access, Input, RoomCommand},
    sim::{Sim, matched, player, private},
};

const STAKE: Coins = TIERS[0];

fn lobby(access: Access, players: usize) -> Sim<Bingo> {
    let mut sim = Sim::open(access, Settings::tier(STAKE, Clocks::default()).unwrap(), 1);
    for number in 0..players {
        sim.join(number, STAKE).unwrap();
    }
    sim
}

/// Player 0 holds 1 to 9, player 1 holds 2 to 10, and so on.
fn grid_of(number: usize) -> Grid {
    Selection::new(&Ball::all().skip(number).take(9).collect::<Vec<_>>()).unwrap().into()
}

fn arrange(sim: &mut Sim<Bingo>, number: usize) {
    let (grid, entropy) = (grid_of(number), Some(Entropy([number as u8; 32])));
    sim.play(number, Command::Select { numbers: grid.selection() }).unwrap();
    sim.play(number, Command::Arrange { grid, entropy }).unwrap();
}

/// A private game, hosted by player 0, just before its first ball.
fn calling(players: usize) -> Sim<Bingo> {
    let mut sim = lobby(private(), players);
    (0..players).for_each(|number| arrange(&mut sim, number));
    sim.ask(0, RoomCommand::Start).unwrap();
    sim
}

fn call_until_line(sim: &mut Sim<Bingo>, number: usize) {
    while grid_of(number).judge(sim.room.game().called()).is_err() {
        sim.fire();
    }
}

fn run_out(sim: &mut Sim<Bingo>) {
    while !sim.room.lobby().has_ended() {
        sim.fire();
    }
}

fn status(sim: &Sim<Bingo>) -> Status {
    sim.room.view(None).status
}

fn code<T: std::fmt::Debug>(result: Result<T, Refusal>) -> &'static str {
    result.unwrap_err().code
}
