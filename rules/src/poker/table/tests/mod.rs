mod fairness;
mod night;
mod random;
mod replay;
mod seats;
mod turns;

use crate::{
    Coins,
    poker::{Clocks, CommandKind, HandRecord, Page, Poker, Reveal, Settings, Stakes, View},
    sim::{Sim, player, private},
};

type Table = Sim<Poker>;

fn settings(seats: usize) -> Settings {
    let stakes = Stakes::new(5, 10, 0, seats).unwrap();
    Settings { stakes, reveal: Reveal::TableClose, clocks: Clocks::default() }
}

/// Player n sits in seat n. The first hand has been dealt, with the button in seat 0.
fn dealt(stacks: &[Coins]) -> Table {
    let mut table = Table::open(private(), settings(6), 1);
    for (number, stack) in stacks.iter().enumerate() {
        table.join(number, *stack).unwrap();
    }
    table.fire();
    table
}

impl Table {
    fn public(&self) -> View {
        self.room.view(None)
    }

    fn to_act(&self) -> Option<usize> {
        self.public().to_act.map(|id| id.as_str()[1..].parse().unwrap())
    }

    fn stack(&self, number: usize) -> Coins {
        self.public().player(&player(number)).unwrap().stack
    }

    fn act(&mut self, kind: CommandKind) {
        self.play(self.to_act().unwrap(), kind.into()).unwrap();
    }

    fn finish_with(&mut self, kind: CommandKind) {
        while self.to_act().is_some() {
            self.act(kind);
        }
    }

    fn hand(&self, number: u16) -> &HandRecord {
        match &self.pages[&number] {
            Page::Hand(hand) => hand,
            Page::Closed { .. } => panic!("page {number} is not a hand"),
        }
    }
}
