//! What players see while Redis is away, or while their node cannot reach it or is draining.

use std::time::{Duration, SystemTime};

use futures_util::future::join_all;
use rustix::process::Signal;
use serde_json::json;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;

use super::{deal_heads_up, logs::Log};
use crate::{
    cluster::{Layout, ProxyState, TestCluster},
    support::{Client, eventually},
};

const TURN_MS: u64 = 4_000;
const CALL_MS: u64 = 1_000;
/// A heartbeat so slow that a socket must learn of the outage some other way.
const SLOW_HEARTBEAT: &str = "[poker]\nheartbeat_ms = 600000\n";

fn now_ms() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap().as_millis() as u64
}

async fn private_bingo(host: &Client) -> String {
    let settings = json!({ "stake": 500, "call_interval_ms": CALL_MS });
    host.post("/api/game/private", settings).await.text("room")
}

/// Takes Redis away for longer than a turn, in the middle of a hand and of a game of bingo.
async fn an_outage_is_nobodys_fault(how: Signal) {
    let config = format!("{SLOW_HEARTBEAT}action_ms = {TURN_MS}\n[bingo]\narrangement_ms = 0\n");
    let mut cluster = TestCluster::start(Layout::SingleRedis, 2, &config).await;
    let mut players = [cluster.guest("Ann").await, cluster.guest("Bob").await];
    let bingo = private_bingo(&players[0]).await;
    players[1].post(&format!("/api/rooms/{bingo}/join"), json!({})).await.ok();
    players[0].act(&bingo, json!({ "type": "start" })).await.ok();
    let table = deal_heads_up(&mut players).await;
    let ann = &players[0];
    let mut sockets = [ann.socket(&table).await, ann.socket(&bingo).await];

    cluster.redis.servers[0].signal(how);
    let away_ms = now_ms();
    // Send so many requests that the test would time out if they waited for Redis one after
    // another.
    let path = format!("/api/rooms/{table}");
    let spectator = cluster.visitor();
    for answer in join_all((0..100).map(|_| spectator.get(&path))).await {
        assert!(answer.headers.contains_key("retry-after"));
        answer.refused(503, "unavailable");
    }
    assert_eq!(ann.get("/health").await.status, 503);
    for socket in &mut sockets {
        assert_eq!(socket.close_code().await, CloseCode::Again);
    }
    tokio::time::sleep(Duration::from_millis((away_ms + TURN_MS + 500).saturating_sub(now_ms())))
        .await;
    let back_ms = now_ms();
    if how == Signal::KILL {
        cluster.redis.servers[0].kill();
        cluster.redis.servers[0].restart().await;
    } else {
        cluster.redis.servers[0].signal(Signal::CONT);
    }

    // No client sends a request here, so the nodes must resume the games by themselves.
    let next_after_outage = async |room: &str, event: &str| {
        let find =
            async || Log(cluster.redis.log(room)).times_of(event).find(|at_ms| *at_ms > away_ms);
        eventually(event, find).await
    };
    assert!(next_after_outage(&table, "timed_out").await >= back_ms + TURN_MS);
    assert!(next_after_outage(&bingo, "called").await >= back_ms + CALL_MS);
    let calls: Vec<_> = Log(cluster.redis.log(&bingo)).times_of("called").collect();
    assert!(calls.is_sorted_by(|earlier, later| earlier + CALL_MS * 9 / 10 <= *later), "{calls:?}");
    ann.socket(&table).await.until(|message| message["type"] == "table/state").await;
    assert!(cluster.audit().status.success());
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_dead_redis_times_nobody_out() {
    an_outage_is_nobodys_fault(Signal::KILL).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_frozen_redis_times_nobody_out() {
    an_outage_is_nobodys_fault(Signal::STOP).await;
}

/// The client for a Redis Cluster never reports a lost connection, so each room must detect the
/// outage itself.
#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_node_that_cannot_reach_its_cluster_sends_its_players_away() {
    let cluster = TestCluster::start(Layout::RedisCluster, 2, SLOW_HEARTBEAT).await;
    let ann = cluster.guest("Ann").await;
    let room = private_bingo(&ann).await;
    let mut socket = ann.via(&cluster.node(0).url).socket(&room).await;

    cluster.proxies[0].set(ProxyState::Stalled);
    let (spectator, path) = (cluster.node(0).visitor(), format!("/api/rooms/{room}"));
    for answer in join_all((0..100).map(|_| spectator.get(&path))).await {
        answer.refused(503, "unavailable");
    }
    assert_eq!(socket.close_code().await, CloseCode::Again);
    ann.via(&cluster.node(1).url).act(&room, json!({ "type": "add_bot" })).await.ok();

    cluster.proxies[0].set(ProxyState::Open);
    let caught_up = async || (spectator.get(&path).await.body["pot"] == 1000).then_some(());
    eventually("the node serves again", caught_up).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_draining_node_tells_its_sockets_to_move() {
    let mut cluster = TestCluster::start(Layout::SingleRedis, 2, "").await;
    let ann = cluster.guest("Ann").await;
    let room = private_bingo(&ann).await;
    let mut socket = ann.via(&cluster.node(0).url).socket(&room).await;
    socket.until(|message| message["type"] == "bingo/state").await;
    cluster.terminate(0);
    assert_eq!(socket.close_code().await, CloseCode::Restart);
    ann.socket(&room).await.until(|message| message["pot"] == 500).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_game_goes_on_when_the_only_node_that_held_it_dies() {
    let config = "[bingo]\narrangement_ms = 500\ncall_interval_ms = 20\n";
    let mut cluster = TestCluster::start(Layout::SingleRedis, 2, config).await;
    let ann = cluster.node(0).guest("Ann").await;
    let room = ann.post("/api/game/play-now", json!({})).await.text("room");
    cluster.kill(0);
    eventually("the game ends", async || Log(cluster.redis.log(&room)).times_of("ended").next())
        .await;
    cluster.wait_for_transfers().await;
    assert!(cluster.audit().status.success());
}
