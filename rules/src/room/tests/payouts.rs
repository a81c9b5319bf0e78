//! Shows that `Sim` catches a game that pays wrongly.

use serde::{Deserialize, Serialize};

use crate::{
    Coins, Game, Millis, PlayerId, Refusal,
    fair::Seed,
    room::{Closing, Lobby, Member, RoomCommand, Step},
    sim::{Sim, player, private},
};

const STAKE: Coins = 100;

/// A game of two that player 0 wins as it starts. Its settings say whom it pays the pot to.
#[derive(Clone, Serialize, Deserialize)]
struct Walkover {
    payee: Option<PlayerId>,
}

impl Game for Walkover {
    const KIND: &'static str = "walkover";
    const VIEW_TYPE: &'static str = "walkover/state";

    type Settings = Option<PlayerId>;
    type Command = ();
    type Reply = ();
    type Event = ();
    type View = ();
    type Page = ();
    type Record = ();

    fn open(payee: &Option<PlayerId>, _: Seed, _: Millis) -> Self {
        Self { payee: payee.clone() }
    }

    fn start(step: &mut Step<Self>) -> Result<(), Refusal> {
        if let Some(payee) = step.game().payee.clone() {
            step.pay(&payee, 2 * STAKE, "pot");
        }
        step.report(&player(0), STAKE as i64, "Won");
        step.report(&player(1), -(STAKE as i64), "Lost");
        step.archive(0, ());
        step.end();
        Ok(())
    }

    fn apply(&mut self, (): &(), _: Millis) {}

    fn restart_clocks(&mut self, _: Millis) {}

    fn admit(_: &mut Step<Self>, _: &Member, _: Coins) -> Result<(), Refusal> {
        Ok(())
    }

    fn dismiss(_: &mut Step<Self>, _: &PlayerId, _: bool) -> Result<(), Refusal> {
        Ok(())
    }

    fn decide(_: &mut Step<Self>, _: &PlayerId, (): ()) -> Result<(), Refusal> {
        Ok(())
    }

    fn deadline(&self, _: &Lobby) -> Option<Millis> {
        None
    }

    fn on_deadline(_: &mut Step<Self>) {}

    fn close(_: &mut Step<Self>, _: Closing) {}

    fn view(&self, _: &Lobby, _: Option<&PlayerId>) {}

    fn vacancies(&self) -> usize {
        0
    }

    fn usual_stake(&self) -> Coins {
        STAKE
    }

    fn rematch(&self) -> Option<Self::Settings> {
        None
    }

    fn record(_: &[()], _: Option<&PlayerId>) -> Result<(), Refusal> {
        Ok(())
    }

    fn verify((): &()) -> Result<Vec<String>, String> {
        Ok(Vec::new())
    }
}

fn play(payee: Option<PlayerId>) -> Sim<Walkover> {
    let mut sim = Sim::open(private(), payee, 1);
    sim.join(0, STAKE).unwrap();
    sim.join(1, STAKE).unwrap();
    sim.ask(0, RoomCommand::Start).unwrap();
    sim
}

#[test]
fn a_game_that_pays_its_winner_passes() {
    assert_eq!(play(Some(player(0))).net_of(0), STAKE as i64);
}

#[test]
#[should_panic(expected = "the house keeps only what the rules give it")]
fn a_game_that_never_pays_its_winner_fails() {
    play(None);
}

#[test]
#[should_panic(expected = "p0 is paid what their results say")]
fn a_game_that_pays_the_loser_fails() {
    play(Some(player(1)));
}
