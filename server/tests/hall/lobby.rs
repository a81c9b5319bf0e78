//! `GET /api/lobby`: who is waiting in the public queues, and what is live.

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::support::{Client, Hall, eventually};

/// The queues that have people, as `GAME STAKE WAITING`.
async fn waiting(visitor: &Client) -> Vec<String> {
    let lobby = visitor.get("/api/lobby").await.ok();
    let queues = lobby["queues"].as_array().unwrap();
    assert_eq!(queues.len(), 6);
    let line =
        |it: &Value| format!("{} {} {}", it["game"].as_str().unwrap(), it["stake"], it["waiting"]);
    queues.iter().filter(|queue| queue["waiting"] != 0).map(line).collect()
}

async fn join_tier(player: &Client, stake: u64) {
    player
        .post("/api/game/join", json!({ "alien_id": player.id, "buy_in_amount": stake }))
        .await
        .ok();
}

async fn seat_of(player: &Client) -> String {
    let me = player.get("/api/me").await.ok();
    me["seats"][0]["room"].as_str().unwrap().to_owned()
}

#[tokio::test]
async fn any_node_says_who_waits_and_what_is_live() {
    let hall = Hall::start("");
    let other = hall.another_node();
    let (visitor, ann, ben) = (other.visitor(), hall.guest("Ann").await, hall.guest("Ben").await);
    assert_eq!(waiting(&visitor).await, [""; 0]);

    join_tier(&ann, 3500).await;
    ben.post("/api/tables/public", json!({ "bigBlind": 10 })).await.ok();
    let (room, table) = (seat_of(&ann).await, seat_of(&ben).await);
    ben.act(&table, json!({ "type": "add_bot" })).await.ok();
    for seen in join_all((0..50).map(|_| waiting(&visitor))).await {
        assert_eq!(seen, ["bingo 3500 1", "poker 10 1"]);
    }
    let page = visitor.get("/").await.ok();
    assert!(page.as_str().unwrap().contains("Ann is waiting"));

    ann.act(&room, json!({ "type": "add_bot" })).await.ok();
    ann.act(&room, json!({ "type": "start" })).await.ok();
    ben.act(&table, json!({ "type": "leave" })).await.ok();
    // This takes Ann's room off the queue's own list.
    join_tier(&ben, 3500).await;
    let live = json!([{ "game": "bingo", "stake": 3500, "room": room, "people": 1 }]);
    let is_live = async || (visitor.get("/api/lobby").await.ok()["live"] == live).then_some(());
    eventually("the game is live", is_live).await;
    let lobby = visitor.get("/api/lobby").await.ok();
    assert_eq!((&lobby["queues"][0]["names"], &lobby["online"]), (&json!(["Ben"]), &json!(2)));

    ann.act(&room, json!({ "type": "leave" })).await.ok();
    assert_eq!(visitor.get("/api/lobby").await.ok()["live"], json!([]));
    assert_eq!(waiting(&visitor).await, ["bingo 3500 1"]);
}
