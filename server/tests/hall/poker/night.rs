//! A host's cash night and a tournament, with their downloads.

use parlour_rules::poker::phh;
use serde_json::{Value, json};

use super::{NO_TIMEOUTS, Table};
use crate::support::{Client, Hall, eventually};

const FAST: &str = "[limits]\nactions_per_10s = 100000\n[poker]\nbetween_hands_ms = 0\n";

async fn download(reader: &Client, room: &str, file: &str) -> String {
    let body = reader.get(&format!("/api/rooms/{room}/{file}")).await.ok();
    body.as_str().unwrap().to_owned()
}

#[tokio::test]
async fn the_host_ends_the_night_and_everyone_can_download_it() {
    let hall = Hall::start(NO_TIMEOUTS);
    let table = Table::deal(&hall, &[1_000, 500]).await;
    let (room, host) = (&table.id, &table.players[0]);
    table.act(1, json!({ "type": "endNight" })).await.refused(403, "host_only");
    table
        .act(0, json!({ "type": "configure", "minBuyIn": 1 }))
        .await
        .refused(400, "invalid_buy_in_range");
    table.act(0, json!({ "type": "configure", "ante": "x" })).await.refused(400, "invalid_command");
    table.act(0, json!({ "type": "timeBank" })).await.ok();
    assert_eq!(table.state(host).await["timeBankMs"], 0);
    table.act(0, json!({ "type": "fold" })).await.ok();
    table.act(0, json!({ "type": "endNight" })).await.ok();

    let csv = download(host, room, "ledger.csv").await;
    let rows = "\"O'Player \"\"1\"\"\",500,505,0,5\r\n\"O'Player \"\"0\"\"\",1000,995,0,-5\r\n";
    assert!(csv.ends_with(rows), "{csv}");
    assert_eq!(host.balance().await, 100_000 - 5);
    let dealt = |text: String| text.matches("Dealt to").count();
    assert_eq!(dealt(download(host, room, "hands.txt").await), 1);
    assert_eq!(dealt(download(&Client::new(&host.url), room, "hands.txt").await), 0);
    assert_eq!(download(host, room, "hands.phhs").await.matches("????").count(), 1);
}

#[tokio::test]
async fn a_tournament_is_played_through_its_tables_and_its_record_holds() {
    let hall = Hall::start(FAST);
    let host = hall.guest("Ann").await;
    let open = |settings: Value| {
        host.post("/api/rooms", json!({ "game": "tournament", "settings": settings }))
    };
    open(json!({ "seats": 10 })).await.refused(400, "invalid_tournament");
    let settings = json!({ "buy_in": 333, "stack": 500, "seats": 3, "level_ms": 100, "bots": 6 });
    let room = open(settings).await.text("room");
    host.act(&room, json!({ "type": "start" })).await.ok();
    assert_eq!(host.view(&room).await["tables"].as_array().unwrap().len(), 3);

    let places = eventually("the tournament ends", async || {
        let view = host.view(&room).await;
        if let Some(table) = view["table"].as_str() {
            let state = host.get(&format!("/api/tables/{table}/state")).await.body;
            if state["toAct"] == host.id {
                let call = json!({ "type": "call", "turn": state["turn"] });
                host.post(&format!("/api/tables/{table}/actions"), call).await.ok();
            }
        }
        view["places"].as_array().filter(|_| view["ending"] == "won").cloned()
    })
    .await;
    let prize = |place: &Value| place["prize"].as_i64().unwrap();
    assert_eq!((places.len(), places.iter().map(prize).sum()), (7, 7 * 333));
    let own = places.iter().find(|place| place["player"] == host.id).unwrap();
    let due = 100_000 - 333 + prize(own);
    eventually("the prize is paid", async || (host.balance().await == due).then_some(())).await;

    let record = host.get(&format!("/api/rooms/{room}/record")).await.ok();
    assert!(hall.verify(&record).status.success());
    let hands = record["hands"].as_array().unwrap().len();
    let histories = phh::read(&download(&host, &room, "hands.phhs").await).unwrap();
    assert_eq!(histories.iter().filter(|entry| entry.history.is_ok()).count(), hands);
    assert_eq!(download(&host, &room, "hands.txt").await.matches(": Tournament #").count(), hands);
    hall.assert_books_balance();
}
