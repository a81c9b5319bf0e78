//! An ended room whose log is compressed behaves like any other.

use redis::Commands;
use serde_json::json;

use super::{keys_like, wait_until_compressed};
use crate::{
    sample_rooms::{CONFIG, SampleRooms},
    support::Hall,
};

#[tokio::test]
async fn a_compressed_room_still_shows_answers_retries_and_has_a_rematch() {
    let hall = Hall::start(CONFIG);
    let sample = SampleRooms::open(&hall, json!({})).await;
    let SampleRooms { ann, bob, rooms: [bingo, table, _] } = &sample;
    let actions = format!("/api/rooms/{table}/actions");
    let sit_in = json!({ "type": "sitIn" });
    let first_answer = bob.post_once(&actions, "once", sit_in.clone()).await.ok();
    let records = sample.finish().await;
    let spectator = hall.guest("Cy").await;
    let view = spectator.view(bingo).await;

    wait_until_compressed(&hall, &sample.rooms).await;
    assert_eq!(keys_like(&hall, "*:log:*"), [""; 0]);
    let later = spectator.view(bingo).await;
    assert_eq!((&later["status"], &later["seats"]), (&view["status"], &view["seats"]));
    assert_eq!(ann.get(&format!("/api/rooms/{bingo}/record")).await.ok(), records[0]);
    assert_eq!(keys_like(&hall, "*:log:*"), [""; 0], "reading needs no write");
    hall.assert_books_balance();

    assert_eq!(bob.post_once(&actions, "once", sit_in).await.ok(), first_answer);
    let rematch = format!("/api/rooms/{bingo}/rematch");
    let next = ann.post(&rematch, json!({})).await.text("room");
    assert_eq!(ann.post(&rematch, json!({})).await.text("room"), next);
    for room in [bingo, table] {
        let keys = keys_like(&hall, &format!("*:{room}"));
        assert!(keys.iter().any(|key| key.contains(":log:")), "{keys:?}");
        assert!(keys.iter().all(|key| hall.redis().pttl::<_, i64>(key).unwrap() > 0), "{keys:?}");
    }
    hall.assert_books_balance();
}
