//! `kill -9` just after each write of a buy-in and of a payout, which is also just before the next.

use reqwest::Method;
use serde_json::{Value, json};

use super::{SMALL_BLIND, deal_heads_up, logs::Log};
use crate::{
    cluster::{Layout, TestCluster},
    support::{Answer, Client},
};

const STAKE: i64 = 500;
const FULL_WALLET: i64 = 100_000;
/// Each Lua script of a buy-in, and whether the player is seated once it has run.
const BUY_IN: [(&str, bool); 4] =
    [("stake", false), ("commit", true), ("settle", true), ("transaction", true)];
/// Each Lua script of a payout, and a word in its arguments that identifies the payout's call.
const PAYOUT: [(&str, &str); 4] =
    [("commit", "cashed_out"), ("credit", ""), ("add_result", ""), ("transaction", "payout")];

async fn open_room(host: &Client) -> String {
    host.post("/api/game/private", json!({ "stake": STAKE })).await.text("room")
}

/// Waits for `fired`, then kills the only node and starts another.
pub async fn crash(cluster: &mut TestCluster, fired: impl Future<Output = ()>) {
    fired.await;
    cluster.kill(0);
    cluster.restart(0).await;
}

/// Sends a request whose answer will be lost.
pub fn send_and_forget(player: &Client, path: &str, body: &Value) {
    let request = player.request(Method::POST, path).header("Idempotency-Key", "once").json(body);
    tokio::spawn(Answer::try_to(request));
}

async fn crash_buy_ins(layout: Layout) {
    let mut cluster = TestCluster::start(layout, 1, "").await;
    let mut cases = Vec::new();
    for ((script, seated), retries) in
        BUY_IN.into_iter().flat_map(|step| [(step, true), (step, false)])
    {
        let (host, ann) = (cluster.guest("Host").await, cluster.guest("Ann").await);
        let room = open_room(&host).await;
        let path = format!("/api/rooms/{room}/join");
        let fired = cluster.proxies[0].cut_after(script, &ann.id);
        send_and_forget(&ann, &path, &json!({}));
        crash(&mut cluster, fired).await;
        if retries {
            ann.post_once(&path, "once", json!({})).await.ok();
        }
        cases.push((script, room, ann, i64::from(seated || retries)));
    }
    cluster.wait_for_transfers().await;
    for (script, room, ann, stakes) in cases {
        let staked = Log(cluster.redis.log(&room)).coins("staked", |stake| stake["from"] == ann.id);
        let found = (staked, ann.balance().await);
        assert_eq!(found, (stakes * STAKE, FULL_WALLET - stakes * STAKE), "after {script}");
    }
    assert!(cluster.audit().status.success());
}

async fn crash_payouts(layout: Layout) {
    let mut cluster = TestCluster::start(layout, 1, "[poker]\nbetween_hands_ms = 600000\n").await;
    for (script, word) in PAYOUT {
        let (winner, table) = table_with_a_winner(&cluster).await;
        let (path, leave) = (format!("/api/rooms/{table}/actions"), json!({ "type": "leave" }));
        let fired = cluster.proxies[0].cut_after(script, word);
        send_and_forget(&winner, &path, &leave);
        crash(&mut cluster, fired).await;
        assert!(cluster.audit().status.success(), "the books balance even now, after {script}");

        cluster.wait_for_transfers().await;
        assert_eq!(
            winner.balance().await,
            FULL_WALLET + SMALL_BLIND,
            "paid unasked after {script}"
        );
        winner.post_once(&path, "once", leave).await.ok();
        assert_eq!(winner.balance().await, FULL_WALLET + SMALL_BLIND, "paid once after {script}");
        let (server, history) = cluster.redis.keys(&format!("*:results:{}", winner.id)).remove(0);
        assert_eq!(cluster.redis.servers[server].ask::<usize>("LLEN", history), 1);
    }
    assert!(cluster.audit().status.success());
}

/// A table between hands, and the player who has just won the small blind at it.
async fn table_with_a_winner(cluster: &TestCluster) -> (Client, String) {
    let mut players = [cluster.guest("Ann").await, cluster.guest("Bob").await];
    let table = deal_heads_up(&mut players).await;
    let [loser, winner] = players;
    loser.act(&table, json!({ "type": "fold" })).await.ok();
    cluster.wait_for_transfers().await;
    (winner, table)
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_buy_in_survives_a_crash_at_each_step() {
    crash_buy_ins(Layout::SingleRedis).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_payout_survives_a_crash_at_each_step() {
    crash_payouts(Layout::SingleRedis).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn both_survive_on_a_cluster() {
    crash_buy_ins(Layout::RedisCluster).await;
    crash_payouts(Layout::RedisCluster).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_refund_survives_a_crash_at_each_step() {
    let mut cluster = TestCluster::start(Layout::SingleRedis, 1, "").await;
    let (host, ann) = (cluster.guest("Host").await, cluster.guest("Ann").await);
    let room = open_room(&host).await;
    let path = format!("/api/rooms/{room}/join");
    let mut fired = cluster.proxies[0].cut_after("stake", &ann.id);
    send_and_forget(&ann, &path, &json!({}));
    for next in ["refuse", "refund"] {
        fired.await;
        cluster.kill(0);
        assert!(cluster.audit().status.success(), "before {next}");
        fired = cluster.proxies[0].cut_after(next, &ann.id);
        cluster.restart(0).await;
    }
    crash(&mut cluster, fired).await;
    assert_eq!(ann.balance().await, FULL_WALLET);

    ann.post_once(&path, "once", json!({})).await.ok();
    assert_eq!(
        (ann.balance().await, &ann.view(&room).await["pot"]),
        (FULL_WALLET - STAKE, &json!(2 * STAKE))
    );
    assert!(cluster.audit().status.success());
}
