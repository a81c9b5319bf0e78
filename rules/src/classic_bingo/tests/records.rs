use super::*;

/// Paper card 1 wins the line, and the guest the full house.
fn finished() -> Value {
    let mut sim = started(json!({ "balls": 30, "price": 10, "paper_cards": 1 }), 1, 3);
    send(&mut sim, 1, json!({ "type": "stir", "entropy": "ab".repeat(32) })).unwrap();
    call(&mut sim);
    while !has_won(check(&mut sim, paper_card(Balls::THIRTY, 1).serial)) {
        call(&mut sim);
    }
    call(&mut sim);
    while !has_won(claim(&mut sim, 1)) {
        call(&mut sim);
    }
    call(&mut sim);
    json!(sim.record(None))
}

fn check_record(record: Value) -> Result<Vec<Finding>, Flaw> {
    serde_json::from_value::<Record>(record).unwrap().check()
}

#[test]
fn a_true_record_holds() {
    let findings = [
        Finding::SeedMatchesCommitment,
        Finding::CallsFollowSeed { with_entropy: true },
        Finding::ClaimsHold { claims: 2, on_paper: 1 },
        Finding::PotSplit { pot: 20 },
    ];
    assert_eq!(check_record(finished()).unwrap(), findings);
}

#[test]
fn each_change_to_a_record_is_caught() {
    let record = finished();
    let [paper, other] = [1, 2].map(|number| paper_card(Balls::THIRTY, number));
    let phone: Serial = record["claims"][1]["card"]["serial"].as_str().unwrap().parse().unwrap();
    for (path, value, flaw) in [
        ("/seed", json!("00".repeat(32)), Flaw::WrongSeed),
        ("/seats/1/entropy", Value::Null, Flaw::WrongCalls),
        ("/calls/0", record["calls"][1].clone(), Flaw::WrongCalls),
        ("/drawn_by", json!("cage"), Flaw::Malformed),
        ("/settings/price", json!(u64::MAX), Flaw::Malformed),
        ("/settings/prizes", json!([]), Flaw::Malformed),
        ("/seats/1/cards", json!(200), Flaw::Malformed),
        ("/settings/paper", json!("2"), Flaw::WrongCard(paper.serial)),
        ("/settings/deck", json!("another"), Flaw::WrongCard(paper.serial)),
        ("/claims/0/card/rows", json!(other.rows), Flaw::WrongCard(paper.serial)),
        ("/seats/1/participation", json!("refunded"), Flaw::WrongCard(phone)),
        ("/claims/0/calls", json!(2), Flaw::FalseWin(paper.serial)),
        ("/claims/1/calls", json!(31), Flaw::ClaimOutOfTurn(phone)),
        ("/claims/1/prize", json!(0), Flaw::ClaimOutOfTurn(phone)),
        ("/claims/1/prize", json!(usize::MAX), Flaw::ClaimOutOfTurn(phone)),
        ("/claims", json!([]), Flaw::WrongEnding),
        ("/pot", json!(21), Flaw::WrongPayout),
        ("/seats/0/paid", json!(1), Flaw::WrongPayout),
    ] {
        let mut changed = record.clone();
        *changed.pointer_mut(path).unwrap() = value;
        assert_eq!(check_record(changed), Err(flaw), "{path}");
    }
}
