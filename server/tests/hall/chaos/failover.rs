//! The limit of the durability guarantee: a replica that takes over may lack the last writes.

use rustix::process::Signal;
use serde_json::json;

use crate::{
    cluster::{Layout, TestCluster},
    support::eventually,
};

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_room_recovers_from_a_lossy_failover_and_the_audit_names_the_loss() {
    let config = "[bingo]\narrangement_ms = 0\ncall_interval_ms = 10\n";
    let mut cluster = TestCluster::start(Layout::RedisCluster, 2, config).await;
    let ann = cluster.guest("Ann").await;
    let room = ann.post("/api/game/private", json!({ "stake": 500 })).await.text("room");
    let (master, log_key) = cluster.redis.keys(&format!("*:log:{room}")).remove(0);
    let bob = eventually("a guest's wallet is on another master", async || {
        let bob = cluster.guest("Bob").await;
        (cluster.redis.keys(&format!("*:account:{}", bob.id))[0].0 != master).then_some(bob)
    })
    .await;
    cluster.wait_for_transfers().await;

    // Let the replica catch up, then freeze it so that it misses the next writes.
    let replica = cluster.redis.replica_of(master);
    let (leader, follower) = (&cluster.redis.servers[master], &cluster.redis.servers[replica]);
    let mut control = leader.connect().unwrap();
    redis::cmd("SET").arg((format!("{log_key}:mark"), 1, "PX", 1000)).exec(&mut control).unwrap();
    assert_eq!(redis::cmd("WAIT").arg((1, 0)).query(&mut control), Ok(1));
    follower.signal(Signal::STOP);
    let () = leader.ask("CLIENT", ("KILL", "TYPE", "replica"));

    let mut socket = ann.socket(&room).await;
    let join = format!("/api/rooms/{room}/join");
    bob.post(&join, json!({})).await.ok();
    socket.until(|message| message["pot"] == 1000).await;
    let delivered = async || leader.ask::<Vec<String>>("KEYS", "*:outbox").is_empty().then_some(());
    eventually("Bob's wallet has its receipt", delivered).await;

    cluster.redis.servers[master].kill();
    cluster.redis.servers[replica].signal(Signal::CONT);
    let () = cluster.redis.servers[replica].ask("CLUSTER", ("FAILOVER", "TAKEOVER"));
    cluster.redis.promoted(replica).await;

    while socket.next().await.is_some() {}
    for node in 0..2 {
        let ann = ann.via(&cluster.node(node).url);
        let pot = async || ann.get(&format!("/api/rooms/{room}")).await.body["pot"].as_u64();
        assert_eq!(eventually("the room is back", pot).await, 500, "Bob's join is lost");
    }
    let audit = cluster.audit();
    let report = String::from_utf8_lossy(&audit.stdout);
    let loss = format!(
        "of 500 coins (room {room}, player {}) left the wallet, but the room lacks it",
        bob.id
    );
    assert!(!audit.status.success() && report.contains(&loss), "{report}");
    assert_eq!(report.matches("Difference").count(), 1, "{report}");

    bob.post(&join, json!({})).await.ok();
    ann.act(&room, json!({ "type": "start" })).await.ok();
    bob.socket(&room).await.until(|message| message["status"] == "finished").await;
}
