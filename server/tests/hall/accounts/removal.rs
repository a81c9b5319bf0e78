use redis::Commands;
use serde_json::json;

use super::{PASSWORD, boards::play_bingo, register, shard_of, try_sign_in};
use crate::{
    bingo::{self, join, post},
    support::{Client, Hall, eventually},
};

const DAY_MS: i64 = 24 * 3_600_000;

/// The keys that will never expire, and whose name or content holds `word`.
fn lasting_mentions(hall: &Hall, word: &str) -> Vec<String> {
    let mut redis = hall.redis();
    let mut keys: Vec<String> = redis.keys("*").unwrap();
    keys.retain(|key| {
        let content: Vec<String> = match redis.key_type::<_, String>(key).unwrap().as_str() {
            "hash" => redis.hkeys(key).unwrap(),
            "zset" => redis.zrange(key, 0, -1).unwrap(),
            _ => Vec::new(),
        };
        // The audit's journals have no expiry, but are trimmed to the last two hours.
        let lasts = redis.pttl::<_, i64>(key).unwrap() == -1 && !key.ends_with("_journal");
        (lasts || key.contains(":board:"))
            && (key.contains(word) || content.concat().contains(word))
    });
    keys
}

#[tokio::test]
async fn a_deleted_account_leaves_nothing_and_the_books_balance() {
    let hall = Hall::start(&bingo::config(100));
    let (ann, bob) = (hall.guest("Ann").await, hall.guest("Bob").await);
    register(&ann, "ann.login").await.ok();
    play_bingo(&ann, &bob).await;
    let lobby = join(&ann, 3500).await.text("lobby_id");
    join(&bob, 3500).await.ok();
    let board = async || bob.get("/api/leaderboards/bingo").await.ok().to_string();
    assert!(board().await.contains("Ann") && !lasting_mentions(&hall, "ann.login").is_empty());

    ann.post("/api/me/delete", json!({})).await.refused(403, "wrong_password");
    ann.post("/api/me/delete", json!({ "password": PASSWORD })).await.ok();
    ann.get("/api/wallet").await.refused(401, "unknown_player");
    try_sign_in(&ann.url, "ann.login", PASSWORD).await.refused(401, "wrong_login");
    assert_eq!(bob.view(&lobby).await["lobby"]["members"].as_array().unwrap().len(), 1);
    assert!(!board().await.contains("Ann"));
    // A room's log names everyone who was in it, and begins to expire when the room ends.
    post(&bob, &lobby, "leave", json!({})).await.ok();
    assert_eq!(lasting_mentions(&hall, "ann.login"), [""; 0]);
    eventually("the outbox is empty", async || {
        lasting_mentions(&hall, &ann.id).is_empty().then_some(())
    })
    .await;
    hall.assert_books_balance();
    register(&bob, "ann.login").await.ok();
}

#[tokio::test]
async fn a_payout_after_the_deletion_goes_to_the_house() {
    let hall = Hall::start("");
    let (ann, bob) = (hall.guest("Ann").await, hall.guest("Bob").await);
    let lobby = bingo::start_game(&[&ann, &bob]).await;
    // As if the join had landed while the account was being deleted.
    let () = hall.redis().del(format!("{}seats:{}", shard_of(&hall, &ann), ann.id)).unwrap();
    ann.post("/api/me/delete", json!({})).await.ok();
    hall.assert_books_balance();

    super::operate(&hall, &["void", &lobby]);
    eventually("both are refunded", async || {
        (bob.balance().await == 100_000 && lasting_mentions(&hall, &ann.id).is_empty())
            .then_some(())
    })
    .await;
    let audit = super::operate(&hall, &["audit"]);
    assert!(audit.contains(" 100000  in 1 wallets") && audit.contains("-100000  with"), "{audit}");
}

#[tokio::test]
async fn idle_guests_are_swept_sooner_if_they_never_played_and_never_with_a_password() {
    let mut hall = Hall::start("");
    let mut players: Vec<(Client, bool)> = Vec::new();
    // Days away, whether they played, whether they have a password, and whether they are kept.
    for (days, plays, has_password, kept) in [
        (6, false, false, true),
        (8, false, false, false),
        (89, true, false, true),
        (91, true, false, false),
        (400, false, true, true),
    ] {
        let player = hall.guest("Guest").await;
        if plays {
            let lobby = join(&player, 3500).await.text("lobby_id");
            post(&player, &lobby, "leave", json!({})).await.ok();
        }
        if has_password {
            register(&player, "ann").await.ok();
        }
        let seen_ms = jiff::Timestamp::now().as_millisecond() - days * DAY_MS;
        let mut backdate = redis::cmd("ZADD");
        backdate.arg(shard_of(&hall, &player) + "newcomers").arg(("XX", seen_ms, &player.id));
        backdate.exec(&mut hall.redis()).unwrap();
        players.push((player, kept));
    }
    let guests = shard_of(&hall, &players[2].0) + "guests";

    // A node sweeps as it starts.
    hall.restart();
    eventually("the sweep is done", async || {
        let moved: Option<f64> = hall.redis().zscore(&guests, &players[2].0.id).unwrap();
        let mut idle = players.iter().filter(|(_, kept)| !kept);
        moved.filter(|_| idle.all(|(player, _)| lasting_mentions(&hall, &player.id).is_empty()))
    })
    .await;
    hall.assert_books_balance();
    for (player, kept) in &players {
        assert_eq!(player.get("/api/wallet").await.status, if *kept { 200 } else { 401 });
    }
}
