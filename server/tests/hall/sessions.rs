//! Guests, their tokens and their wallets.

use jsonwebtoken::{EncodingKey, Header};
use redis::Commands;
use serde_json::json;

use crate::{
    bingo::{forfeit, join, post},
    support::{Client, Hall},
};

#[tokio::test]
async fn only_the_halls_own_live_tokens_are_accepted() {
    let hall = Hall::start("");
    let ann = hall.guest("Ann").await;
    let secret: String = hall.redis().get("parlour:{hall}:signing_key").unwrap();
    let signed = |secret: &str, exp: u64| {
        let key = EncodingKey::from_secret(secret.as_bytes()).unwrap();
        let claims = json!({ "sub": ann.id, "iat": 0, "exp": exp });
        let mut client: Client = ann.clone();
        client.token = jsonwebtoken::encode(&Header::default(), &claims, &key).unwrap();
        client
    };
    let later = jsonwebtoken::get_current_timestamp() + 600;
    signed(&secret, later).get("/api/wallet").await.ok();
    signed(&secret, later - 700).get("/api/wallet").await.refused(401, "expired_token");
    signed(&"x".repeat(64), later).get("/api/wallet").await.refused(401, "invalid_token");
    hall.node.visitor().get("/api/wallet").await.refused(401, "missing_token");

    let elsewhere = Hall::start("");
    ann.via(&elsewhere.node.url).get("/api/wallet").await.refused(401, "invalid_token");
}

#[tokio::test]
async fn names_are_optional_and_sign_ups_are_limited() {
    let hall = Hall::start("[limits]\nsignups_per_minute = 2\n");
    let visitor = hall.node.visitor();
    let sign_up = |body| visitor.post("/api/auth/guest", body);
    sign_up(json!({ "name": "x".repeat(25) })).await.refused(400, "invalid_request");
    assert!(!sign_up(json!({})).await.text("name").is_empty());
    assert_eq!(sign_up(json!({ "name": " Zoë " })).await.text("name"), "Zoë");
    sign_up(json!({})).await.refused(429, "too_many_signups");
}

#[tokio::test]
async fn the_statement_pages_back_to_the_welcome() {
    let hall = Hall::start("[limits]\nactions_per_10s = 1000\n");
    let ann = hall.guest("Ann").await;
    for _ in 0..30 {
        let lobby = join(&ann, 3500).await.text("lobby_id");
        post(&ann, &lobby, "leave", json!({})).await.ok();
    }
    let first = ann.get("/api/wallet").await.ok();
    let second = ann.get(&format!("/api/wallet?before={}", first["next"])).await.ok();
    assert!(second["next"].is_null());
    let entries: Vec<_> =
        [&first, &second].iter().flat_map(|page| page["entries"].as_array().unwrap()).collect();
    assert_eq!((entries.len(), &entries[60]["cause"]), (61, &json!("welcome")));
    let mut balance = 0;
    for entry in entries.iter().rev() {
        balance += entry["amount"].as_i64().unwrap();
        assert_eq!(entry["balance"], balance);
    }
    assert_eq!(first["balance"], balance);
}

#[tokio::test]
async fn the_top_up_is_for_the_poor_once_a_day() {
    let hall = Hall::start("[wallet]\nstarting_coins = 3500\ntop_up_coins = 3500\n");
    let ann = hall.guest("Ann").await;
    let top_up = |key| ann.post_once("/api/wallet/top-up", key, json!({}));
    top_up("a").await.refused(409, "enough_coins");
    let host = async || ann.post("/api/game/private", json!({ "stake": 3500 })).await.text("room");
    let room = host().await;
    top_up("a").await.refused(409, "enough_coins");
    forfeit(&ann, &room).await;
    assert_eq!(top_up("b").await.ok()["balance"], 3500);
    assert_eq!(top_up("b").await.ok()["balance"], 3500);
    forfeit(&ann, &host().await).await;
    top_up("c").await.refused(409, "already_topped_up");
    hall.assert_books_balance();
}

#[tokio::test]
async fn coins_at_a_table_count_against_the_top_up() {
    let hall = Hall::start("[wallet]\nstarting_coins = 4000\n");
    let ann = hall.guest("Ann").await;
    ann.post("/api/tables/public", json!({ "bigBlind": 50, "buyIn": 4000 })).await.ok();
    assert_eq!(ann.balance().await, 0);
    ann.post("/api/wallet/top-up", json!({})).await.refused(409, "enough_coins");
}
