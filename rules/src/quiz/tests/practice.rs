//! The game of the day, practice games, and the lessons that any game leaves.

use proptest::prelude::*;

use super::*;
use crate::{Game, room::Input, sim::player};

fn solo(length: u16) -> Settings {
    settings(Setup { length, ..Setup::default() }, birds(20)).unwrap()
}

fn daily(room_seed: u64) -> Sim<Quiz> {
    started_with(solo(3).for_day(20_000, Seed([9; 32])), 1, room_seed)
}

fn record(sim: &Sim<Quiz>, viewer: Option<usize>) -> Result<Record, Refusal> {
    Quiz::record(&Vec::from_iter(sim.pages.values().cloned()), viewer.map(player).as_ref())
}

#[test]
fn every_room_of_a_day_asks_the_same_and_shows_the_answers_only_to_its_player() {
    let (mut sim, mut other) = (daily(1), daily(2));
    for asked in 1..=3 {
        assert_eq!(sim.view(0).question.unwrap().options, other.view(0).question.unwrap().options);
        assert_eq!(sim.guess(0, true).unwrap().species, other.guess(0, false).unwrap().species);
        assert_eq!(sim.view(0).reveals.last().unwrap().sequence, asked);
        assert_eq!((sim.room.view(None).reveals, sim.view(7).reveals), (vec![], vec![]));
    }
    assert_eq!(sim.room.view(None).progress(), 3);
    assert!(sim.quiz().rematch().is_none());

    for stranger in [None, Some(7)] {
        assert_eq!(record(&sim, stranger).unwrap_err().code, "private_record");
    }
    let own = record(&sim, Some(0)).unwrap();
    Quiz::verify(&own).unwrap();
    assert_eq!((own.view(Some(&player(0))).reveals.len(), own.view(None).reveals.len()), (3, 0));
    sim.assert_replays();
}

#[test]
fn leaving_the_game_of_the_day_early_does_not_yield_its_seed() {
    let mut sim = daily(1);
    sim.guess(0, true).unwrap();
    sim.ask(0, RoomCommand::Leave).unwrap();
    assert_eq!(record(&sim, Some(0)).unwrap_err().code, "private_record");
}

#[test]
fn a_result_carries_what_was_missed_and_what_it_was_taken_for() {
    let mut sim = started_with(solo(3), 1, 1);
    let (named, missed) = (sim.guess(0, true).unwrap(), sim.guess(0, false).unwrap());
    let pass = Command::Answer { sequence: 3, species_id: None, name: None };
    let (report, _) = sim.results_of(Input::Play { player: player(0), command: pass }).remove(0);
    let recall = |species: Species, is_right, mistaken_for| Recall {
        item: species.scientific_name,
        is_right,
        mistaken_for,
    };
    let taken_for = format!("Parus {}.", missed.answer.species_id.unwrap());
    let recalls = [
        recall(named.species, true, None),
        recall(missed.species, false, Some(taken_for)),
        recall(sim.bird(), false, None),
    ];
    assert_eq!(report.lesson.unwrap().recalls, recalls);
}

proptest! {
    #![proptest_config(sim::seeded(50))]

    #[test]
    fn practice_asks_its_plan_and_leaves_out_what_cannot_be_asked(seed: [u8; 32]) {
        let plan = vec![vec![5, 1, 2, 3], vec![99, 1, 2, 3], vec![], vec![2, 5, 7, 9]];
        let mut sim = started_with(solo(2).for_practice(plan, &mut Seed(seed).dice("", &[])), 1, 1);
        for (bird, options) in [(5, [1, 2, 3, 5]), (2, [2, 5, 7, 9])] {
            let mut shown = Vec::from_iter(sim.view(0).question.unwrap().options.iter().map(|it| it.id));
            shown.sort_unstable();
            prop_assert_eq!((shown, sim.guess(0, true).unwrap().species.id), (options.to_vec(), bird));
        }
        sim.assert_replays();
        let proved = Quiz::verify(&sim.record(None)).unwrap();
        prop_assert!(!proved.concat().contains("follow from the seed"));
    }
}
