use super::*;

const READY: Command = Command::Ready { entropy: None };

#[test]
fn the_clocks_run_two_minutes_ninety_seconds_and_three_seconds() {
    let mut sim = lobby(matched(), 2);
    let mut waits = Vec::new();
    while !sim.room.lobby().has_ended() {
        let before_ms = sim.now_ms;
        sim.fire();
        waits.push(sim.now_ms - before_ms);
    }
    // Ball 50 is followed by one more interval for claims.
    assert_eq!(waits, [vec![120_000, 90_000, 2_000], vec![3_000; 50]].concat());
    assert_eq!(sim.record(None).ending, Ending::Unclaimed);
    assert_eq!(sim.net[&None], 7_000);
}

#[test]
fn a_lone_player_waits_and_the_next_arrival_starts_the_game() {
    let mut sim = lobby(matched(), 1);
    sim.play(0, READY).unwrap();
    assert_eq!(sim.view(0).deadline_ms, None);
    sim.now_ms += 300_000;
    let joined = Reply::Joined { status: Status::Arranging, player_count: 2, pot: 7_000 };
    assert_eq!(sim.join(1, STAKE), Ok(joined));
}

#[test]
fn a_lone_player_can_add_several_bots_after_the_clock_ran_out() {
    let mut sim = lobby(matched(), 1);
    sim.now_ms += 300_000;
    (0..3).for_each(|_| sim.ask(0, RoomCommand::AddBot).unwrap());
    assert_eq!((status(&sim), sim.view(0).pot), (Status::Forming, 14_000));
}

#[test]
fn the_tenth_player_closes_the_lobby() {
    let mut sim = lobby(matched(), 9);
    assert_eq!((sim.room.vacancies(), sim.room.holds_queue_place(&player(0))), (1, true));
    assert_eq!(code(sim.join(9, 7_000)), "invalid_buy_in");
    sim.join(9, STAKE).unwrap();
    assert_eq!(status(&sim), Status::Arranging);
    assert_eq!((sim.room.vacancies(), sim.room.holds_queue_place(&player(0))), (0, false));
    assert_eq!(code(sim.join(10, STAKE)), "room_full");
}

#[test]
fn the_wait_is_skipped_when_everyone_present_is_ready() {
    let mut sim = lobby(matched(), 3);
    sim.play(0, READY).unwrap();
    sim.play(1, READY).unwrap();
    assert_eq!(status(&sim), Status::Forming);
    sim.set_present(2, false);
    assert_eq!(status(&sim), Status::Arranging);
}

#[test]
fn a_grid_must_hold_the_selected_numbers() {
    let mut sim = lobby(matched(), 2);
    let other = Command::Arrange { grid: grid_of(1), entropy: None };
    assert_eq!(code(sim.play(0, other.clone())), "select_first");
    arrange(&mut sim, 0);
    assert_eq!(
        sim.play(0, other).unwrap_err().message,
        "10 is not one of the numbers you selected."
    );
    sim.play(0, Command::Select { numbers: grid_of(1).selection() }).unwrap();
    assert_eq!(sim.view(0).seats[0].grid, None);
}

#[test]
fn latecomers_get_a_random_grid_that_keeps_their_picks() {
    let mut sim = lobby(matched(), 3);
    sim.fire();
    arrange(&mut sim, 0);
    sim.play(1, Command::Select { numbers: grid_of(1).selection() }).unwrap();
    assert_eq!(code(sim.play(0, Command::Claim)), "not_started");
    sim.fire();
    assert_eq!(sim.view(0).seats[0].grid, Some(grid_of(0)));
    assert_eq!(sim.assert_own_fields_fit(), sim.view(0).seats.len());
    let shuffled = sim.view(1).seats[1].grid.unwrap();
    assert!(shuffled != grid_of(1) && shuffled.check_against(&grid_of(1).selection()).is_ok());
    assert!(sim.view(2).seats[2].grid.is_some());
    assert_eq!(code(sim.play(2, READY)), "already_started");
}

#[test]
fn the_first_valid_claim_takes_the_pot_and_a_later_one_is_not_a_kick() {
    let mut sim = calling(3);
    call_until_line(&mut sim, 0);
    call_until_line(&mut sim, 1);
    assert!(matches!(sim.play(1, Command::Claim), Ok(Reply::Won { pot: 10_500, .. })));
    assert_eq!(code(sim.play(0, Command::Claim)), "game_over");
    assert_eq!(sim.view(0).winner(), Some(&player(1)));
    let scores: Vec<_> = sim.outcomes.iter().map(|outcome| outcome.score).collect();
    assert_eq!(scores, [-3_500, 7_000, -3_500]);
    assert_eq!([0, 1, 2].map(|number| sim.net_of(number)), scores[..]);
}

#[test]
fn a_false_claim_kicks_and_the_last_player_must_still_claim() {
    let mut sim = calling(2);
    let missing_numbers = grid_of(0).cells()[..3].to_vec();
    let kicked = Reply::Kicked { missing_numbers: missing_numbers.clone() };
    assert_eq!(sim.play(0, Command::Claim), Ok(kicked));
    (0..50).for_each(|_| sim.fire());
    assert_eq!(sim.view(0).missing_numbers, Some(missing_numbers));
    sim.assert_own_fields_fit();
    assert_eq!(code(sim.play(0, Command::Claim)), "kicked");
    assert_eq!(sim.play(1, Command::Claim), Ok(Reply::Won { pot: 7_000, pattern: Pattern::Row1 }));
}

#[test]
fn the_house_keeps_the_pot_when_everyone_is_kicked() {
    let mut sim = calling(2);
    sim.play(0, Command::Claim).unwrap();
    sim.play(1, Command::Claim).unwrap();
    assert_eq!((sim.record(None).ending, sim.net[&None]), (Ending::Deserted, 7_000));
}

#[test]
fn leaving_refunds_while_forming_and_forfeits_later() {
    let mut sim = lobby(matched(), 3);
    sim.ask(2, RoomCommand::Leave).unwrap();
    sim.fire();
    sim.ask(1, RoomCommand::Leave).unwrap();
    assert_eq!((sim.net_of(2), sim.net_of(1), sim.view(0).pot), (0, -3_500, 7_000));
    assert_eq!(code(sim.join(1, STAKE)), "already_started");
}

#[test]
fn late_calls_keep_the_beat_but_never_come_in_a_burst() {
    let mut sim = calling(2);
    for (late_ms, next_in_ms) in [(40, 2_960), (20_000, 3_000)] {
        sim.now_ms = sim.room.deadline().unwrap() + late_ms;
        sim.fire();
        assert_eq!(sim.room.deadline(), Some(sim.now_ms + next_in_ms));
    }
    assert_eq!(sim.view(0).calls, 2);
}

fn against_bots(seed: u64) -> Sim<Bingo> {
    let mut sim = Sim::open(Access::Solo, Settings::instant(STAKE, Clocks::default()), seed);
    sim.join(0, STAKE).unwrap();
    sim.ask(0, RoomCommand::AddBot).unwrap();
    sim.ask(0, RoomCommand::Start).unwrap();
    sim
}

#[test]
fn an_instant_game_deals_the_offered_grid_and_calls_within_seven_seconds() {
    let mut sim = against_bots(1);
    let (opened_ms, offered) = (sim.now_ms, sim.view(0).offered.unwrap());
    sim.assert_own_fields_fit();
    sim.fire();
    sim.fire();
    assert_eq!((sim.view(0).calls, sim.now_ms - opened_ms), (1, 7_000));
    assert_eq!(sim.view(0).seats[0].grid, Some(offered));

    let mut sim = against_bots(1);
    sim.play(0, Command::Select { numbers: offered.selection() }).unwrap();
    assert_eq!(sim.room.deadline(), Some(opened_ms + 90_000));
}

#[test]
fn bots_claim_truly_at_human_speed_and_sometimes_miss_a_line() {
    let (mut prompt, mut missed) = (0, 0);
    for seed in 0..40 {
        let mut sim = against_bots(seed);
        sim.fire();
        let grid = sim.room.game().seats[1].grid.unwrap().0;
        while grid.judge(sim.room.game().called()).is_err() {
            sim.fire();
        }
        let line_at_ms = sim.now_ms;
        run_out(&mut sim);
        assert!(sim.record(None).claims.iter().all(|claim| claim.pattern.is_some()));
        assert!(sim.now_ms - line_at_ms >= 1_400);
        *if sim.now_ms - line_at_ms < 3_800 { &mut prompt } else { &mut missed } += 1;
    }
    assert!(prompt > 15 && missed > 5, "{prompt} prompt, {missed} missed");
}
