//! A quiz on only one set, or only one pack.

use std::fs;

use redis::Commands;
use reqwest::Method;
use serde_json::{Value, json};

use super::{NO_LIMIT, PICTURE, bytes, make, member, send, upload};
use crate::{
    accounts::operate,
    support::{Client, Hall},
};

async fn question(player: &Client, game: &str) -> Value {
    player.get(&format!("/api/games/{game}/question")).await.ok()
}

fn options(question: &Value) -> Vec<&str> {
    Vec::from_iter(
        question["options"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()),
    )
}

#[tokio::test]
async fn a_game_tells_nothing_early_and_outlives_its_set() {
    let mut hall = Hall::start("");
    let (ann, bob) = (member(&hall, "ann").await, hall.guest("Bob").await);
    let picture = upload(&ann, PICTURE).await.text("file");
    let item = |n| json!({ "id": "secret", "label": format!("Tree {n}"), "question": format!("Number {n}?"), "picture": picture });
    let set = make(&ann, (0..5).map(item).collect()).await;
    let game = bob.post("/api/games/", json!({ "set": set })).await.ok();
    assert_eq!((&game["length"], &game["set_title"]), (&json!(5), &json!("Ours")));
    let game = game["token"].as_str().unwrap();
    send(&ann, Method::DELETE, &format!("/api/sets/{set}"), "").await.ok();
    bob.post("/api/games/", json!({ "set": set })).await.refused(404, "set_not_found");
    hall.restart();

    for _ in 0..5 {
        let (asked, page) =
            (question(&bob, game).await, bob.get(&format!("/room/{game}")).await.ok());
        let seen = json!([asked, bob.view(game).await, page]).to_string();
        assert!(
            [&picture[..32], &set, "secret"].iter().all(|secret| !seen.contains(secret)),
            "{seen}"
        );
        assert!(bytes(&bob, asked["images"][0]["url"].as_str().unwrap()).await.is_some());
        let right = asked["question"].as_str().unwrap().replace("Number", "Tree").replace('?', "");
        assert!(options(&asked).len() == 4 && options(&asked).contains(&&*right), "{asked}");
        let answer = json!({ "question_id": asked["id"], "answer": right });
        assert_eq!(bob.post("/api/answers/", answer).await.ok()["correct"], true);
    }
    assert!(
        hall.verify(&bob.get(&format!("/api/rooms/{game}/record")).await.ok()).status.success()
    );
    // The list that typed answers are completed from would be the set's answers.
    let set = make(&ann, (0..5).map(item).collect()).await;
    let typed =
        bob.post("/api/games/", json!({ "set": set, "level": "intermediate" })).await.text("token");
    bob.get(&format!("/api/games/{typed}/species")).await.refused(404, "no_species_list");
}

#[tokio::test]
async fn a_game_on_2000_items_reads_and_stores_as_much_as_one_on_20() {
    let hall = Hall::start(NO_LIMIT);
    let (ann, mut redis) = (member(&hall, "ann").await, hall.redis());
    let mut costs = Vec::new();
    for count in [20, 2000] {
        let item = |n| json!({ "label": format!("Answer {n:04}"), "question": format!("Question {n:04}?") });
        let set = make(&ann, (0..count).map(item).collect()).await;
        // The slow log, with no threshold, lists every command with its arguments.
        redis::cmd("CONFIG")
            .arg(("SET", "slowlog-log-slower-than", 0, "slowlog-max-len", 100_000))
            .exec(&mut redis)
            .unwrap();
        let game = ann.post("/api/games/", json!({ "set": set })).await.text("token");
        type SlowCommand = (u64, u64, u64, Vec<Vec<u8>>, String, String);
        let log: Vec<SlowCommand> =
            redis::cmd("SLOWLOG").arg(("GET", -1)).query(&mut redis).unwrap();
        redis::cmd("CONFIG").arg(("SET", "slowlog-log-slower-than", -1)).exec(&mut redis).unwrap();
        let on_set = log
            .iter()
            .map(|entry| &entry.3)
            .filter(|it| it.get(1).is_some_and(|key| key.ends_with(set.as_bytes())));
        let mut reads = Vec::from_iter(
            on_set.map(|it| (String::from_utf8_lossy(&it[0]).into_owned(), it.len())),
        );
        reads.sort();
        assert_eq!(reads, [("HGET".into(), 3), ("HMGET".into(), 2 + 20), ("HRANDFIELD".into(), 3)]);
        let key = redis.keys::<_, Vec<String>>(format!("*:log:{game}")).unwrap().remove(0);
        costs.push(redis.lindex::<_, Vec<u8>>(key, 0).unwrap().len());
    }
    assert!(costs[1] <= costs[0] + costs[0] / 20, "{costs:?}");
}

#[tokio::test]
async fn a_quiz_on_one_pack_has_only_its_birds_and_its_photos() {
    let hall = Hall::start(NO_LIMIT);
    let birds = ["Pica pica", "Parus major", "Apus apus", "Ninox boobook"];
    let sheet = hall.folder.path().join("club.csv");
    fs::write(sheet.with_file_name("bird.png"), PICTURE).unwrap();
    fs::write(&sheet, format!("scientific_name,file\n{},bird.png", birds.join(",bird.png\n")))
        .unwrap();
    operate(&hall, &["pack", "import", sheet.to_str().unwrap()]);
    let ann = hall.guest("Ann").await;
    let refusal =
        ann.post("/api/games/", json!({ "pack": "other" })).await.refused(400, "unknown_pack");
    assert_eq!(refusal["message"], "The pack is one of: built-in, club.");

    let mut game = ann
        .post("/api/games/", json!({ "pack": "club", "language": "la", "length": 1 }))
        .await
        .text("token");
    for _ in 0..2 {
        let asked = question(&ann, &game).await;
        assert!(options(&asked).iter().all(|bird| birds.contains(bird)), "{asked}");
        let shown = ann.get(asked["images"][0]["url"].as_str().unwrap()).await;
        assert_eq!(shown.headers["content-type"], "image/png");
        ann.post("/api/answers/", json!({ "question_id": asked["id"] })).await.ok();
        game = ann.post(&format!("/api/rooms/{game}/rematch"), json!({})).await.text("room");
    }
}
