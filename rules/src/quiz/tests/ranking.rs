//! Who wins, and what reaches the leaderboard.

use super::*;
use crate::Game;

/// Two players name the first of two birds, player 0 sooner. The second bird is open.
fn tied(settings: Settings) -> Sim<Quiz> {
    let mut sim = started_with(settings, 2, 1);
    sim.guess(0, true).unwrap();
    sim.guess(1, true).unwrap();
    sim.fire();
    sim
}

fn two_questions() -> Settings {
    settings(Setup { length: 2, multiplayer: true, ..Setup::default() }, birds(20)).unwrap()
}

#[test]
fn a_leaver_loses_a_tie_whoever_answers_the_last_question() {
    for (leaver_answers, stayer_answers) in
        [(false, true), (false, false), (true, true), (true, false)]
    {
        let mut sim = tied(two_questions());
        if leaver_answers {
            sim.guess(0, false).unwrap();
        }
        sim.ask(0, RoomCommand::Leave).unwrap();
        if stayer_answers {
            sim.guess(1, false).unwrap();
        } else {
            sim.play(1, Command::Reveal { sequence: 2 }).unwrap();
        }
        assert_eq!(sim.table(), ["p1 1", "p0 1"]);
        assert!(Quiz::verify(&sim.record(None)).is_ok());
        sim.ask(1, RoomCommand::Leave).unwrap();
        assert_eq!(sim.view(0).standings, sim.record(None).standings, "the result is final");
    }
}

#[test]
fn walking_away_loses_a_tie_and_coming_back_does_not() {
    let mut sim = tied(two_questions());
    sim.set_present(0, false);
    sim.guess(1, false).unwrap();
    assert_eq!(sim.table(), ["p1 1", "p0 1"]);

    let mut sim = tied(two_questions());
    sim.guess(0, false).unwrap();
    sim.ask(0, RoomCommand::Leave).unwrap();
    sim.join(0, 0).unwrap();
    sim.guess(1, false).unwrap();
    assert_eq!(sim.table(), ["p0 1", "p1 1"]);
}

#[test]
fn a_game_stored_without_a_tie_rule_keeps_the_first_one() {
    let mut stored = serde_json::to_value(two_questions()).unwrap();
    stored.as_object_mut().unwrap().remove("ties").unwrap();
    let mut sim = tied(serde_json::from_value(stored).unwrap());
    sim.ask(0, RoomCommand::Leave).unwrap();
    sim.guess(1, false).unwrap();
    assert_eq!(sim.table(), ["p0 1", "p1 1"]);
    let record = sim.record(None);
    assert_eq!((record.version, Quiz::verify(&record).is_ok()), (1, true));
    assert!(Quiz::verify(&Record { version: 2, ..record }).unwrap_err().contains("ranking"));

    let mut rematch = tied(sim.room.rematch_settings().unwrap());
    rematch.ask(0, RoomCommand::Leave).unwrap();
    assert_eq!(rematch.table(), ["p1 1", "p0 1"]);
}

#[test]
fn a_bird_earns_one_point_and_a_handful_of_birds_earn_none() {
    for (askable, points) in [(1, 0), (RANKED_BIRDS - 1, 0), (RANKED_BIRDS, RANKED_BIRDS as i64)] {
        let mut birds = birds(20);
        birds.iter_mut().skip(askable).for_each(|bird| bird.clips.clear());
        let setup = Setup { length: 100, repeat: true, ..Setup::default() };
        let mut sim = started_with(settings(setup, birds).unwrap(), 1, 1);
        (0..100).for_each(|_| drop(sim.guess(0, true).unwrap()));
        let outcome = &sim.outcomes[0];
        assert_eq!((outcome.score, &*outcome.summary), (points, "Named 100 of 100 birds"));
    }
}

#[test]
fn leaving_counts_only_the_birds_that_were_answered() {
    let mut sim = started(Level::Beginner, 5, 1, 1);
    sim.guess(0, true).unwrap();
    sim.ask(0, RoomCommand::Leave).unwrap();
    assert_eq!((sim.view(0).progress(), &*sim.view(0).standings[0].marks), (1, "y"));
    assert_eq!(sim.outcomes[0].summary, "Named 1 of 1 bird");
    assert!(Quiz::verify(&sim.record(None)).is_ok());
    sim.assert_replays();
}

#[test]
fn nobody_comes_first_without_naming_a_bird() {
    let mut sim = started(Level::Beginner, 1, 2, 1);
    sim.guess(0, false).unwrap();
    sim.guess(1, false).unwrap();
    assert_eq!(sim.outcomes[0].summary, "Named 0 of 1 bird");
}

#[test]
fn a_result_has_a_place_only_if_somebody_scored() {
    let results = |right| {
        let mut sim = started(Level::Beginner, 1, 2, 1);
        sim.guess(1, right).unwrap();
        let command = Command::Answer { sequence: 1, species_id: None, name: None };
        let reports = sim.results_of(crate::room::Input::Play { player: sim::player(0), command });
        Vec::from_iter(reports.into_iter().map(|(report, summary)| (report.result, summary)))
    };
    let second = PlayerResult::Placed { place: 2, players: 2, right: 0, asked: 1 };
    assert_eq!(results(true)[1], (second, "2nd of 2, with 0 of 1 bird".into()));
    let unranked = PlayerResult::Named { right: 0, asked: 1 };
    assert_eq!(results(false)[1], (unranked, "Named 0 of 1 bird".into()));
}
