use std::sync::Arc;

use proptest::prelude::*;

use super::*;
use crate::{
    Game,
    room::{Closing, Input},
    sim::player,
};

fn act(sim: &mut Sim<Quiz>, kind: u8, who: usize) {
    let sequence = sim.quiz().sequence();
    sim.now_ms += 100;
    // Refusals are part of the game; `Sim` fails on a fault.
    match kind {
        0..12 => drop(sim.guess(who, kind.is_multiple_of(2))),
        12 => drop(sim.answer(who, None, "")),
        13 | 14 => drop(sim.join(who, 0)),
        15 => drop(sim.ask(who, RoomCommand::Leave)),
        16 => drop(sim.ask(0, RoomCommand::Remove { player: player(who) })),
        17 => drop(sim.play(who, Command::Next { sequence })),
        18 => drop(sim.play(who, Command::Reveal { sequence })),
        19 | 20 => sim.set_present(who, kind == 19),
        21 => drop(sim.ask(who, RoomCommand::Pause)),
        _ => sim.fire(),
    }
}

proptest! {
    #![proptest_config(sim::seeded(96))]

    #[test]
    fn any_game_ends_replays_and_verifies(
        seed: u64,
        level in 0..3usize,
        players in 1..5usize,
        moves in prop::collection::vec((0..24u8, 0..5usize), 0..80),
    ) {
        let mut sim = started(Level::ALL[level], 6, players, seed);
        for (kind, who) in moves {
            if sim.room.lobby().has_ended() {
                break;
            }
            act(&mut sim, kind, who);
            for reveal in sim.room.view(None).reveals {
                let answers = &sim.quiz().rounds[usize::from(reveal.sequence) - 1].answers;
                let right = answers.iter().filter(|answer| answer.correct).count();
                prop_assert_eq!(usize::from(reveal.right), right);
            }
        }
        for _ in 0..20 {
            if !sim.room.lobby().has_ended() {
                sim.fire();
            }
        }
        sim.assert_replays();
        let record = sim.record(None);
        let downloaded = serde_json::from_str(&serde_json::to_string(&record).unwrap()).unwrap();
        prop_assert_eq!(Quiz::verify(&downloaded).map(|proofs| proofs.len()), Ok(4));
        prop_assert_eq!(record.view(Some(&player(0))).reveals, sim.view(0).reveals);
        let is_here = |standing: &Standing| sim.room.lobby().member(&standing.player).is_some();
        for pair in record.standings.windows(2).filter(|pair| pair[0].score == pair[1].score) {
            prop_assert!(is_here(&pair[0]) || !is_here(&pair[1]), "a leaver won a tie");
        }
        for outcome in &sim.outcomes {
            let answers = record.rounds.iter().filter_map(|round| round.answer_of(&outcome.player));
            prop_assert_eq!(outcome.score, answers.filter(|answer| answer.correct).count() as i64);
        }
    }

    #[test]
    fn the_public_and_own_parts_make_the_view(
        seed: u64,
        level in 0..3usize,
        players in 1..4usize,
        moves in prop::collection::vec((0..24u8, 0..4usize), 0..20),
    ) {
        let mut sim = started(Level::ALL[level], 3, players, seed);
        let mut moves = moves.into_iter();
        while !sim.room.lobby().has_ended() {
            match moves.next() {
                Some((kind, who)) => act(&mut sim, kind, who),
                None => sim.fire(),
            }
            sim.assert_view_parts_fit();
        }
    }
}

#[test]
fn a_doctored_record_fails() {
    let mut sim = started(Level::Advanced, 2, 2, 1);
    for _ in 0..2 {
        sim.guess(0, false).unwrap();
        sim.guess(1, true).unwrap();
        drop(sim.play(0, Command::Next { sequence: 1 }));
    }
    let honest = sim.record(None);
    let fault = |doctor: fn(&mut Record)| {
        let mut record = honest.clone();
        doctor(&mut record);
        Quiz::verify(&record).unwrap_err()
    };
    fn round(record: &mut Record) -> &mut Round {
        Arc::make_mut(&mut record.rounds[1])
    }
    assert!(fault(|it| it.seed.0[0] ^= 1).contains("commitment"));
    assert!(fault(|it| it.version = 99).contains("version 99"));
    assert!(fault(|it| it.clip_counts.clear()).contains("from the seed"));
    assert!(fault(|it| round(it).species.id += 1).starts_with("Question 2"));
    assert!(fault(|it| round(it).species.name.push('s')).contains("among its options"));
    assert!(fault(|it| round(it).options.swap(0, 1)).contains("from the seed"));
    assert!(fault(|it| round(it).answers[0].correct = true).contains("marked wrongly"));
    assert!(fault(|it| round(it).answers[0].player = player(1)).contains("twice"));
    assert!(fault(|it| drop(it.standings.remove(0))).contains("missing"));
    assert!(fault(|it| it.standings[1].score += 1).contains("scores"));
    assert!(fault(|it| it.standings.swap(0, 1)).contains("ranking"));
}

#[test]
fn a_voided_game_counts_for_nothing() {
    for (why, results) in [(Closing::Voided, 0), (Closing::Abandoned, 1)] {
        let mut sim = started(Level::Beginner, 5, 1, 1);
        sim.guess(0, true).unwrap();
        sim.input(Input::Close(why)).unwrap();
        assert_eq!(sim.outcomes.len(), results);
        assert!(Quiz::verify(&sim.record(None)).is_ok());
    }
}

#[test]
fn an_event_about_a_missing_bird_or_question_fails_the_replay() {
    let mut sim = started(Level::Beginner, 2, 2, 1);
    sim.play(0, Command::Reveal { sequence: 1 }).unwrap();
    let asked = |bird, clip| Event::Asked(draw::Draw { bird, clip, options: Vec::new() });
    let replay = |event| sim.room.clone().try_apply(&crate::room::Event::Game(event), sim.now_ms);
    assert_eq!(replay(asked(20, 1)), Ok(()));
    for event in [asked(0, 0), asked(21, 0), asked(20, 2), Event::Revealed] {
        assert_eq!(replay(event).unwrap_err().code, "bad_event");
    }
}
