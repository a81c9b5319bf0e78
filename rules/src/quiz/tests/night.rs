//! Presenting, the host's clock, points for speed, and teams.

use proptest::prelude::*;
use serde_json::json;

use super::*;
use crate::{Game, sim::player};

/// A lobby with player 0 as its host.
fn lobby(night: Night, players: usize, seed: u64) -> Sim<Quiz> {
    let setup = Setup { length: 3, multiplayer: true, ..Setup::default() };
    let settings = settings(setup, birds(20)).unwrap().with_night(night).unwrap();
    let mut sim = Sim::open(sim::private(), settings, seed);
    (0..players).for_each(|number| drop(sim.join(number, 0).unwrap()));
    sim
}

impl Sim<Quiz> {
    fn night(&self) -> NightView {
        self.room.public_view().night.unwrap()
    }

    fn join_team(&mut self, player: usize, team: u8) -> Result<Reply, Refusal> {
        self.play_extra(player, json!({ "type": "join_team", "team": team }))
    }

    fn next(&mut self) {
        self.play(0, Command::Next { sequence: self.quiz().sequence() }).unwrap();
    }
}

#[test]
fn a_presenter_is_not_ranked_or_awaited_and_sets_the_pace() {
    let mut sim = lobby(Night { presenting: true, ..Night::default() }, 1, 1);
    assert_eq!(sim.ask(0, RoomCommand::Start).unwrap_err().code, "no_players");
    (1..3).for_each(|number| drop(sim.join(number, 0).unwrap()));
    sim.ask(0, RoomCommand::Start).unwrap();
    assert_eq!(sim.guess(0, true).unwrap_err().code, "presenting");
    assert_eq!(sim.view(0), sim.room.view(None));
    sim.guess(1, true).unwrap();
    sim.guess(2, false).unwrap();
    assert_eq!((sim.view(1).stage, sim.view(1).deadline_ms), (Stage::Reveal, None));
    sim.next();

    sim.ask(0, RoomCommand::Leave).unwrap();
    sim.join(0, 0).unwrap();
    assert_eq!((sim.table().len(), sim.night().presenter), (2, Some(player(0))));
    sim.assert_replays();
}

#[test]
fn the_hosts_clock_takes_the_place_of_the_halls_within_bounds() {
    let clock = |seconds| Night { question_seconds: Some(seconds), ..Night::default() };
    let mut sim = lobby(clock(7), 2, 1);
    sim.ask(0, RoomCommand::Start).unwrap();
    let view = sim.view(0);
    assert_eq!((view.question_ms, view.deadline_ms), (7_000, Some(sim.now_ms + 9_000)));

    let refusal = |multiplayer, night| {
        let settings = settings(Setup { multiplayer, ..Setup::default() }, birds(20)).unwrap();
        settings.with_night(night).err().unwrap().code
    };
    assert_eq!(refusal(true, clock(4)), "invalid_question_seconds");
    assert_eq!(refusal(true, Night { teams: 1, ..Night::default() }), "invalid_teams");
    assert_eq!(refusal(false, clock(7)), "multiplayer_only");
}

#[test]
fn speed_outranks_a_tie_and_the_record_proves_it() {
    let mut sim = lobby(Night { speed_points: true, ..Night::default() }, 3, 1);
    sim.ask(0, RoomCommand::Start).unwrap();
    for (first, second, lag_ms) in [(1, 0, 20_000), (1, 0, 2_000), (0, 1, 1_000)] {
        sim.guess(2, false).unwrap();
        sim.now_ms += 3_000;
        let before = sim.night();
        sim.guess(first, true).unwrap();
        assert_eq!(sim.night(), before, "points wait for the reveal");
        sim.now_ms += lag_ms;
        sim.guess(second, true).unwrap();
        if sim.quiz().stage != Stage::Over {
            sim.next();
        }
    }
    let lines = Vec::from_iter(sim.night().lines.iter().map(|line| (line.points, line.gain)));
    assert_eq!(lines, [(2950, 950), (2400, 1000), (0, 0)]);
    let mut record = sim.record(None);
    assert_eq!(record.standings[0].player, player(1));
    assert_eq!(record.view_with_extras(None).1.night.unwrap().lines, sim.night().lines);
    Quiz::verify(&record).unwrap();
    record.standings.swap(0, 1);
    Quiz::verify(&record).unwrap_err();
}

#[test]
fn teams_are_dealt_evenly_can_be_chosen_and_score_their_average() {
    let mut sim = lobby(Night { teams: 3, ..Night::default() }, 5, 1);
    let teams = |sim: &Sim<Quiz>| {
        Vec::from_iter(sim.night().teams.iter().map(|it| (it.team, it.players, it.points)))
    };
    assert_eq!(teams(&sim), [(0, 2, 0), (1, 2, 0), (2, 1, 0)]);
    sim.join_team(1, 0).unwrap();
    sim.join_team(1, 0).unwrap();
    assert_eq!(sim.join_team(1, 3).unwrap_err().code, "no_such_team");
    sim.ask(0, RoomCommand::Start).unwrap();
    for (number, right) in [true, true, false, false, true].into_iter().enumerate() {
        sim.guess(number, right).unwrap();
    }
    assert_eq!(teams(&sim), [(1, 1, 100), (0, 3, 66), (2, 1, 0)]);
    assert_eq!(sim.join_team(2, 1).unwrap_err().code, "team_fixed");
    sim.assert_replays();
}

#[test]
fn a_crowds_night_lists_the_leaders_and_the_viewers_own_line() {
    let night = Night { presenting: true, speed_points: true, teams: 6, ..Night::default() };
    let mut sim = lobby(night, 151, 1);
    sim.ask(0, RoomCommand::Start).unwrap();
    assert_eq!(sim.room.public_view().crowd.unwrap().awaited, 150);
    (1..=150).for_each(|number| drop(sim.guess(number, true).unwrap()));
    assert_eq!((sim.night().lines.len(), sim.night().teams.len()), (LEADERS, 6));
    let line = sim.room.own_view(Some(&player(150))).your_rank.unwrap().line;
    assert_eq!((line.points, line.team), (1000, Some(5)));
}

#[test]
fn the_commonest_typed_birds_are_shown_only_at_the_reveal() {
    let mut sim = started(Level::Intermediate, 2, 4, 1);
    sim.answer(0, None, "Something rude").unwrap();
    sim.guess(1, true).unwrap();
    sim.guess(2, false).unwrap();
    assert_eq!(sim.room.public_view().typed_votes, []);
    sim.guess(3, false).unwrap();
    let votes = sim.room.public_view().typed_votes;
    assert_eq!((votes.len(), votes[0].votes, &votes[1].species), (2, 2, &sim.bird()));
}

proptest! {
    #![proptest_config(sim::seeded(100))]

    #[test]
    fn any_night_replays_and_its_record_verifies(
        seed: u64,
        presenting: bool,
        moves in prop::collection::vec((0..6usize, 0..8u8, 0..4_000u64), 0..60),
    ) {
        let night = Night { presenting, speed_points: true, teams: 3, ..Night::default() };
        let mut sim = lobby(night, 4, seed);
        sim.ask(0, RoomCommand::Start).unwrap();
        for (number, choice, wait_ms) in moves {
            sim.now_ms += wait_ms;
            match choice {
                0 => drop(sim.join(number, 0)),
                1 => drop(sim.ask(0, RoomCommand::Remove { player: player(number) })),
                2 => drop(sim.join_team(number, wait_ms as u8 % 3)),
                3 => drop(sim.play(0, Command::Next { sequence: sim.quiz().sequence() })),
                _ => drop(sim.guess(number, choice > 4)),
            }
            let NightView { lines, teams, .. } = sim.night();
            prop_assert!(lines.is_sorted_by(|above, below| above.points >= below.points));
            prop_assert_eq!(teams.iter().map(|team| team.players).sum::<usize>(), lines.len());
        }
        while sim.quiz().stage != Stage::Over {
            sim.next();
        }
        sim.assert_replays();
        let record = sim.record(None);
        prop_assert!(Quiz::verify(&record).is_ok());
        let points = |night: NightView| Vec::from_iter(night.lines.iter().map(|it| it.points));
        prop_assert_eq!(points(record.view_with_extras(None).1.night.unwrap()), points(sim.night()));
    }
}
