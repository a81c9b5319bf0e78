//! `POST /api/rooms`, which opens a private room of any game.

use serde_json::{Value, json};

use crate::support::{Client, Hall};

const STARTING_COINS: i64 = 100_000;
const CONFIG: &str = "[limits]\nactions_per_10s = 1000\n";

/// A valid request for each game, with and without settings, and what a seat in its room costs.
fn valid_requests() -> [(Value, i64); 6] {
    [
        (json!({ "game": "bingo" }), 0),
        (json!({ "game": "bingo", "settings": { "stake": 500 } }), 500),
        // The usual buy-in is 100 big blinds, and the default big blind is 10.
        (json!({ "game": "poker" }), 1000),
        (json!({ "game": "poker", "settings": { "big_blind": 20, "seats": 3 } }), 2000),
        (json!({ "game": "quiz" }), 0),
        (json!({ "game": "quiz", "settings": { "length": 3 } }), 0),
    ]
}

async fn seats(player: &Client) -> Value {
    player.get("/api/me").await.ok()["seats"].take()
}

/// Checks that the request gets a 400 whose message contains `cause`, and that it costs nothing.
async fn assert_refused(player: &Client, request: Value, error: &str, cause: &str) {
    let refusal = player.post("/api/rooms", request.clone()).await.refused(400, error);
    assert!(refusal["message"].as_str().unwrap().contains(cause), "{request} got {refusal}");
    assert_eq!(player.balance().await, STARTING_COINS, "{request}");
    assert_eq!(seats(player).await, json!([]), "{request}");
}

#[tokio::test]
async fn the_caller_hosts_the_room_and_a_friend_joins_by_its_code() {
    let hall = Hall::start(CONFIG);
    for (request, stake) in valid_requests() {
        let (ann, bob) = (hall.guest("Ann").await, hall.guest("Bob").await);
        let opened = ann.post("/api/rooms", request.clone()).await.ok();
        let (room, code) = (opened["room"].as_str().unwrap(), opened["code"].as_str().unwrap());

        let found = bob.get(&format!("/api/codes/{code}")).await.text("room");
        assert_eq!(found, room, "{request}");
        bob.post(&format!("/api/rooms/{found}/join"), json!({})).await.ok();

        let lobby = bob.view(room).await["lobby"].take();
        let members = lobby["members"].as_array().unwrap().iter().map(|it| it["id"].clone());
        assert_eq!(members.collect::<Value>(), json!([ann.id, bob.id]), "{request}");
        assert_eq!(lobby["host"], ann.id, "{request}");
        for player in [&ann, &bob] {
            assert_eq!(seats(player).await, json!([{ "room": room, "game": request["game"] }]));
            assert_eq!(player.balance().await, STARTING_COINS - stake, "{request}");
        }
    }
    hall.assert_books_balance();
}

#[tokio::test]
async fn a_quiz_takes_its_settings_and_is_always_multiplayer() {
    let hall = Hall::start(CONFIG);
    let ann = hall.guest("Ann").await;
    let request = json!({ "game": "quiz", "settings": { "length": 3, "multiplayer": false } });
    let room = ann.post("/api/rooms", request).await.text("room");
    let quiz = ann.get(&format!("/api/games/{room}")).await.ok();
    assert_eq!((&quiz["length"], &quiz["multiplayer"]), (&json!(3), &json!(true)));
}

#[tokio::test]
async fn the_quizs_own_route_still_ignores_an_unknown_field() {
    let hall = Hall::start(CONFIG);
    let quiz = hall.guest("Ann").await.post("/api/games/", json!({ "lenght": 3 })).await.ok();
    assert_eq!(quiz["length"], 10);
}

#[tokio::test]
async fn a_repeated_key_opens_one_room_and_stakes_once() {
    let hall = Hall::start(CONFIG);
    for (request, stake) in valid_requests() {
        let ann = hall.guest("Ann").await;
        let open = async |key| ann.post_once("/api/rooms", key, request.clone()).await.ok();

        let first = open("first").await;
        assert_eq!(open("first").await, first, "{request}");
        assert_eq!(seats(&ann).await, json!([{ "room": first["room"], "game": request["game"] }]));
        assert_eq!(ann.balance().await, STARTING_COINS - stake, "{request}");

        assert_ne!(open("second").await["room"], first["room"], "{request}");
        assert_eq!(ann.balance().await, STARTING_COINS - 2 * stake, "{request}");
    }
    hall.assert_books_balance();
}

#[tokio::test]
async fn a_bad_request_names_its_cause_and_costs_nothing() {
    let hall = Hall::start(CONFIG);
    let ann = hall.guest("Ann").await;
    assert_refused(&ann, json!({}), "invalid_request", "`game`").await;
    assert_refused(&ann, json!({ "game": "chess" }), "unknown_game", "bingo").await;

    for (game, settings, error, cause) in [
        ("bingo", json!({ "steak": 500 }), "invalid_request", "`steak`"),
        ("poker", json!({ "big_blnd": 20 }), "invalid_request", "`big_blnd`"),
        ("quiz", json!({ "lenght": 3 }), "invalid_request", "`lenght`"),
        ("bingo", json!({ "stake": "plenty" }), "invalid_request", "plenty"),
        ("poker", json!({ "seats": "several" }), "invalid_request", "several"),
        ("quiz", json!({ "length": "long" }), "invalid_request", "long"),
        ("bingo", json!({ "stake": 2_000_000 }), "invalid_stake", "stake"),
        ("bingo", json!({ "stake": 500, "call_interval_ms": 1 }), "invalid_pace", "seconds"),
        ("poker", json!({ "seats": 10 }), "invalid_seats", "2 to 9"),
        ("quiz", json!({ "length": 0 }), "invalid_length", "1 to 100"),
    ] {
        assert_refused(&ann, json!({ "game": game, "settings": settings }), error, cause).await;
    }
    hall.assert_books_balance();
}

#[tokio::test]
async fn a_visitor_without_a_token_opens_no_room() {
    let hall = Hall::start(CONFIG);
    for (request, _) in valid_requests() {
        hall.node.visitor().post("/api/rooms", request).await.refused(401, "missing_token");
    }
}
