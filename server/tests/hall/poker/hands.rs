use serde_json::{Value, json};

use super::{NO_TIMEOUTS, Table};
use crate::support::{Client, Hall, parlour};

async fn fetch(client: &Client, hand: &str, route: &str) -> Value {
    client.get(&format!("/api/hands/{hand}/{route}")).await.ok()
}

#[tokio::test]
async fn no_route_shows_a_card_that_the_caller_did_not_see() {
    let hall = Hall::start(NO_TIMEOUTS);
    let table = Table::deal(&hall, &[1000; 3]).await;
    let (folder, rival) = (&table.players[0], &table.players[1]);
    let state = table.state(folder).await;
    let (hand, card) = (state["handId"].as_str().unwrap(), state["holeCards"][0].as_str().unwrap());
    let sees_the_card = async |client: &Client| {
        let mut seen = vec![table.state(client).await.to_string().contains(&format!("\"{card}\""))];
        for route in ["log", "state/2", "proof"] {
            seen.push(
                fetch(client, hand, route).await.to_string().contains(&format!("\"{card}\"")),
            );
        }
        seen.push(fetch(client, hand, "phh").await.to_string().contains(&format!("p3 {card}")));
        seen
    };
    for finished in [false, true] {
        if finished {
            table.act(0, json!({ "type": "fold" })).await.ok();
            table.call_down().await;
        }
        assert_eq!(sees_the_card(folder).await, [true; 5]);
        assert_eq!(sees_the_card(rival).await, [false; 5]);
        assert_eq!(sees_the_card(&hall.node.visitor()).await, [false; 5]);
    }
}

#[tokio::test]
async fn a_hand_can_be_stepped_through_exported_and_verified() {
    let hall = Hall::start(NO_TIMEOUTS);
    let table = Table::deal(&hall, &[1000; 2]).await;
    let ann = &table.players[0];
    table.act(0, json!({ "type": "raise", "amount": 30 })).await.ok();
    let raised = table.state(ann).await;
    let hand = raised["handId"].as_str().unwrap();
    table.call_down().await;

    let log = fetch(ann, hand, "log").await;
    assert_eq!(log["actions"][2], json!({ "type": "raise", "position": 1, "to": 30 }));
    let replayed = fetch(ann, hand, "state/2").await;
    for key in ["type", "tableId", "street", "pot", "currentBet", "toAct", "holeCards"] {
        assert_eq!(replayed[key], raised[key], "{key}");
    }
    ann.get(&format!("/api/hands/{hand}/state/99")).await.refused(404, "action_not_found");
    for unknown in ["hand1", &table.id] {
        ann.get(&format!("/api/hands/{unknown}/log")).await.refused(404, "hand_not_found");
    }

    let file = hall.folder.path().join("hand.phh");
    std::fs::write(&file, fetch(ann, hand, "phh").await.as_str().unwrap()).unwrap();
    let printed = parlour().arg("replay").arg(file).output().unwrap().stdout;
    let printed: Value = serde_json::from_slice(&printed).unwrap();
    assert_eq!(printed, json!({ "hand": "1", "stacks": log["finishingStacks"] }));

    let mut proof = fetch(ann, hand, "proof").await;
    assert_eq!(proof["deckCommitment"], raised["deckCommitment"]);
    assert!(proof["seed"].is_null() && hall.verify(&proof).status.success());
    proof["opened"][0]["salt"] = proof["opened"][1]["salt"].clone();
    assert!(!hall.verify(&proof).status.success());

    for player in 0..2 {
        table.post(player, "leave", json!({})).await.ok();
    }
    let proof = fetch(ann, hand, "proof").await;
    assert!(proof["seed"].is_string() && hall.verify(&proof).status.success());
    assert!(fetch(&hall.node.visitor(), hand, "proof").await["seed"].is_null());
}
