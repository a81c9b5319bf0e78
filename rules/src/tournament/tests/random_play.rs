//! Whole tournaments, with letters that come late, out of order and twice.

use proptest::prelude::*;

use super::*;
use crate::{
    Game,
    fair::{Dice, Seed},
    room::Closing,
    sim::{player, seeded},
    tournament::{Ending, state::Table},
};

impl Night {
    /// The tournament's own books hold at every moment.
    fn assert_books(&self) {
        let game = self.main.room.game();
        let entries: u64 = game.field.iter().map(|it| u64::from(it.entries)).sum();
        assert_eq!(
            game.field.iter().map(|it| it.chips).sum::<u64>(),
            entries * game.options().stack
        );
        for (who, it) in game.field.iter().enumerate() {
            let seats = game.tables.iter().flat_map(|table| table.seats.iter().flatten());
            let count = seats.filter(|occupant| occupant.who == who).count();
            assert_eq!(count, usize::from(it.chips > 0 && game.ending.is_none()));
        }
    }

    /// With no letter on its way, the tables agree with the tournament.
    fn assert_tables_agree(&self) {
        let (game, view) = (self.main.room.game(), self.view());
        let open = self.tables.iter().filter(|(_, table)| !table.room.lobby().has_ended());
        assert_eq!(open.count(), view.tables.len());
        for (table, id) in game.tables.iter().zip(view.tables) {
            let (state, mut expected) = (self.state(id), Vec::new());
            let mut chips = state.pot + state.players.iter().map(|it| it.stack).sum::<u64>();
            for (seat, occupant) in table.seats.iter().enumerate() {
                let Some(it) = occupant.map(|occupant| &game.field[occupant.who]) else { continue };
                expected.push((seat, it.player.clone()));
                chips -= it.chips;
            }
            let seated = Vec::from_iter(state.players.into_iter().map(|it| (it.seat, it.id)));
            assert_eq!((seated, chips), (expected, 0));
        }
    }

    /// A table that was cleared since `before` is within one player of every other, unless another
    /// is short and waits for a third to finish its hand.
    fn assert_balanced(&self, before: &[Table]) {
        let tables = &self.main.room.game().tables;
        let cleared = |it: &Table| {
            before.iter().all(|old| (old.number, old.cleared) != (it.number, it.cleared))
        };
        for table in tables.iter().filter(|it| it.is_playing && cleared(it)) {
            assert!(tables.iter().all(|other| other.count().abs_diff(table.count()) <= 1));
        }
    }

    fn take_a_step(&mut self, dice: &mut Dice, calls_off: bool) {
        self.collect_post();
        let (someone, buy_in) = (dice.below(30) as usize, self.view().settings.buy_in);
        let open = self.tables.iter().filter(|(_, table)| !table.room.lobby().has_ended());
        let busy =
            Vec::from_iter(open.map(|(id, _)| *id).filter(|id| self.state(*id).clock_ms.is_some()));
        match dice.below(200) {
            0..=3 => _ = self.main.join(someone, buy_in),
            4..=15 => _ = self.main.input(Input::Rebuy { player: player(someone), stake: buy_in }),
            16 => _ = self.main.ask(someone + 1, RoomCommand::Leave),
            17 => _ = self.main.ask(0, RoomCommand::Pause),
            18..=37 => _ = self.main.ask(0, RoomCommand::Resume),
            38 if calls_off => {
                let why =
                    if someone.is_multiple_of(2) { Closing::Voided } else { Closing::Abandoned };
                self.main.input(Input::Close(why)).unwrap();
            }
            _ if self.main.room.deadline().is_some_and(|at_ms| at_ms <= self.main.now_ms) => {
                self.main.fire();
            }
            roll if !self.post.is_empty() && (roll < 100 || busy.is_empty()) => {
                let letter = self.post.swap_remove(dice.below(self.post.len() as u32) as usize);
                self.post.extend((roll % 7 == 0).then(|| letter.clone()));
                self.deliver(letter);
            }
            _ if busy.is_empty() => self.main.fire(),
            roll => {
                let id = busy[dice.below(busy.len() as u32) as usize];
                match self.state(id).to_act.filter(|actor| !self.main.room.lobby().is_bot(actor)) {
                    Some(_) if roll % 8 < 2 => self.act(id, all_in),
                    Some(_) if roll % 8 < 7 => self.act(id, fold),
                    _ => self.fire(id),
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_tournament_keeps_its_books_and_ends(
        seed: u8,
        players in 2..24usize,
        seats in 2..=9usize,
        bots in 0..3usize,
        late_levels in 0..3usize,
        has_ante: bool,
    ) {
        let first = Level { ante: if has_ante { 100 } else { 0 }, break_ms: 20_000, ..level(100) };
        let options = Options {
            levels: vec![first],
            level_ms: Some(90_000),
            late_levels,
            reentries: late_levels as u32,
            easy_bots: has_ante,
            ..options(seats)
        };
        let mut night = Night::open(options, players, seed.into());
        (0..bots).for_each(|_| night.main.ask(0, RoomCommand::AddBot).unwrap());
        night.main.ask(0, RoomCommand::Start).unwrap();
        night.assert_balanced(&[]);
        let (mut dice, calls_off) = (Seed([seed; 32]).dice("test", &[]), seed.is_multiple_of(4));
        for steps in 0.. {
            prop_assert!(steps < 20_000, "it does not end");
            let before = night.main.room.game().tables.clone();
            night.take_a_step(&mut dice, calls_off);
            night.assert_books();
            night.assert_balanced(&before);
            night.collect_post();
            if night.post.is_empty() {
                night.assert_tables_agree();
            }
            if night.main.room.lobby().has_ended() {
                break;
            }
        }
        night.deliver_all();
        night.assert_tables_agree();
        night.main.assert_replays();
        night.main.assert_view_parts_fit();

        let view = night.view();
        prop_assert!(calls_off || view.ending == Some(Ending::Won));
        prop_assert_eq!(view.places.len(), view.players);
        for (index, it) in view.places.iter().enumerate() {
            prop_assert!(it.place == index + 1 || it.place == view.places[index - 1].place);
        }
        let paid_in: u64 = view.places.iter().map(|it| 101 * u64::from(it.entries)).sum();
        prop_assert_eq!(view.places.iter().map(|it| it.prize).sum::<u64>(), paid_in);
        Tournament::verify(&night.main.record(Some(&player(0)))).unwrap();
        for table in night.tables.values() {
            table.assert_replays();
            prop_assert!(table.net.is_empty() && table.outcomes.is_empty(), "chips are not coins");
            Poker::verify(&table.record(None)).unwrap();
        }
    }
}
