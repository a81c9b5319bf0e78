//! Saving a set while Redis Cluster moves its slot.

use reqwest::Method;
use serde_json::json;

use super::{PICTURE, make, send, upload};
use crate::{
    accounts::register,
    cluster::{Layout, ProxyState, TestCluster},
};

const SOUND: &[u8] = include_bytes!("../../../../packs/fixtures/tagged.mp3");

/// A save deletes the old items and then writes the new ones. Redis lets a script start on a moving
/// slot if all its keys are still there, but stops it at the first one that has gone.
#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_save_during_a_slots_migration_is_refused_whole() {
    let cluster = TestCluster::start(Layout::RedisCluster, 1, "").await;
    let ann = cluster.guest("Ann").await;
    register(&ann, "ann").await.ok();
    // With a picture, a sound and an unused file, every key that a save touches exists.
    let picture = upload(&ann, PICTURE).await.text("file");
    let sound = upload(&ann, SOUND).await.text("file");
    upload(&ann, include_bytes!("../../../../packs/fixtures/tagged.wav")).await.ok();
    let id = make(&ann, json!([{ "label": "Oak", "picture": picture, "sound": sound }])).await;
    let path = format!("/api/sets/{id}");
    let before = ann.get(&path).await.ok();
    let mut edited = before.clone();
    edited["items"][0]["label"] = json!("Rowan");

    let (master, key) = cluster.redis.keys("*:set_items:*").remove(0);
    let stalled = cluster.proxies[0].stall_before("save_set", &id);
    let migrate = async {
        stalled.await;
        let migration = cluster.redis.mark_migrating(master, &key);
        cluster.proxies[0].set(ProxyState::Open);
        migration
    };
    let (during, migration) =
        tokio::join!(send(&ann, Method::PUT, &path, edited.to_string()), migrate);
    cluster.redis.finish_migration(&migration);

    assert_eq!(ann.get(&path).await.ok(), before);
    during.refused(503, "unavailable");
    send(&ann, Method::PUT, &path, edited.to_string()).await.ok();
    assert_eq!(ann.get(&path).await.ok()["items"], edited["items"]);
}
