use super::*;
use crate::{Game, room::Input, sim::player};

fn code<T>(result: Result<T, Refusal>) -> &'static str {
    result.err().expect("a refusal").code
}

#[test]
fn a_solo_game_has_no_clock_and_goes_straight_on() {
    let mut sim = started(Level::Beginner, 3, 1, 1);
    assert_eq!(code(sim.join(1, 0)), "solo_game");
    for (sequence, right) in (1..).zip([true, false, true]) {
        let view = sim.view(0);
        assert_eq!((view.progress(), view.deadline_ms), (sequence, None));
        let bird = sim.bird();
        let verdict = sim.guess(0, right).unwrap();
        assert_eq!((verdict.answer.correct, &verdict.species), (right, &bird));
        assert_eq!(sim.view(0).reveals.last().unwrap().species, bird);
    }
    assert!(sim.room.lobby().has_ended() && sim.room.lobby().is_ranked());
    assert_eq!((sim.view(0).reveals.len(), &*sim.view(0).standings[0].marks), (3, "yny"));
    assert_eq!((sim.outcomes[0].score, &*sim.outcomes[0].summary), (2, "Named 2 of 3 birds"));
    assert_eq!(code(sim.guess(0, true)), "game_over");
}

#[test]
fn only_a_game_with_a_checklist_archives_its_settings_for_it() {
    let plain = |level| settings(Setup { level, ..Setup::default() }, birds(20)).unwrap();
    let archives = |settings| Quiz::open(&settings, Seed([1; 32]), 0).archives_settings();
    assert!(archives(plain(Level::Intermediate).without_checklist_page()));
    assert!(!archives(plain(Level::Advanced).without_checklist_page()));
    assert!(!archives(plain(Level::Intermediate)));
}

#[test]
fn a_typed_answer_may_be_any_of_the_birds_names() {
    let mut sim = started(Level::Intermediate, 9, 1, 2);
    assert!(matches!(&sim.pages[&Page::CHECKLIST], Page::Checklist(list) if list.len() == 20));
    assert!(sim.view(0).question.unwrap().options.is_empty());
    assert_eq!(code(sim.answer(0, None, &"x".repeat(101))), "invalid_answer");
    assert_eq!(code(sim.answer(0, Some(21), "")), "not_an_option");
    let tries = [(" MESANGE-#", true), ("parus #", true), ("Tit #", true), ("Mésange", false)];
    for (typed, right) in tries.into_iter().chain([("", false), ("?", false)]) {
        let typed = typed.replace('#', &sim.bird().id.to_string());
        assert_eq!(sim.answer(0, None, &typed).unwrap().answer.correct, right, "{typed}");
    }
}

#[test]
fn only_an_option_of_the_open_question_is_taken() {
    let mut sim = started(Level::Advanced, 3, 2, 3);
    let options = sim.view(0).question.unwrap().options;
    let outsider = (1..).find(|id| options.iter().all(|option| option.id != *id));
    assert_eq!(code(sim.answer(0, outsider, "")), "not_an_option");
    assert_eq!(code(sim.answer(0, None, "Dodo")), "not_an_option");
    let pass = |sequence| Command::Answer { sequence, species_id: None, name: None };
    assert_eq!(code(sim.play(0, pass(2))), "question_not_found");
    assert_eq!(code(sim.play(7, pass(1))), "not_in_room");
    sim.fire();
    assert_eq!(code(sim.play(0, pass(1))), "question_closed");
    sim.fire();
    assert_eq!(code(sim.play(0, pass(1))), "question_closed");
}

#[test]
fn the_first_answer_stands_even_after_leaving() {
    let mut sim = started(Level::Beginner, 3, 2, 4);
    let first = sim.guess(1, false).unwrap();
    assert_eq!(sim.guess(1, true).unwrap(), first);
    sim.ask(1, RoomCommand::Leave).unwrap();
    sim.join(1, 0).unwrap();
    assert_eq!(sim.guess(1, true).unwrap(), first);
    sim.guess(0, true).unwrap();
    assert_eq!(sim.table(), ["p0 1", "p1 0"]);
}

#[test]
fn a_round_ends_when_everyone_present_has_answered() {
    let mut sim = started(Level::Beginner, 5, 3, 5);
    sim.guess(0, true).unwrap();
    sim.guess(1, true).unwrap();
    assert_eq!(sim.view(0).stage, Stage::Question);
    sim.set_present(2, false);
    assert_eq!(sim.view(0).stage, Stage::Reveal);

    sim.fire();
    sim.guess(0, true).unwrap();
    sim.ask(1, RoomCommand::Leave).unwrap();
    assert_eq!(sim.view(0).stage, Stage::Reveal);
    assert_eq!(sim.table(), ["p0 2", "p1 1", "p2 0"]);

    sim.fire();
    sim.set_present(0, false);
    assert_eq!(sim.view(0).stage, Stage::Question, "an empty room does not race ahead");
}

#[test]
fn the_clock_allows_for_loading_and_restarts_after_an_outage() {
    let mut sim = started(Level::Beginner, 2, 2, 6);
    assert_eq!(sim.view(0).deadline_ms, Some(sim.now_ms + 32_000));
    sim.now_ms += 31_000;
    sim.input(Input::RestartClocks).unwrap();
    assert_eq!(sim.view(0).deadline_ms, Some(sim.now_ms + 32_000));
    sim.fire();
    let view = sim.view(0);
    assert_eq!((view.stage, view.deadline_ms), (Stage::Reveal, Some(sim.now_ms + 4_000)));
    sim.fire();
    sim.fire();
    assert!(sim.room.lobby().has_ended());
    assert!(sim.outcomes.is_empty(), "nobody played");
}

#[test]
fn only_the_host_skips_and_only_once() {
    let mut sim = started(Level::Beginner, 3, 2, 7);
    assert_eq!(code(sim.ask(0, RoomCommand::Start)), "already_started");
    assert_eq!(code(sim.play(1, Command::Next { sequence: 1 })), "host_only");
    assert_eq!(code(sim.play(1, Command::Reveal { sequence: 1 })), "host_only");
    sim.guess(1, true).unwrap();
    sim.play(0, Command::Next { sequence: 1 }).unwrap();
    assert_eq!(code(sim.play(0, Command::Next { sequence: 1 })), "question_closed");
    assert_eq!(sim.table(), ["p1 1", "p0 0"]);
    sim.play(0, Command::Reveal { sequence: 2 }).unwrap();
    assert_eq!((sim.view(0).stage, sim.view(0).progress()), (Stage::Reveal, 2));
    sim.play(0, Command::Next { sequence: 2 }).unwrap();
    sim.play(0, Command::Next { sequence: 3 }).unwrap();
    assert_eq!(sim.view(0).stage, Stage::Over);
}

#[test]
fn ties_go_to_the_earlier_last_answer_and_latecomers_play() {
    let mut sim = started(Level::Beginner, 2, 2, 8);
    sim.guess(0, true).unwrap();
    sim.guess(1, false).unwrap();
    sim.fire();
    sim.join(2, 0).unwrap();
    for (number, right) in [(2, true), (1, true), (0, false)] {
        sim.guess(number, right).unwrap();
    }
    assert_eq!(sim.table(), ["p2 1", "p1 1", "p0 1"]);
    assert_eq!(sim.view(0).standings[0].marks, "-y");
    let winner = &sim.outcomes[0];
    assert_eq!((&winner.player, &*winner.summary), (&player(2), "1st of 3, with 1 of 2 birds"));
}

#[test]
fn there_are_no_bots_no_stakes_and_a_thousand_seats() {
    let mut sim = started(Level::Beginner, 2, 1000, 9);
    assert_eq!(code(sim.ask(0, RoomCommand::AddBot)), "no_bots");
    assert_eq!(code(sim.join(1000, 5)), "no_stake");
    assert_eq!(code(sim.join(1000, 0)), "room_full");
    sim.ask(999, RoomCommand::Leave).unwrap();
    sim.join(1000, 0).unwrap();
}

#[test]
fn a_pool_must_last_the_game_and_is_bounded() {
    let setup = |level, length, repeat| Setup { level, length, repeat, ..Setup::default() };
    assert!(settings(setup(Level::Advanced, 5, false), birds(5)).is_ok());
    assert!(settings(setup(Level::Intermediate, 100, true), birds(1)).is_ok());
    assert_eq!(code(settings(setup(Level::Advanced, 6, false), birds(5))), "too_few_birds");
    assert_eq!(code(settings(setup(Level::Advanced, 1, true), birds(4))), "too_few_birds");
    assert_eq!(code(settings(setup(Level::Intermediate, 1, true), birds(0))), "too_few_birds");
    assert_eq!(code(settings(setup(Level::Beginner, 0, true), birds(9))), "invalid_length");

    let mut world = birds(3000);
    world.iter_mut().skip(1).step_by(2).for_each(|bird| bird.clips.clear());
    let kept = settings(Setup::default(), world).unwrap();
    assert_eq!(kept.clip_counts(), [1; 1200]);
    let number = |species: Species| fold(&species.name)[7..].parse::<u32>().unwrap();
    assert!(kept.ids().map(|id| number(kept.species(id))).is_sorted());
}
