mod cards;
mod items;
mod patterns;
mod play;
mod random_play;
mod records;
mod seats;

use serde_json::{Value, json};

use super::*;
use crate::{
    room::RoomCommand,
    sim::{Sim, private},
};

const HOST: usize = 0;

fn settings(options: Value) -> Result<Settings, Refusal> {
    Settings::new(serde_json::from_value(options).unwrap(), Clocks::default())
}

/// A started game in which the host and `guests` others have seats.
fn started(options: Value, guests: usize, seed: u64) -> Sim<ClassicBingo> {
    let mut sim = Sim::open(private(), settings(options).unwrap().into(), seed);
    (0..=guests).for_each(|number| assert!(join(&mut sim, number).is_ok()));
    sim.ask(HOST, RoomCommand::Start).unwrap();
    sim
}

fn join(sim: &mut Sim<ClassicBingo>, number: usize) -> Result<Reply, Refusal> {
    sim.join(number, sim.room.usual_stake())
}

fn send(sim: &mut Sim<ClassicBingo>, number: usize, command: Value) -> Result<Reply, Refusal> {
    sim.play(number, serde_json::from_value(command).unwrap())
}

fn call(sim: &mut Sim<ClassicBingo>) {
    send(sim, HOST, json!({ "type": "call" })).unwrap();
}

fn call_all(sim: &mut Sim<ClassicBingo>) {
    while public(sim).called.len() < public(sim).settings.balls.count().into() {
        call(sim);
    }
}

fn claim(sim: &mut Sim<ClassicBingo>, number: usize) -> Result<Reply, Refusal> {
    send(sim, number, json!({ "type": "claim" }))
}

fn check(sim: &mut Sim<ClassicBingo>, serial: impl ToString) -> Result<Reply, Refusal> {
    send(sim, HOST, json!({ "type": "check", "serial": serial.to_string() }))
}

fn public(sim: &Sim<ClassicBingo>) -> PublicView {
    sim.room.public_view()
}

fn paper_card(balls: Balls, number: u16) -> Card {
    Deck::named(&DeckName::default(), balls).cards(number..=number)[0]
}

fn numbers(card: &Card) -> Vec<u8> {
    card.rows.squares().iter().flatten().copied().collect()
}

#[track_caller]
fn refusal<T: std::fmt::Debug>(result: Result<T, Refusal>) -> &'static str {
    result.unwrap_err().code
}

fn has_won(reply: Result<Reply, Refusal>) -> bool {
    matches!(reply.unwrap(), Reply::Won { .. })
}
