//! The Redis that a hall runs for itself.

use redis::Commands;
use rustix::process::Signal;

use crate::{
    bingo::join,
    support::{Hall, eventually, parlour, signal},
};

#[tokio::test]
async fn a_killed_redis_is_restarted_with_its_data() {
    let hall = Hall::start("");
    let ann = hall.guest("Ann").await;
    let lobby = join(&ann, 3500).await.text("lobby_id");
    let killed = hall.redis_pid();
    signal(killed.unwrap(), Signal::KILL);
    eventually("Redis is back", async || {
        (hall.redis_pid() != killed && ann.get("/health").await.status == 200).then_some(())
    })
    .await;
    assert_eq!(ann.view(&lobby).await["pot"], 3500);
    assert_eq!(ann.balance().await, 96_500);
}

#[tokio::test]
async fn an_orphaned_redis_is_adopted_and_stopped_on_exit() {
    let mut hall = Hall::start("");
    let ann = hall.guest("Ann").await;
    let orphan = hall.redis_pid();
    hall.restart();
    assert_eq!(hall.redis_pid(), orphan);

    signal(hall.node.process.id(), Signal::TERM);
    assert!(hall.node.process.wait().unwrap().success());
    assert_eq!(hall.redis_pid(), None);
    let audit = hall.command(&["audit"]);
    assert!(String::from_utf8_lossy(&audit.stdout).contains("100000  in 1 wallets"));
    assert_eq!(hall.redis_pid(), None, "an audit leaves a stopped hall stopped");

    hall.restart();
    assert_eq!(ann.balance().await, 100_000);
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_rewrite_of_the_append_only_file_gets_only_idle_cpu_time() {
    const SCHED_OTHER: &str = "0";
    const SCHED_IDLE: &str = "5";
    let policy = |pid: &str| {
        let status = std::fs::read_to_string(format!("/proc/{pid}/stat")).unwrap();
        status.rsplit_once(") ").unwrap().1.split(' ').nth(38).unwrap().to_owned()
    };
    let hall = Hall::start("");
    let server = hall.redis_pid().unwrap().to_string();
    // Ten seconds for each key, so that the rewrite lasts until the hall stops.
    let slow_down = ("SET", "rdb-key-save-delay", 10_000_000);
    redis::cmd("CONFIG").arg(slow_down).exec(&mut hall.redis()).unwrap();
    redis::cmd("BGREWRITEAOF").exec(&mut hall.redis()).unwrap();

    let child = std::fs::read_to_string(format!("/proc/{server}/task/{server}/children")).unwrap();
    let is_idle = async || (policy(child.trim()) == SCHED_IDLE).then_some(());
    eventually("the rewrite has the idle policy", is_idle).await;
    assert_eq!(policy(&server), SCHED_OTHER);
}

#[test]
fn without_a_redis_it_says_how_to_get_one() {
    let folder = tempfile::tempdir().unwrap();
    let mut serve = parlour();
    serve.args(["serve", "--listen", "127.0.0.1:0", "--data-dir"]).arg(folder.path());
    let output = serve.env("PATH", folder.path()).output().unwrap();
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("apt install redis-server"));
}

#[test]
fn an_unfit_redis_is_refused() {
    let hall = Hall::start("");
    let refusal = || {
        let output = hall.command(&["serve", "--listen", "127.0.0.1:0"]);
        assert!(!output.status.success());
        String::from_utf8(output.stderr).unwrap()
    };
    let () = hall.redis().set("parlour:{hall}:format", 99).unwrap();
    assert!(refusal().contains("format 99"));
    redis::cmd("CONFIG")
        .arg(("SET", "maxmemory-policy", "allkeys-lru"))
        .exec(&mut hall.redis())
        .unwrap();
    assert!(refusal().contains("set it to noeviction"));
}
