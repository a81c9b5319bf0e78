//! `kill -9` just after each write of a buy-in and of a payout, which is also just before the next.

use reqwest::Method;
use serde_json::{Value, json};

use super::{SMALL_BLIND, deal_heads_up, logs::Log};
use crate::{
    rig::{Layout, Rig},
    support::{Answer, Client},
};

const STAKE: i64 = 500;
const FULL_WALLET: i64 = 100_000;
/// Each script, and whether the room has the player once it has run.
const BUY_IN: [(&str, bool); 4] =
    [("stake", false), ("commit", true), ("settle", true), ("transaction", true)];
/// Each script, and a word that tells the call meant from its others.
const PAYOUT: [(&str, &str); 4] =
    [("commit", "cashed_out"), ("credit", ""), ("add_result", ""), ("transaction", "payout")];

async fn open_room(host: &Client) -> String {
    host.post("/api/game/private", json!({ "stake": STAKE })).await.text("room")
}

/// Kills the only node once `sprung`, and starts another.
async fn crash(rig: &mut Rig, sprung: impl Future<Output = ()>) {
    sprung.await;
    rig.kill(0);
    rig.revive(0).await;
}

/// Sends a request whose answer will be lost.
fn send_and_forget(player: &Client, path: &str, body: &Value) {
    let request = player.request(Method::POST, path).header("Idempotency-Key", "once").json(body);
    tokio::spawn(Answer::try_to(request));
}

async fn crash_buy_ins(layout: Layout) {
    let mut rig = Rig::start(layout, 1, "").await;
    let mut cases = Vec::new();
    for ((script, seated), retries) in
        BUY_IN.into_iter().flat_map(|step| [(step, true), (step, false)])
    {
        let (host, ann) = (rig.guest("Host").await, rig.guest("Ann").await);
        let room = open_room(&host).await;
        let path = format!("/api/rooms/{room}/join");
        let sprung = rig.taps[0].cut_after(script, &ann.id);
        send_and_forget(&ann, &path, &json!({}));
        crash(&mut rig, sprung).await;
        if retries {
            ann.post_once(&path, "once", json!({})).await.ok();
        }
        cases.push((script, room, ann, i64::from(seated || retries)));
    }
    rig.settled().await;
    for (script, room, ann, stakes) in cases {
        let staked = Log(rig.redis.log(&room)).coins("staked", |stake| stake["from"] == ann.id);
        let found = (staked, ann.balance().await);
        assert_eq!(found, (stakes * STAKE, FULL_WALLET - stakes * STAKE), "after {script}");
    }
    assert!(rig.audit().status.success());
}

async fn crash_payouts(layout: Layout) {
    let mut rig = Rig::start(layout, 1, "[poker]\nbetween_hands_ms = 600000\n").await;
    for (script, word) in PAYOUT {
        let (winner, table) = table_with_a_winner(&rig).await;
        let (path, leave) = (format!("/api/rooms/{table}/actions"), json!({ "type": "leave" }));
        let sprung = rig.taps[0].cut_after(script, word);
        send_and_forget(&winner, &path, &leave);
        crash(&mut rig, sprung).await;
        assert!(rig.audit().status.success(), "the books balance even now, after {script}");

        rig.settled().await;
        assert_eq!(
            winner.balance().await,
            FULL_WALLET + SMALL_BLIND,
            "paid unasked after {script}"
        );
        winner.post_once(&path, "once", leave).await.ok();
        assert_eq!(winner.balance().await, FULL_WALLET + SMALL_BLIND, "paid once after {script}");
        let (server, history) = rig.redis.keys(&format!("*:history:{}", winner.id)).remove(0);
        assert_eq!(rig.redis.servers[server].ask::<usize>("ZCARD", history), 1);
    }
    assert!(rig.audit().status.success());
}

/// A table between hands, and the player who has just won the small blind at it.
async fn table_with_a_winner(rig: &Rig) -> (Client, String) {
    let mut players = [rig.guest("Ann").await, rig.guest("Bob").await];
    let table = deal_heads_up(&mut players).await;
    let [loser, winner] = players;
    loser.act(&table, json!({ "type": "fold" })).await.ok();
    rig.settled().await;
    (winner, table)
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_buy_in_survives_a_crash_at_each_step() {
    crash_buy_ins(Layout::Single).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_payout_survives_a_crash_at_each_step() {
    crash_payouts(Layout::Single).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn both_survive_on_a_cluster() {
    crash_buy_ins(Layout::Cluster).await;
    crash_payouts(Layout::Cluster).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_refund_survives_a_crash_at_each_step() {
    let mut rig = Rig::start(Layout::Single, 1, "").await;
    let (host, ann) = (rig.guest("Host").await, rig.guest("Ann").await);
    let room = open_room(&host).await;
    let path = format!("/api/rooms/{room}/join");
    let mut sprung = rig.taps[0].cut_after("stake", &ann.id);
    send_and_forget(&ann, &path, &json!({}));
    for next in ["refuse", "refund"] {
        sprung.await;
        rig.kill(0);
        assert!(rig.audit().status.success(), "before {next}");
        sprung = rig.taps[0].cut_after(next, &ann.id);
        rig.revive(0).await;
    }
    crash(&mut rig, sprung).await;
    assert_eq!(ann.balance().await, FULL_WALLET);

    ann.post_once(&path, "once", json!({})).await.ok();
    assert_eq!(
        (ann.balance().await, &ann.view(&room).await["pot"]),
        (FULL_WALLET - STAKE, &json!(2 * STAKE))
    );
    assert!(rig.audit().status.success());
}
