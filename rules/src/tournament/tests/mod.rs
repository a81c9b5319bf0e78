//! A tournament and its tables without a server. The test chooses when each letter arrives.

mod flow;
mod random_play;

use std::collections::BTreeMap;

use super::{Level, Options, PublicView, Settings, Tournament};
use crate::{
    RoomId,
    poker::{self, Clocks, CommandKind, Poker},
    room::{Input, Letter, RoomCommand},
    sim::{Sim, private},
};

struct Night {
    main: Sim<Tournament>,
    tables: BTreeMap<RoomId, Sim<Poker>>,
    /// Each with its sender.
    post: Vec<(RoomId, Letter)>,
}

fn level(big_blind: u64) -> Level {
    Level { small_blind: big_blind / 2, big_blind, ..Level::default() }
}

fn options(seats: usize) -> Options {
    let levels = vec![level(20), level(40)];
    let level_ms = Some(3_600_000);
    Options { buy_in: 101, stack: 1_000, seats, level_ms, levels, ..Options::default() }
}

impl Night {
    fn open(options: Options, players: usize, seed: u64) -> Self {
        let buy_in = options.buy_in;
        let settings = Settings::new(options, Clocks::default()).unwrap();
        let mut main = Sim::open(private(), settings, seed);
        (0..players).for_each(|number| main.join(number, buy_in).unwrap());
        Self { main, tables: BTreeMap::new(), post: Vec::new() }
    }

    /// The first hands have been dealt.
    fn started(options: Options, players: usize) -> Self {
        let mut night = Self::open(options, players, 1);
        night.main.ask(0, RoomCommand::Start).unwrap();
        night.deliver_all();
        night.view().tables.into_iter().for_each(|table| night.fire(table));
        night
    }

    fn view(&self) -> PublicView {
        self.main.room.public_view()
    }

    fn table(&mut self, id: RoomId) -> &mut Sim<Poker> {
        let table = self.tables.get_mut(&id).unwrap();
        table.now_ms = table.now_ms.max(self.main.now_ms);
        table
    }

    fn state(&self, id: RoomId) -> poker::View {
        self.tables[&id].room.view(None)
    }

    fn fire(&mut self, id: RoomId) {
        self.table(id).fire();
        self.main.now_ms = self.tables[&id].now_ms;
    }

    fn collect_post(&mut self) {
        let id = self.main.room.lobby().id;
        self.post.extend(self.main.letters.drain(..).map(|letter| (id, letter)));
        for (id, table) in &mut self.tables {
            self.post.extend(table.letters.drain(..).map(|letter| (*id, letter)));
        }
    }

    fn deliver(&mut self, (from, letter): (RoomId, Letter)) {
        let outcome = match letter.child {
            None => self.main.receive(from, &letter.body),
            Some(child) => {
                let settings = serde_json::from_str(&child.settings).unwrap();
                let seed = self.main.now_ms + self.tables.len() as u64;
                let open = || Sim::open_as(letter.to, child.access, settings, seed);
                self.tables.entry(letter.to).or_insert_with(open);
                self.table(letter.to).receive(from, &letter.body)
            }
        };
        assert!(outcome.err().is_none_or(|refusal| refusal.code == "game_over"));
    }

    fn deliver_all(&mut self) {
        self.collect_post();
        while let Some(letter) = self.post.pop() {
            self.deliver(letter);
            self.collect_post();
        }
    }

    fn act(&mut self, id: RoomId, choose: impl FnOnce(poker::Options) -> poker::Command) {
        let player = self.state(id).to_act.unwrap();
        let command = choose(self.tables[&id].room.view(Some(&player)).options.unwrap());
        self.table(id).input(Input::Play { player, command }).unwrap();
    }

    /// Plays the table's hand out, waits out the pause, and delivers all that follows.
    fn finish_hand(&mut self, id: RoomId, choose: impl Fn(poker::Options) -> poker::Command) {
        while self.state(id).to_act.is_some() {
            self.act(id, &choose);
        }
        self.fire(id);
        self.deliver_all();
    }
}

fn fold(_: poker::Options) -> poker::Command {
    CommandKind::Fold.into()
}

fn all_in(options: poker::Options) -> poker::Command {
    options.raise.map_or(CommandKind::Call.into(), |(_, most)| CommandKind::Raise.with_amount(most))
}
