//! `parlour backup` and `parlour restore`, and the outside Redis with TLS that they also work on.

use std::{
    fs,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
    process::{Command, Output},
    sync::atomic::{AtomicBool, Ordering},
};

use redis::Commands;
use rustix::process::Signal;
use serde_json::json;

use crate::{
    bingo::{join, post},
    support::{Client, Hall, Node, TlsRedis, eventually, parlour, signal},
};

const NO_LIMIT: &str = "[limits]\nactions_per_10s = 1000000\n";

fn said(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into()
}

#[track_caller]
fn succeeds(command: &mut Command, words: &str) {
    let output = command.output().unwrap();
    assert!(output.status.success() && said(&output).contains(words), "{}", said(&output));
}

#[track_caller]
fn fails(command: &mut Command, words: &str) -> String {
    let output = command.output().unwrap();
    assert!(!output.status.success() && said(&output).contains(words), "{}", said(&output));
    said(&output)
}

/// A `parlour` command that uses this hall's data folder and private Redis.
fn on(hall: &Hall) -> Command {
    let mut command = parlour();
    command.env("PARLOUR_DATA_DIR", hall.data_dir());
    command
}

pub async fn stop(hall: &mut Hall) {
    signal(hall.node.process.id(), Signal::TERM);
    eventually("the node exits", async || hall.node.process.try_wait().unwrap()).await;
}

/// Runs a backup while guests move coins between shards as fast as they can.
async fn back_up_during_play(node: &Node, mut command: Command, file: &Path) {
    let mut players = Vec::new();
    for _ in 0..2 {
        players.push(node.guest("Busy").await);
    }
    command.arg("backup").arg(file);
    let backup = tokio::task::spawn_blocking(move || succeeds(&mut command, "one instant"));
    let play = async |player: &Client| {
        while !backup.is_finished() {
            if let Some(lobby) = join(player, 3500).await.body["lobby_id"].as_str() {
                post(player, lobby, "leave", json!({})).await;
            }
        }
    };
    futures_util::future::join_all(players.iter().map(play)).await;
    backup.await.unwrap();
}

/// A hall with a pack and a guest who waits in a private room, its backup, and that room's code.
async fn backed_up_hall() -> (Hall, PathBuf, Client, String) {
    let hall = Hall::start(NO_LIMIT);
    let sheet = hall.folder.path().join("club.csv");
    fs::write(&sheet, "scientific_name,english_name\nTurdus merula,Ouzel\n").unwrap();
    succeeds(on(&hall).args(["pack", "import"]).arg(sheet), "club");
    let ann = hall.guest("Ann").await;
    let code = ann.post("/api/game/private", json!({ "stake": 3500 })).await.text("code");
    let file = hall.folder.path().join("hall.backup");
    back_up_during_play(&hall.node, on(&hall), &file).await;
    (hall, file, ann, code)
}

/// The old token still works, the stake is still in the room, and the room plays on.
async fn assert_back_in_their_room(player: &Client, code: &str) {
    assert_eq!(player.balance().await, 96_500);
    let room = player.get(&format!("/api/codes/{code}")).await.text("room");
    assert_eq!(player.get("/api/me").await.ok()["seats"][0]["room"], room);
    post(player, &room, "leave", json!({})).await.ok();
    eventually("the refund", async || (player.balance().await == 100_000).then_some(())).await;
}

#[tokio::test]
async fn a_restore_replaces_a_hall_only_when_told_to_and_only_with_a_whole_backup() {
    let (source, file, ann, code) = backed_up_hall().await;
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o077, 0);
    fails(on(&source).arg("backup").arg(&file), "exists already");

    let mut target = Hall::start("");
    let bea = target.guest("Bea").await;
    fails(on(&target).args(["restore", "--replace"]).arg(&file), "stop its nodes");
    stop(&mut target).await;
    fails(on(&target).arg("restore").arg(&file), "--replace");
    let (cut, whole) = (file.with_extension("cut"), fs::read(&file).unwrap());
    fs::write(&cut, &whole[..whole.len() - 1]).unwrap();
    fails(on(&target).args(["restore", "--replace"]).arg(cut), "cut short");
    target.node = target.another_node();
    assert_eq!(bea.via(&target.node.url).balance().await, 100_000);

    stop(&mut target).await;
    succeeds(on(&target).args(["restore", "--replace"]).arg(&file), "The books balance.");
    succeeds(on(&target).args(["pack", "list"]), "club");
    target.node = target.another_node();
    bea.via(&target.node.url).get("/api/wallet").await.refused(401, "invalid_token");
    let codes: Vec<String> =
        target.redis().scan_match(format!("*:{code}")).unwrap().map(Result::unwrap).collect();
    assert!(target.redis().pttl::<_, i64>(&codes[0]).unwrap() > 0, "expiries are kept");
    assert_back_in_their_room(&ann.via(&target.node.url), &code).await;
    target.assert_books_balance();

    target.redis().set::<_, _, ()>("parlour:{hall}:format", "restoring").unwrap();
    fails(on(&target).arg("audit"), "restore here has not finished");
}

#[tokio::test]
async fn a_hall_moves_to_a_cluster_and_on_to_one_redis_over_tls() {
    let (source, file, ann, code) = backed_up_hall().await;
    let (cluster, single) = (TlsRedis::start(3).await, TlsRedis::start(1).await);
    fails(cluster.parlour().args(["backup", "empty.backup"]), "there is no hall");
    succeeds(cluster.parlour().arg("restore").arg(&file), "The books balance.");

    let config = source.folder.path().join("parlour.toml");
    let node = Node::spawn(cluster.parlour().args(["serve", "--config"]).arg(config));
    let again = file.with_extension("again");
    back_up_during_play(&node, cluster.parlour(), &again).await;
    fails(cluster.parlour().args(["restore", "--replace"]).arg(&file), "stop its nodes");

    single.ask(0, "SET neighbour stays").unwrap();
    succeeds(single.parlour().arg("restore").arg(&again), "The books balance.");
    succeeds(single.parlour().args(["pack", "list"]), "club");
    assert_eq!(single.ask(0, "EXISTS neighbour"), Ok(redis::Value::Int(1)));
    let node = Node::spawn(single.parlour().arg("serve"));
    assert_back_in_their_room(&ann.via(&node.url), &code).await;
}

#[tokio::test]
async fn where_writes_cannot_be_held_only_a_quiet_hall_is_saved() {
    let redis = TlsRedis::start(1).await;
    drop(Node::spawn(redis.parlour().arg("serve")));
    redis.ask(0, "ACL SETUSER default -client|pause -client|unpause").unwrap();
    // Add so many keys that a write is sure to happen during each attempt to copy them.
    let filler: String = (0..5_000).map(|nth| format!(" parlour:{{0}}:filler:{nth} x")).collect();
    redis.ask(0, &format!("MSET{filler}")).unwrap();
    let done = AtomicBool::new(false);
    let output = std::thread::scope(|threads| {
        threads.spawn(|| {
            while !done.load(Ordering::Relaxed) {
                redis.ask(0, "INCR parlour:{0}:busy").unwrap();
            }
        });
        let output = redis.parlour().args(["backup", "hall.backup"]).output();
        done.store(true, Ordering::Relaxed);
        output.unwrap()
    });
    assert!(!output.status.success() && said(&output).contains("CLIENT PAUSE"), "{output:?}");
    succeeds(redis.parlour().args(["backup", "hall.backup"]), "one instant");
}

#[tokio::test]
async fn a_redis_that_cannot_be_used_is_explained_without_its_password() {
    for masters in [1, 3] {
        let redis = TlsRedis::start(masters).await;
        let login = |password: &str| redis.url.replace(TlsRedis::PASSWORD_IN_URL, password);
        let attempt = || {
            let mut command = redis.parlour();
            command.args(["serve", "--log", "trace"]);
            command
        };
        for message in [
            fails(attempt().env("PARLOUR_REDIS_URL", login("hushed")), "password"),
            fails(attempt().env("PARLOUR_REDIS_URL", login("")), "NOAUTH"),
            fails(attempt().env("PARLOUR_REDIS_URL", login("hush/#")), "URL"),
            fails(attempt().env_remove("PARLOUR_REDIS_CA"), "certificate"),
            fails(attempt().env("PARLOUR_REDIS_CA", "names"), "not a PEM file"),
            said(&attempt().arg("--help").output().unwrap()),
        ] {
            assert!(!message.contains("hush"), "{message}");
        }
    }
}
