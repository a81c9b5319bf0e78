//! Bingo through the routes that a polling client uses.

use std::collections::BTreeSet;

use reqwest::Method;
use serde_json::{Value, json};

use crate::support::{Answer, Client, Hall, eventually};

pub const NUMBERS: [u8; 9] = [5, 12, 23, 7, 34, 45, 2, 19, 38];
const GRID: [[u8; 3]; 3] = [[12, 23, 45], [7, 34, 5], [2, 19, 38]];
/// Any grid has a line once fewer than three balls are left in the bag.
const CERTAIN_LINE_CALLS: u64 = 48;

pub fn config(call_interval_ms: u64) -> String {
    format!("[bingo]\ncall_interval_ms = {call_interval_ms}\n")
}

pub async fn join(player: &Client, stake: u64) -> Answer {
    player.post("/api/game/join", json!({ "alien_id": player.id, "buy_in_amount": stake })).await
}

pub async fn post(player: &Client, lobby: &str, route: &str, mut body: Value) -> Answer {
    body["alien_id"] = json!(player.id);
    player.post(&format!("/api/game/{lobby}/{route}"), body).await
}

pub async fn status(player: &Client, lobby: &str) -> Value {
    player.get(&format!("/api/game/{lobby}/status")).await.ok()
}

/// Seats the players in one lobby with the same grid, and plays up to the first ball.
pub async fn start_game(players: &[&Client]) -> String {
    let mut lobby = String::new();
    for player in players {
        lobby = join(player, 3500).await.text("lobby_id");
        post(player, &lobby, "numbers/select", json!({ "numbers": NUMBERS })).await.ok();
        post(player, &lobby, "numbers/arrange", json!({ "grid": GRID })).await.ok();
    }
    for player in players {
        post(player, &lobby, "ready", json!({})).await.ok();
    }
    assert_eq!(status(players[0], &lobby).await["status"], "active");
    lobby
}

/// Remembers the calls as a player must, until the grid has a line.
pub async fn wait_for_line(player: &Client, lobby: &str) {
    let cells = GRID.as_flattened();
    let lines =
        [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
    let mut heard = BTreeSet::new();
    eventually("a line is complete", async || {
        let view = player.view(lobby).await;
        heard.extend([&view["latest"], &view["previous"]].into_iter().filter_map(Value::as_u64));
        let called = |cell: &usize| heard.contains(&u64::from(cells[*cell]));
        let certain = view["calls"].as_u64() >= Some(CERTAIN_LINE_CALLS);
        (certain || lines.iter().any(|line| line.iter().all(called))).then_some(())
    })
    .await;
}

/// Has the host of a private room lose their stake, by leaving once the game has begun.
pub async fn forfeit(host: &Client, room: &str) {
    for command in ["add_bot", "start", "leave"] {
        host.act(room, json!({ "type": command })).await.ok();
    }
}

#[tokio::test]
async fn two_polling_clients_play_a_whole_game() {
    let hall = Hall::start("[bingo]\nformation_ms = 1500\ncall_interval_ms = 250\n");
    let (ann, bob) = (hall.guest("Ann").await, hall.guest("Bob").await);
    let joined = join(&ann, 3500).await.ok();
    let lobby = joined["lobby_id"].as_str().unwrap();
    assert_eq!(
        joined,
        json!({ "lobby_id": lobby, "status": "forming", "player_count": 1, "pot": 3500 })
    );
    assert_eq!(join(&bob, 3500).await.ok()["pot"], 7000);
    assert_eq!(ann.balance().await, 96_500);

    for player in [&ann, &bob] {
        assert_eq!(
            post(player, lobby, "numbers/select", json!({ "numbers": NUMBERS })).await.ok(),
            json!({ "success": true, "message": "Numbers selected. Now arrange your grid." })
        );
        assert_eq!(
            post(player, lobby, "numbers/arrange", json!({ "grid": GRID })).await.ok(),
            json!({ "success": true, "verified": true, "message": "Grid arrangement verified" })
        );
    }
    let active = eventually("calling begins", async || {
        Some(status(&ann, lobby).await).filter(|status| status["status"] == "active")
    })
    .await;
    let (own, other) = (&active["players"][&ann.id], &active["players"][&bob.id]);
    assert_eq!((&own["numbers"], &own["grid"]), (&json!(NUMBERS), &json!(GRID)));
    assert_eq!((&other["numbers"], &other["grid"]), (&Value::Null, &Value::Null));
    assert!(own["joined_at"].as_str().unwrap().parse::<jiff::Timestamp>().is_ok());
    ann.get(&format!("/api/rooms/{lobby}/record")).await.refused(409, "still_playing");

    wait_for_line(&ann, lobby).await;
    let won = post(&ann, lobby, "claim", json!({})).await.ok();
    assert_eq!(
        (&won["valid"], &won["winner"], &won["pot"]),
        (&json!(true), &json!(true), &json!(7000))
    );
    assert_eq!(won["message"], "🎉 YOU WON! +7,000 Alien coins");
    assert_eq!((ann.balance().await, bob.balance().await), (103_500, 96_500));

    assert_eq!(post(&bob, lobby, "claim", json!({})).await.status, 409);
    let finished = status(&bob, lobby).await;
    assert_eq!((&finished["status"], &finished["winner"]), (&json!("finished"), &json!(ann.id)));
    assert_eq!(finished["players"][&bob.id]["active"], true, "a late claim is no kick");
    assert_eq!(finished["players"][&ann.id]["grid"], json!(GRID));

    let mut record = hall.node.visitor().get(&format!("/api/rooms/{lobby}/record")).await.ok();
    assert!(hall.verify(&record).status.success());
    record["seed"] = json!("00".repeat(32));
    assert!(!hall.verify(&record).status.success());
    hall.assert_books_balance();
}

#[tokio::test]
async fn false_claims_kick_and_the_house_keeps_the_pot() {
    let hall = Hall::start(&config(60_000));
    let (ann, bob) = (hall.guest("Ann").await, hall.guest("Bob").await);
    let lobby = start_game(&[&ann, &bob]).await;

    let path = format!("/api/game/{lobby}/claim");
    let kicked = ann.post_once(&path, "claim-1", json!({})).await;
    assert_eq!(
        (kicked.status, &kicked.body["valid"], &kicked.body["kicked"]),
        (400, &json!(false), &json!(true))
    );
    assert!((2..=3).contains(&kicked.body["missing_numbers"].as_array().unwrap().len()));
    assert_eq!(ann.post_once(&path, "claim-1", json!({})).await.body, kicked.body);

    let left_alone = status(&bob, &lobby).await;
    assert_eq!(left_alone["status"], "active", "the last player must still claim");
    assert_eq!(left_alone["players"][&ann.id]["active"], false);
    assert_eq!(post(&bob, &lobby, "claim", json!({})).await.status, 400);
    let finished = status(&bob, &lobby).await;
    assert_eq!((&finished["status"], &finished["winner"]), (&json!("finished"), &Value::Null));
    assert_eq!((ann.balance().await, bob.balance().await), (96_500, 96_500));
    hall.assert_books_balance();
}

#[tokio::test]
async fn a_game_that_nobody_attends_runs_its_course() {
    let hall =
        Hall::start("[bingo]\nformation_ms = 300\narrangement_ms = 100\ncall_interval_ms = 5\n");
    let (ann, bob) = (hall.guest("Ann").await, hall.guest("Bob").await);
    let lobby = join(&ann, 7000).await.text("lobby_id");
    join(&bob, 7000).await.ok();
    let path = format!("/api/rooms/{lobby}/record");
    let record = eventually("the game ends", async || {
        Some(ann.get(&path).await).filter(|answer| answer.status == 200)
    })
    .await;
    assert!(hall.verify(&record.body).status.success());
    assert!(status(&ann, &lobby).await["players"][&bob.id]["grid"].is_array(), "a grid was dealt");
    assert_eq!((ann.balance().await, bob.balance().await), (93_000, 93_000));
    hall.assert_books_balance();
}

#[tokio::test]
async fn leaving_refunds_only_while_forming() {
    let hall = Hall::start(&config(60_000));
    let (ann, bob) = (hall.guest("Ann").await, hall.guest("Bob").await);
    let lobby = join(&ann, 3500).await.text("lobby_id");
    assert_eq!(join(&ann, 3500).await.refused(409, "already_joined")["lobby_id"], lobby);
    assert_ne!(join(&ann, 17_500).await.text("lobby_id"), lobby);
    post(&ann, &lobby, "leave", json!({})).await.ok();
    assert_eq!(ann.balance().await, 82_500);

    let lobby = start_game(&[&ann, &bob]).await;
    post(&bob, &lobby, "leave", json!({})).await.ok();
    assert_eq!(bob.balance().await, 96_500);
    hall.assert_books_balance();
}

#[tokio::test]
async fn bad_input_is_named_and_changes_nothing() {
    let hall = Hall::start("[limits]\nactions_per_10s = 1000\n[wallet]\nstarting_coins = 5000\n");
    let (ann, bob) = (hall.guest("Ann").await, hall.guest("Bob").await);
    let lobby = join(&ann, 3500).await.text("lobby_id");
    post(&ann, &lobby, "numbers/select", json!({ "numbers": NUMBERS })).await.ok();
    let before = ann.view(&lobby).await;

    for numbers in [
        json!([1, 2, 3]),
        json!([1, 1, 2, 3, 4, 5, 6, 7, 8]),
        json!([0, 1, 2, 3, 4, 5, 6, 7, 8]),
        json!([51, 1, 2, 3, 4, 5, 6, 7, 8]),
        json!([1.5, 1, 2, 3, 4, 5, 6, 7, 8]),
        json!("nine"),
    ] {
        let answer = post(&ann, &lobby, "numbers/select", json!({ "numbers": numbers })).await;
        answer.refused(400, "invalid_request");
    }
    let with_50 = json!({ "grid": [[12, 23, 45], [7, 34, 50], [2, 19, 38]] });
    let answer = post(&ann, &lobby, "numbers/arrange", with_50).await;
    assert!(answer.status == 400 && answer.body["message"].as_str().unwrap().contains("50"));
    post(&ann, &lobby, "numbers/arrange", json!({ "grid": NUMBERS }))
        .await
        .refused(400, "invalid_request");
    assert_eq!(post(&ann, &lobby, "claim", json!({})).await.status, 409);
    post(&bob, &lobby, "claim", json!({})).await.refused(403, "not_in_room");
    bob.post(&format!("/api/game/{lobby}/leave"), json!({ "alien_id": ann.id }))
        .await
        .refused(403, "not_you");
    join(&ann, 1234).await.refused(400, "invalid_buy_in");
    join(&ann, 7000).await.refused(402, "too_few_coins");
    post(&ann, "lobby_xyz789", "claim", json!({})).await.refused(404, "room_not_found");
    ann.get("/api/game/00000000-0000-4000-8000-000000000000/status")
        .await
        .refused(404, "room_not_found");
    let raw = |body: String| Answer::to(ann.request(Method::POST, "/api/game/join").body(body));
    raw("{\"buy_in_amount\":".into()).await.refused(400, "invalid_json");
    raw(" ".repeat(20_000)).await.refused(413, "too_large");
    ann.get("/api/game/join").await.refused(405, "method_not_allowed");
    ann.get("/api/nothing").await.refused(404, "no_such_route");

    assert_eq!(ann.view(&lobby).await["seats"], before["seats"]);
    assert_eq!((ann.balance().await, bob.balance().await), (1500, 5000));
    hall.assert_books_balance();
}

#[tokio::test]
async fn a_game_survives_kill_9_of_its_server() {
    let mut hall = Hall::start(&config(250));
    let (ann, bob) = (hall.guest("Ann").await, hall.guest("Bob").await);
    let lobby = start_game(&[&ann, &bob]).await;
    let before = eventually("a few balls are out", async || {
        Some(ann.view(&lobby).await).filter(|view| view["calls"].as_u64() >= Some(3))
    })
    .await;

    hall.restart();
    let after = ann.view(&lobby).await;
    assert!(after["calls"].as_u64() >= before["calls"].as_u64());
    assert_eq!(after["seats"], before["seats"]);
    wait_for_line(&ann, &lobby).await;
    assert_eq!(post(&ann, &lobby, "claim", json!({})).await.ok()["pot"], 7000);
    assert_eq!(ann.balance().await, 103_500);
    assert!(
        hall.verify(&ann.get(&format!("/api/rooms/{lobby}/record")).await.ok()).status.success()
    );
    hall.assert_books_balance();
}
