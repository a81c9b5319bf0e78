use super::*;

/// Seat 0 wins, 1 is kicked, 2 only picked, 3 did nothing, and 4 is a bot that was removed.
fn eventful_record() -> Record {
    let mut sim = lobby(private(), 4);
    sim.ask(0, RoomCommand::AddBot).unwrap();
    arrange(&mut sim, 0);
    arrange(&mut sim, 1);
    sim.play(2, Command::Select { numbers: grid_of(2).selection() }).unwrap();
    sim.ask(0, RoomCommand::Start).unwrap();
    sim.ask(0, RoomCommand::Remove { player: sim.view(0).seats[4].player.clone() }).unwrap();
    sim.fire();
    sim.play(1, Command::Claim).unwrap();
    call_until_line(&mut sim, 0);
    sim.play(0, Command::Claim).unwrap();
    sim.record(None)
}

#[test]
fn any_tampering_fails_the_check() {
    type Tamper = fn(&mut Record);
    fn swap_cells(record: &mut Record, seat: usize) {
        record.seats[seat].grid = record.seats[seat].grid.map(|grid| grid.swapped(0, 1));
    }
    let tampers: [(Tamper, &str); 22] = [
        (|r| r.version = 2, "newer release"),
        (|r| r.seed.0[0] ^= 1, "committed"),
        (|r| r.commitment.0[31] ^= 1, "committed"),
        (|r| r.calls.swap(0, 1), "calls do not follow"),
        (|r| r.seats[1].entropy = None, "calls do not follow"),
        (|r| r.seats[4].entropy = r.seats[1].entropy.take(), "bot may not"),
        (|r| swap_cells(r, 2), "automatic grid"),
        (|r| swap_cells(r, 3), "automatic grid"),
        (|r| swap_cells(r, 4), "automatic grid"),
        (|r| r.seats[4].grid_source = Some(GridSource::Player), "must be dealt"),
        (|r| r.seats[3].grid = None, "missing"),
        (|r| r.calls.truncate(2), "follows the last call"),
        (|r| r.claims[1].calls -= 1, "judged wrongly"),
        (|r| r.claims[1].pattern = None, "judged wrongly"),
        (|r| r.claims[1].seat = 99, "no seat"),
        (|r| r.claims.swap(0, 1), "out of turn"),
        (|r| r.seats[2].standing = Standing::Kicked, "go together"),
        (|r| r.ending = Ending::CalledOff, "ending"),
        (|r| r.pot += 1, "sum of the stakes"),
        (|r| r.stake = u64::MAX, "sum of the stakes"),
        (|r| r.seats[0].paid -= 1, "payout"),
        (|r| r.seats[3].paid = 1, "payout"),
    ];
    let honest = eventful_record();
    assert_eq!(Bingo::verify(&honest).unwrap().len(), 5);
    for (tamper, cause) in tampers {
        let mut record = honest.clone();
        tamper(&mut record);
        let fault = Bingo::verify(&record).expect_err(cause);
        assert!(fault.contains(cause), "{fault:?} should mention {cause:?}");
    }
}

#[test]
fn entropy_changes_the_balls_but_not_the_automatic_grids() {
    let [plain, stirred] = [None, Some(Entropy([5; 32]))].map(|entropy| {
        let mut sim = lobby(matched(), 2);
        sim.play(0, Command::Ready { entropy }).unwrap();
        sim.play(0, Command::Ready { entropy: entropy.map(|_| Entropy([6; 32])) }).unwrap();
        run_out(&mut sim);
        sim.record(None)
    });
    assert_eq!(stirred.seats[0].entropy, Some(Entropy([5; 32])), "the first stands");
    assert_ne!(plain.calls, stirred.calls);
    assert_eq!(plain.seats[1].grid, stirred.seats[1].grid);
}

/// The worked example of `docs/fairness.md`. Its values came from `examples/check_draw.py`.
#[test]
fn the_construction_never_changes() {
    let numbers = |balls: &[Ball]| balls.iter().map(|ball| ball.number()).collect::<Vec<_>>();
    let seed = Seed([1; 32]);
    assert_eq!(
        String::from(seed.commitment()),
        "2ab43119bab0d360d667fb07b0f562cbc21eaf957b7fe9968eee0346a2c7298b"
    );
    let balls = draw::balls(&seed, &[Entropy([2; 32])]);
    assert_eq!(numbers(&balls[..10]), [38, 24, 13, 43, 25, 9, 1, 35, 27, 2]);
    assert_eq!(numbers(&draw::grid(&seed, 0, None).cells()), [11, 37, 44, 49, 18, 13, 20, 47, 10]);
    let picked = grid_of(0).swapped(0, 8).selection();
    assert_eq!(numbers(&draw::grid(&seed, 1, Some(picked)).cells()), [1, 5, 4, 7, 2, 9, 3, 8, 6]);
}

#[test]
fn an_event_about_a_missing_seat_or_ball_fails_the_replay() {
    let early_claim = Event::Claimed(Claim { seat: 0, calls: 1, pattern: None });
    for event in [Event::Readied { seat: 2 }, Event::Called, early_claim] {
        let replayed = lobby(private(), 2).room.try_apply(&crate::room::Event::Game(event), 0);
        assert_eq!(code(replayed), "bad_event");
    }
}

#[test]
fn every_result_is_a_value_with_its_summary() {
    let mut sim = calling(5);
    sim.play(1, Command::Claim).unwrap();
    sim.ask(2, RoomCommand::Leave).unwrap();
    sim.ask(0, RoomCommand::Remove { player: player(3) }).unwrap();
    call_until_line(&mut sim, 0);
    let calls = sim.view(0).calls;
    assert_eq!(
        sim.results_of(Input::Play { player: player(0), command: Command::Claim }),
        [
            (PlayerResult::Won { pot: 14_000, calls }, format!("Won 14,000 on ball {calls}")),
            (PlayerResult::FalseClaim, "Out for a false claim".into()),
            (PlayerResult::Left, "Left the game".into()),
            (PlayerResult::Lost { calls }, format!("Lost on ball {calls}")),
        ]
    );
    while sim.view(0).calls < Ball::COUNT {
        sim.fire();
    }
    sim.now_ms = sim.room.deadline().unwrap();
    let unclaimed = (PlayerResult::NobodyClaimed, "Nobody claimed".into());
    assert_eq!(sim.results_of(Input::Deadline)[0], unclaimed);
    assert_eq!(PlayerResult::Won { pot: 0, calls: 9 }.to_string(), "Won on ball 9");
}

#[test]
fn a_check_gives_its_findings_and_flaws_as_values() {
    let mut record = eventful_record();
    let (winner, pattern) = record.winner().map(|(seat, line)| (seat.name.clone(), line)).unwrap();
    let findings = record.check().unwrap();
    assert_eq!(findings[1], Finding::CallsFollowSeed { with_entropy: true });
    assert_eq!(findings[4], Finding::PotWon { winner, pot: 14_000, pattern });
    record.seats[3].paid = 1;
    let flaw = record.check().unwrap_err();
    assert_eq!(
        flaw,
        Flaw::Seat { name: record.seats[3].name.clone(), flaw: SeatFlaw::WrongPayout }
    );
    assert_eq!(flaw.to_string(), "Player 3: the payout is not what was owed.");
}
