//! Compares the keys that real play leaves in Redis with the tables of `docs/storage.md`.

use std::collections::BTreeSet;

use redis::Commands;
use serde_json::json;

use super::{LOGIN, PopulatedHall};
use crate::{
    sample_rooms::{CONFIG, SampleRooms},
    support::{Hall, eventually},
};

/// Each table row is a key's name, its type, what it holds, and its expiry or its bound.
fn is_listed(section: &str, name: &str, key_type: &str) -> bool {
    section.lines().filter_map(|row| row.strip_prefix("| `")).any(|row| {
        let cells: Vec<_> = row.split('|').map(str::trim).collect();
        row.split([':', '`']).next() == Some(name) && cells[1] == key_type && !cells[3].is_empty()
    })
}

#[tokio::test]
async fn every_key_expires_or_has_a_documented_bound() {
    let PopulatedHall { hall, finished, .. } = PopulatedHall::play().await;
    let wrong = json!({ "login": LOGIN, "password": "not the password" });
    assert_eq!(hall.node.visitor().post("/api/auth/login", wrong).await.status, 401);
    finished.ann.post("/api/auth/logout", json!({})).await.ok();

    let manual = include_str!("../../../../docs/storage.md");
    let section = |title| manual.split("\n## ").find(|section| section.starts_with(title)).unwrap();
    let (mut redis, mut names) = (hall.redis(), BTreeSet::new());
    for key in redis.keys::<_, Vec<String>>("*").unwrap() {
        let (key_type, life_ms): (String, i64) =
            redis::pipe().atomic().cmd("TYPE").arg(&key).pttl(&key).query(&mut redis).unwrap();
        let name = key.split(':').nth(2).unwrap();
        let is_live_rooms = is_listed(section("A live room"), name, &key_type);
        let is_documented = match life_ms {
            -2 => continue,
            -1 if is_live_rooms => finished.rooms.iter().all(|room| !key.contains(room)),
            -1 => is_listed(section("Keys with a bound"), name, &key_type),
            _ => is_listed(manual, name, &key_type),
        };
        assert!(is_documented, "{key} is a {key_type} with a life of {life_ms} ms");
        names.insert(name.to_owned());
    }
    assert!(names.len() >= 25, "{names:?}");
}

#[tokio::test]
async fn records_and_histories_stay_as_long_as_the_operator_says() {
    let hall = Hall::start(&format!("{CONFIG}[records]\nkeep_days = 2\n"));
    SampleRooms::open(&hall, json!({})).await.finish().await;
    for (pattern, count) in [("parlour:*:pages:*", 3), ("parlour:*:results:*", 2)] {
        let all =
            async || hall.redis().keys(pattern).ok().filter(|it: &Vec<String>| it.len() == count);
        for key in eventually("all are written", all).await {
            let hours = hall.redis().ttl::<_, i64>(&key).unwrap() / 3600;
            assert!((47..=48).contains(&hours), "{key} stays for {hours} hours");
        }
    }
}
