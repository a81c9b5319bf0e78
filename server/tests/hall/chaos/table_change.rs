//! `kill -9` just after each write that moves a tournament's player from one table to another.

use serde_json::{Value, json};

use super::crashes::{crash, send_and_forget};
use crate::{
    cluster::{Layout, TestCluster},
    support::{Client, eventually},
};

const CONFIG: &str = "[poker]\naction_ms = 600000\nbetween_hands_ms = 600000\n\
                      [limits]\nactions_per_10s = 100000\nsignups_per_minute = 100000\n";
const STACK: u64 = 1_000;

/// The write after which the node dies, by a word that only that write has at the time.
const STEPS: [(&str, &str); 4] = [
    ("the old table reports its hand", "\"reported\""),
    ("the tournament moves the player", "\"seated\""),
    ("the old table lets them go", "\"cashed_out\""),
    ("the new table seats them", "\"arrived\""),
];

fn ids(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().filter_map(|it| it.as_str().or(it["id"].as_str())).collect()
}

async fn open_with_three(players: &[Client]) -> String {
    let settings = json!({ "stack": STACK, "seats": 3, "late_levels": 1 });
    let request = json!({ "game": "tournament", "settings": settings });
    let room = players[0].post("/api/rooms", request).await.text("room");
    for player in &players[1..3] {
        player.post(&format!("/api/rooms/{room}/join"), json!({})).await.ok();
    }
    players[0].act(&room, json!({ "type": "start" })).await.ok();
    room
}

async fn own_table(player: &Client, room: &str) -> String {
    let table = player.view(room).await["table"].as_str().unwrap().to_owned();
    let path = format!("/api/rooms/{table}");
    let is_seated =
        |view: Value| view["players"].is_array() && ids(&view["players"]).contains(&&*player.id);
    eventually("the table seats them", async || {
        is_seated(player.get(&path).await.body).then_some(())
    })
    .await;
    table
}

/// Plays the first hand of a full table while a fourth player waits alone at another. Once the last
/// of the three asks for the next hand, one of them must move. Returns the full table.
async fn bring_to_a_move(players: &[Client], room: &str) -> String {
    let table = own_table(&players[0], room).await;
    for player in &players[..3] {
        player.act(&table, json!({ "type": "next" })).await.ok();
    }
    players[3].post(&format!("/api/rooms/{room}/join"), json!({})).await.ok();
    assert_ne!(own_table(&players[3], room).await, table);
    for _ in 0..2 {
        let actor = players[0].view(&table).await["toAct"].clone();
        let actor = players.iter().find(|player| actor == player.id).unwrap();
        actor.act(&table, json!({ "type": "fold" })).await.ok();
    }
    for player in &players[1..3] {
        player.act(&table, json!({ "type": "next" })).await.ok();
    }
    table
}

async fn assert_everyone_sits_once(players: &[Client], room: &str, step: &str) {
    let (mut seated, mut chips) = (Vec::new(), 0);
    for table in ids(&players[0].view(room).await["tables"]) {
        let state = players[0].view(table).await;
        let stacks = state["players"].as_array().unwrap().iter().map(|it| &it["stack"]);
        chips += stacks.chain([&state["pot"]]).filter_map(Value::as_u64).sum::<u64>();
        assert_eq!(ids(&state["players"]).len(), 2, "after {step}");
        seated.extend(ids(&state["players"]).iter().map(|id| (id.to_string(), json!(table))));
    }
    for player in players {
        let place = (player.id.clone(), player.view(room).await["table"].clone());
        assert!(seated.contains(&place), "after {step}");
    }
    assert_eq!((seated.len(), chips), (4, 4 * STACK), "after {step}");
}

async fn crash_table_changes(layout: Layout) {
    let mut cluster = TestCluster::start(layout, 1, CONFIG).await;
    let mut players = Vec::new();
    for name in ["Ann", "Bob", "Cy", "Di"] {
        players.push(cluster.guest(name).await);
    }
    for (step, word) in STEPS {
        let room = open_with_three(&players).await;
        let table = bring_to_a_move(&players, &room).await;
        cluster.wait_for_transfers().await;
        let fired = cluster.proxies[0].cut_after("commit", word);
        let path = format!("/api/rooms/{table}/actions");
        send_and_forget(&players[0], &path, &json!({ "type": "next" }));
        crash(&mut cluster, fired).await;
        cluster.wait_for_transfers().await;
        assert_everyone_sits_once(&players, &room, step).await;
    }
    assert!(cluster.audit().status.success());
    assert_eq!(cluster.logged_errors(), [""; 0]);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_table_change_survives_a_crash_at_each_step() {
    crash_table_changes(Layout::SingleRedis).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_table_opens_after_a_crash_between_its_first_two_writes() {
    let mut cluster = TestCluster::start(Layout::RedisCluster, 1, CONFIG).await;
    let (host, stranger) = (cluster.guest("Ann").await, cluster.guest("Bob").await);
    let request = json!({ "game": "tournament", "settings": { "bots": 1 } });
    let room = host.post("/api/rooms", request).await.text("room");
    let fired = cluster.proxies[0].cut_after("open", "matched");
    send_and_forget(&host, &format!("/api/rooms/{room}/actions"), &json!({ "type": "start" }));
    crash(&mut cluster, fired).await;
    let table = host.view(&room).await["table"].as_str().unwrap().to_owned();
    stranger
        .post(&format!("/api/rooms/{table}/join"), json!({}))
        .await
        .refused(409, "tournament_table");
    assert_eq!(own_table(&host, &room).await, table);
}
