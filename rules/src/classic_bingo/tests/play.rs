use super::*;

/// A 30-ball game from a cage, so that a test chooses the balls.
fn from_a_cage(prizes: Value) -> Sim<ClassicBingo> {
    started(json!({ "balls": 30, "calling": "cage", "prizes": prizes, "paper": "1-2" }), 2, 1)
}

/// Types in those of the balls that are still in the cage.
fn type_in(sim: &mut Sim<ClassicBingo>, balls: &[u8]) {
    for ball in balls {
        if !public(sim).called.contains(ball) {
            send(sim, HOST, json!({ "type": "call", "ball": ball })).unwrap();
        }
    }
}

fn type_in_another(sim: &mut Sim<ClassicBingo>) {
    let called = public(sim).called;
    type_in(sim, &[(1..=30).find(|ball| !called.contains(ball)).unwrap()]);
}

#[test]
fn all_true_claims_share_a_prize_until_the_next_call() {
    let mut sim = from_a_cage(json!(["line", "full_house"]));
    let cards = [sim.view(1).own.cards[0], paper_card(Balls::THIRTY, 2), sim.view(2).own.cards[0]];
    cards.iter().for_each(|card| type_in(&mut sim, &numbers(card)[..3]));
    // The first player's line has been complete for several balls.
    assert!(has_won(claim(&mut sim, 1)) && has_won(claim(&mut sim, 1)));
    assert!(has_won(check(&mut sim, cards[1].serial)));
    assert_eq!(public(&sim).wins[0].serials, [cards[0].serial, cards[1].serial]);

    type_in_another(&mut sim);
    assert_eq!(refusal(send(&mut sim, 2, json!({ "type": "claim", "prize": 0 }))), "prize_closed");
    assert!(!has_won(claim(&mut sim, 2)));
    type_in(&mut sim, &numbers(&cards[2]));
    assert!(has_won(claim(&mut sim, 2)) && !sim.room.lobby().has_ended());
    call(&mut sim);
    assert_eq!(sim.record(None).ending, Ending::Won);
    let summaries: Vec<_> = sim.outcomes.iter().map(|it| it.summary.as_str()).collect();
    assert_eq!(summaries, ["No prize", "Won a prize", "Won a prize"]);
    assert!(sim.record(None).check().unwrap().contains(&Finding::DrawnFromCage));
}

#[test]
fn a_false_claim_makes_only_that_card_wait_for_one_call() {
    let mut sim = started(json!({ "cards_each": 2 }), 1, 1);
    assert_eq!(refusal(claim(&mut sim, 1)), "not_started");
    call(&mut sim);
    let (own, others) = (sim.view(1).own.cards, sim.view(HOST).own.cards);
    let with = |card: Card| json!({ "type": "claim", "serial": card.serial });
    assert!(!has_won(send(&mut sim, 1, with(own[0]))));
    assert_eq!(sim.view(1).own.waiting, [own[0].serial]);
    assert_eq!(refusal(send(&mut sim, 1, with(own[0]))), "wait_for_call");
    assert!(!has_won(send(&mut sim, 1, with(own[1]))));
    assert_eq!(refusal(send(&mut sim, 1, with(others[0]))), "not_your_card");
    call_all(&mut sim);
    assert!(has_won(claim(&mut sim, 1)));
    assert_eq!(public(&sim).wins[0].count, 2);
}

#[test]
fn timed_calling_waits_after_a_true_claim_and_after_a_check() {
    let options =
        json!({ "balls": 30, "calling": "timed", "call_interval_ms": 3_000, "paper": "1" });
    let mut sim = started(options, 1, 1);
    let wait_ms = |sim: &Sim<_>| public(sim).deadline_ms.unwrap() - sim.now_ms;
    sim.fire();
    assert!(!has_won(claim(&mut sim, 1)));
    assert_eq!(wait_ms(&sim), 3_000);
    assert!(!has_won(check(&mut sim, paper_card(Balls::THIRTY, 1).serial)));
    assert_eq!(wait_ms(&sim), 8_000);
    sim.fire();
    while !has_won(claim(&mut sim, 1)) {
        sim.fire();
    }
    assert_eq!(wait_ms(&sim), 8_000);
    sim.fire();
    assert_eq!((public(&sim).open_prize, wait_ms(&sim)), (1, 3_000));
}

#[test]
fn a_pause_stops_the_balls_but_not_claims_or_checks() {
    let mut sim = started(json!({ "calling": "timed", "paper_cards": 1 }), 1, 1);
    call_all(&mut sim);
    sim.ask(HOST, RoomCommand::Pause).unwrap();
    assert!(has_won(claim(&mut sim, 1)));
    assert!(has_won(check(&mut sim, paper_card(Balls::SEVENTY_FIVE, 1).serial)));
    assert_eq!(refusal(send(&mut sim, HOST, json!({ "type": "call" }))), "paused");
}

#[test]
fn prizes_go_on_after_the_last_ball_until_one_is_not_claimed() {
    let mut sim = started(json!({ "balls": 90 }), 1, 1);
    call_all(&mut sim);
    for _ in 0..2 {
        assert!(has_won(claim(&mut sim, 1)));
        call(&mut sim);
    }
    call(&mut sim);
    let record = sim.record(None);
    assert_eq!((record.ending, record.wins().len()), (Ending::Unclaimed, 2));
    assert!(record.check().is_ok());
}

#[test]
fn an_undo_takes_back_the_ball_what_it_won_and_what_it_closed() {
    let mut sim = from_a_cage(json!(["line", "full_house"]));
    let undo = |sim: &mut Sim<_>| send(sim, HOST, json!({ "type": "undo" }));
    assert_eq!(refusal(undo(&mut sim)), "not_started");
    let card = sim.view(1).own.cards[0];
    type_in(&mut sim, &numbers(&card)[..3]);
    assert!(has_won(claim(&mut sim, 1)));
    type_in_another(&mut sim);
    let state = |sim: &Sim<_>| (public(sim).open_prize, public(sim).wins.len());
    assert_eq!(state(&sim), (1, 1));
    undo(&mut sim).unwrap();
    assert_eq!(state(&sim), (0, 1));
    undo(&mut sim).unwrap();
    assert_eq!((state(&sim), &public(&sim).called[..]), ((0, 0), &numbers(&card)[..2]));
    assert!(public(&sim).one_away >= 1);
    for (ball, code) in
        [(numbers(&card)[0], "already_called"), (31, "invalid_ball"), (0, "invalid_ball")]
    {
        assert_eq!(refusal(send(&mut sim, HOST, json!({ "type": "call", "ball": ball }))), code);
    }
}

#[test]
fn a_serial_is_refused_as_mistyped_or_as_not_in_play() {
    let mut sim = started(json!({ "balls": 90, "host_plays": false, "paper": "1-6, 9" }), 0, 1);
    call_all(&mut sim);
    let serial = |number| paper_card(Balls::NINETY, number).serial.to_string();
    assert_eq!(refusal(check(&mut sim, serial(7))), "not_in_play");
    assert_eq!(refusal(check(&mut sim, serial(2).replace('2', "3"))), "mistyped_serial");
    assert_eq!(refusal(check(&mut sim, "hello")), "mistyped_serial");
    assert!(has_won(check(&mut sim, serial(9).to_lowercase())));
    assert_eq!(refusal(claim(&mut sim, HOST)), "not_your_card");
}

#[test]
fn only_the_host_calls_and_the_terms_are_fixed_in_time() {
    let mut sim = started(json!({}), 1, 1);
    for command in ["call", "undo", "stop"] {
        assert_eq!(refusal(send(&mut sim, 1, json!({ "type": command }))), "host_only");
    }
    let adjust =
        |sim: &mut Sim<_>, it| send(sim, HOST, json!({ "type": "adjust", "settings": it }));
    adjust(&mut sim, json!({ "paper_cards": 5, "prizes": ["x"] })).unwrap();
    assert_eq!(refusal(adjust(&mut sim, json!({ "price": 5 }))), "setting_fixed");
    assert_eq!(refusal(adjust(&mut sim, json!({ "calling": "cage" }))), "setting_fixed");
    assert_eq!(refusal(send(&mut sim, HOST, json!({ "type": "call", "ball": 5 }))), "no_cage");
    call(&mut sim);
    assert_eq!(refusal(send(&mut sim, HOST, json!({ "type": "call", "turn": 0 }))), "stale_call");
    assert_eq!(refusal(send(&mut sim, HOST, json!({ "type": "undo" }))), "no_cage");
    assert_eq!(refusal(adjust(&mut sim, json!({ "paper_cards": 6 }))), "calling_began");
    let stir = json!({ "type": "stir", "entropy": "ab".repeat(32) });
    assert_eq!(refusal(send(&mut sim, 1, stir)), "draw_fixed");
    adjust(&mut sim, json!({ "calling": "timed", "call_interval_ms": 5_000 })).unwrap();
    assert_eq!(public(&sim).deadline_ms, Some(sim.now_ms + 5_000));
}
