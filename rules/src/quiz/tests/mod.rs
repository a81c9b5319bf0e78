mod crowds;
mod flow;
mod leaks;
mod night;
mod ranking;
mod records;
mod sets;
mod typing;

use super::*;
use crate::{
    Refusal,
    fair::Seed,
    room::{Access, RoomCommand},
    sim::{self, Sim},
};

/// `count` birds with two clips each.
fn birds(count: usize) -> Vec<Bird> {
    let bird = |number| {
        let clip = |take| Clip {
            file: format!("file-{number}-{take}"),
            mime: "image/png".into(),
            credit: Credit {
                author: format!("Author {number}."),
                licence: "CC0-1.0".into(),
                source: format!("https://example.org/{number}/"),
            },
        };
        Bird {
            name: format!("Mésange {number}."),
            english_name: Some(format!("Tit {number}.")),
            scientific_name: format!("Parus {number}."),
            family: "Paridae".into(),
            clips: vec![clip(0), clip(1)],
        }
    };
    (1..=count).map(bird).collect()
}

fn settings(setup: Setup, birds: Vec<Bird>) -> Result<Settings, Refusal> {
    Settings::new(setup, Clocks::default(), birds, &mut Seed([3; 32]).dice("test", &[]))
}

/// A game at its first question: solo for one player, else multiplayer with player 0 as host.
fn started(level: Level, length: u16, players: usize, seed: u64) -> Sim<Quiz> {
    let setup = Setup { level, length, multiplayer: players > 1, ..Setup::default() };
    started_with(settings(setup, birds(20)).unwrap(), players, seed)
}

fn started_with(settings: Settings, players: usize, seed: u64) -> Sim<Quiz> {
    let access = if settings.setup.multiplayer { sim::private() } else { Access::Solo };
    let mut sim = Sim::open(access, settings, seed);
    (0..players).for_each(|number| drop(sim.join(number, 0).unwrap()));
    sim.ask(0, RoomCommand::Start).unwrap();
    sim
}

impl Sim<Quiz> {
    fn quiz(&self) -> &Quiz {
        self.room.game()
    }

    fn bird(&self) -> Species {
        self.quiz().rounds.last().unwrap().species.clone()
    }

    fn answer(&mut self, player: usize, id: Option<u16>, name: &str) -> Result<Verdict, Refusal> {
        let (sequence, name) = (self.quiz().sequence(), Some(name.to_owned()));
        let reply = self.play(player, Command::Answer { sequence, species_id: id, name })?;
        Ok(reply.verdict.unwrap())
    }

    /// Answers rightly or wrongly, at any level.
    fn guess(&mut self, player: usize, right: bool) -> Result<Verdict, Refusal> {
        let bird = self.bird().id;
        let mut options = self.quiz().rounds.last().unwrap().options.iter().map(|it| it.id);
        let wrong = options.find(|id| *id != bird).unwrap_or(bird % 20 + 1);
        self.answer(player, Some(if right { bird } else { wrong }), "")
    }

    /// Players' ids and scores, best first.
    fn table(&self) -> Vec<String> {
        let standings = self.room.view(None).standings;
        standings.iter().map(|it| format!("{} {}", it.player, it.score)).collect()
    }
}
