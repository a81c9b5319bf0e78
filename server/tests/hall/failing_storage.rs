//! Storage that is full, damaged or restricted, and what the operator is told of it.

use std::{
    fs::{self, File},
    process::{Command, Stdio},
};

use rustix::process::Signal;
use serde_json::json;
use tokio::signal::unix::SignalKind;

use crate::{
    bingo::join,
    cluster::{Layout, TestCluster},
    support::{Hall, Node, eventually, parlour, signal},
};

/// One more node on a hall's data, and a way to read its log.
fn logged_node(hall: &Hall, flags: &[&str]) -> (Node, impl Fn() -> String + use<>) {
    let log = hall.folder.path().join("node.log");
    let mut serve = parlour();
    serve.args(["serve", "--listen", "127.0.0.1:0", "--data-dir"]).arg(hall.data_dir()).args(flags);
    let node = Node::spawn(serve.stderr(File::create(&log).unwrap()));
    (node, move || fs::read_to_string(&log).unwrap())
}

fn ask(hall: &Hall, command: &str) {
    redis::Cmd::new().arg(command.split(' ').collect::<Vec<_>>()).exec(&mut hall.redis()).unwrap();
}

async fn stop(hall: &mut Hall, which: Signal) {
    signal(hall.node.process.id(), which);
    let status = eventually("the node exits", async || hall.node.process.try_wait().unwrap()).await;
    assert!(status.success() && hall.redis_pid().is_none(), "{status}");
}

#[tokio::test]
async fn a_redis_at_its_maxmemory_fails_the_health_check_and_is_logged() {
    let hall = Hall::start("");
    let (node, log) = logged_node(&hall, &[]);
    ask(&hall, "CONFIG SET maxmemory 1");
    let health = node.visitor().get("/health").await.refused(503, "unavailable");
    assert!(health["message"].as_str().unwrap().contains("maxmemory"), "{health}");
    assert_eq!(log().matches("maxmemory").count(), 1, "{}", log());
    ask(&hall, "CONFIG SET maxmemory 0");
    let is_well = async || (node.visitor().get("/health").await.status == 200).then_some(());
    eventually("the hall is well again", is_well).await;
}

#[tokio::test]
async fn a_full_disk_is_named_in_the_log() {
    let folder = tempfile::tempdir().unwrap();
    let (disk, log) = (folder.path().join("disk"), folder.path().join("node.log"));
    fs::create_dir(&disk).unwrap();
    let script = r#"mount -t tmpfs -o size=256k tmpfs "$1" && exec "$0" serve --data-dir "$1""#;
    let mut serve = Command::new("unshare");
    serve.args(["-rm", "sh", "-c", script]).arg(parlour().get_program()).arg(&disk);
    serve.env("PARLOUR_LISTEN", "127.0.0.1:0").stderr(File::create(&log).unwrap());
    let can_mount =
        Command::new("unshare").args(["-rm", "true"]).status().is_ok_and(|it| it.success());
    if !can_mount {
        return eprintln!("skipped: this system lets no test mount a small disk");
    }
    let mut node = Node::spawn(&mut serve);
    let filler = format!("/proc/{}/root{}/filler", node.process.id(), disk.display());
    fs::write(&filler, [1; 1 << 20]).unwrap_err();
    eventually("the log names the disk", async || {
        node.visitor().post("/api/auth/guest", json!({})).await;
        fs::read_to_string(&log).unwrap().contains("the disk that holds").then_some(())
    })
    .await;
    // Redis will not stop until it can store its last writes.
    fs::remove_file(filler).unwrap();
    let is_well = async || (node.visitor().get("/health").await.status == 200).then_some(());
    eventually("the hall is well again", is_well).await;
    signal(node.process.id(), Signal::TERM);
    node.process.wait().unwrap();
}

#[tokio::test]
async fn damaged_files_are_never_served_as_an_empty_hall() {
    let mut hall = Hall::start("");
    let ann = hall.guest("Ann").await;
    let marked = async || hall.data_dir().join("redis/in-use").exists().then_some(());
    eventually("the folder is marked as in use", marked).await;
    stop(&mut hall, Signal::TERM).await;
    let logs = hall.data_dir().join("redis/appendonlydir");
    let refusal = |hall: &Hall| String::from_utf8(hall.command(&["audit"]).stderr).unwrap();
    let aside = hall.folder.path().join("aside");
    for lost in
        [logs.join("appendonly.aof.manifest"), logs.clone(), logs.join("appendonly.aof.1.incr.aof")]
    {
        fs::rename(&lost, &aside).unwrap();
        if lost.extension().is_some_and(|ending| ending == "aof") {
            fs::write(&lost, "").unwrap();
        }
        assert!(refusal(&hall).contains("The storage is damaged"), "{}", lost.display());
        fs::rename(&aside, &lost).unwrap();
    }
    hall.restart();
    assert_eq!(ann.balance().await, 100_000);
}

#[tokio::test]
async fn a_closed_terminal_stops_the_private_redis_too() {
    // Install a handler, because under `nohup` the node would inherit SIGHUP as ignored. A handled
    // signal is reset in a child.
    let _handled = tokio::signal::unix::signal(SignalKind::hangup()).unwrap();
    stop(&mut Hall::start(""), Signal::HUP).await;
}

#[tokio::test]
async fn a_redis_user_without_channels_can_play_through_two_nodes() {
    let hall = Hall::start("");
    ask(&hall, "ACL SETUSER club on >secret ~* +@all resetchannels");
    let socket = hall.data_dir().join("redis/redis.sock");
    let url = format!("redis+unix://{}?user=club&pass=secret", socket.display());
    let (node, log) = logged_node(&hall, &["--redis-url", &url]);
    let ann = hall.guest("Ann").await;
    let room = join(&ann, 3500).await.text("lobby_id");
    let mut watching = ann.socket(&room).await;
    let bob = node.guest("Bob").await;
    bob.post(&format!("/api/rooms/{room}/chat"), json!({ "text": "Hi" }))
        .await
        .refused(403, "not_in_room");
    join(&bob, 3500).await.ok();
    watching.until(|view| view["pot"] == 7000).await;
    bob.post(&format!("/api/rooms/{room}/chat"), json!({ "text": "Hi" })).await.ok();
    eventually("the log says so", async || log().contains("may not use channels").then_some(()))
        .await;
}

#[tokio::test(flavor = "multi_thread")]
async fn play_goes_on_when_the_clock_is_set_back() {
    let config = "[bingo]\narrangement_ms = 0\ncall_interval_ms = 500\n";
    let cluster = TestCluster::start(Layout::SingleRedis, 1, config).await;
    let ann = cluster.guest("Ann").await;
    let room = ann.post("/api/game/play-now", json!({})).await.text("room");
    let mut socket = ann.socket(&room).await;
    let before_ms =
        socket.until(|view| view["status"] == "active").await["now_ms"].as_u64().unwrap();
    cluster.proxies[0].rewrite("lib/now", "time[1]", "(time[1] - 3600)");
    let is_after =
        |view: &serde_json::Value| view["now_ms"].as_u64().is_some_and(|ms| ms < before_ms);
    let first =
        socket.until(|view| view["seq"].is_u64() && is_after(view)).await["seq"].as_u64().unwrap();
    socket.until(|view| view["seq"].as_u64() > Some(first + 2)).await;
}

#[tokio::test]
async fn an_interrupted_backup_lets_play_go_on_and_leaves_no_file() {
    let hall = Hall::start("");
    let fill = "for n = 1, 200000 do redis.call('SET', 'parlour:{0}:filler:' .. n, n) end";
    redis::cmd("EVAL").arg(fill).arg(0).exec(&mut hall.redis()).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let mut backup = parlour();
    backup
        .arg("backup")
        .arg(folder.path().join("hall.backup"))
        .arg("--data-dir")
        .arg(hall.data_dir());
    let mut backup = backup.stderr(Stdio::null()).spawn().unwrap();
    let files = || fs::read_dir(&folder).unwrap().flatten();
    let has_begun =
        async || files().any(|file| file.metadata().is_ok_and(|it| it.len() > 0)).then_some(());
    eventually("the copy is under way", has_begun).await;
    signal(backup.id(), Signal::INT);
    assert!(!backup.wait().unwrap().success());
    assert_eq!(files().count(), 0);
    let stats: String = redis::cmd("INFO").arg("commandstats").query(&mut hall.redis()).unwrap();
    assert!(stats.contains("client|unpause"), "{stats}");
}
