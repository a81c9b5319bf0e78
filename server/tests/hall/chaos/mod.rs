//! Three nodes, a crowd in every game, and one fault after another. `docs/reliability.md`
//! describes the runs.

mod checks;
mod crashes;
mod crowd;
mod evenings;
mod failover;
mod faults;
mod games;
mod history;
mod logs;
mod outages;
mod player;
mod report;
mod seat;
mod table_change;

pub use checks::games;
use checks::stop_and_check;
use crowd::Crowd;
pub use crowd::dice;
use faults::{Fault, ON_A_CLUSTER, ON_ONE_REDIS};
use history::Violation;
use logs::Log;
use report::Report;
use serde_json::json;

use crate::{
    cluster::{Layout, TestCluster},
    support::{Client, eventually},
};

const STARTING_COINS: i64 = 10_000_000;
const SMALL_BLIND: i64 = 5;
const FAILOVER_SILENCE_MS: u64 = 2_000;
/// A log expires ten minutes after its game, so a long run stops to check every so many faults.
const FAULTS_PER_BATCH: usize = 40;

/// A hall in which a game takes a second or two. `turn_ms` is the time for a player's move.
fn config(turn_ms: u64) -> String {
    format!(
        "[bingo]\nformation_ms = 100\narrangement_ms = {turn_ms}\ncall_interval_ms = 25\n\
         [poker]\naction_ms = {turn_ms}\nheartbeat_ms = 1000\nbetween_hands_ms = 100\n\
         [quiz]\nquestion_ms = {turn_ms}\nloading_ms = 0\nreveal_ms = 50\n\
         [classic_bingo]\ncall_interval_ms = 40\nclaim_wait_ms = 100\n\
         [limits]\nactions_per_10s = 100000\nsignups_per_minute = 100000\n\
         [wallet]\nstarting_coins = {STARTING_COINS}\n"
    )
}

struct Plan {
    layout: Layout,
    fault_list: &'static [Fault],
    parties: usize,
    seed: String,
    /// The run goes on until it has had both.
    games: usize,
    faults: usize,
}

impl Plan {
    fn short(layout: Layout, fault_list: &'static [Fault]) -> Self {
        Self {
            layout,
            fault_list,
            parties: 6,
            seed: setting("SEED", "1"),
            games: 3,
            faults: fault_list.len(),
        }
    }

    fn long(layout: Layout, fault_list: &'static [Fault], games: &str, faults: &str) -> Self {
        let number = |name, default| setting(name, default).parse().expect(name);
        Self {
            parties: number("PARTIES", "6"),
            games: number("GAMES", games),
            faults: number("FAULTS", faults),
            ..Self::short(layout, fault_list)
        }
    }

    async fn run(self) -> Report {
        let mut cluster = TestCluster::start(self.layout, 3, &config(1_000)).await;
        if self.fault_list.contains(&Fault::FailOver) {
            cluster.redis.fail_over_after(FAILOVER_SILENCE_MS);
        }
        let (mut report, mut dice) = (Report::default(), dice(&self.seed, "faults"));
        while report.rooms.len() < self.games || report.fault_count() < self.faults {
            let crowd = Crowd::start(&cluster, self.parties, &self.seed, true).await;
            let enough = self.faults.min(report.fault_count() + FAULTS_PER_BATCH);
            loop {
                faults::inject_all(self.fault_list, &mut cluster, &crowd, &mut dice, &mut report)
                    .await;
                if report.fault_count() >= enough {
                    break;
                }
            }
            stop_and_check(crowd, &cluster, &mut report).await;
            let (games, faults) = (report.rooms.len(), report.fault_count());
            println!("{games} games, {faults} faults, {} findings", report.findings.len());
        }
        report
    }
}

/// Seats two players at a new table and deals. It reorders `players` so that the first is the one
/// to act.
pub async fn deal_heads_up(players: &mut [Client; 2]) -> String {
    let stakes = json!({ "smallBlind": SMALL_BLIND, "bigBlind": 2 * SMALL_BLIND, "seats": 2 });
    let table = players[0].post("/api/tables", stakes).await.text("tableId");
    for player in &*players {
        player.post(&format!("/api/rooms/{table}/join"), json!({})).await.ok();
    }
    // Ignore a refusal, because the table's own timer may have dealt already.
    players[0].act(&table, json!({ "type": "start" })).await;
    if players[0].view(&table).await["toAct"] != players[0].id {
        players.reverse();
    }
    table
}

fn setting(name: &str, default: &str) -> String {
    std::env::var(format!("CHAOS_{name}")).unwrap_or(default.into())
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn short_run() {
    Plan::short(Layout::SingleRedis, ON_ONE_REDIS).run().await.assert_nothing_found();
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn short_run_on_a_cluster() {
    Plan::short(Layout::RedisCluster, ON_A_CLUSTER).run().await.assert_nothing_found();
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "takes minutes"]
async fn long_run() {
    Plan::long(Layout::SingleRedis, ON_ONE_REDIS, "2000", "200").run().await.assert_nothing_found();
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "takes minutes"]
async fn long_cluster_run() {
    Plan::long(Layout::RedisCluster, ON_A_CLUSTER, "300", "48").run().await.assert_nothing_found();
}

/// A failover may lose moves, so this only counts them. Rooms must still end, and the audit must
/// fail exactly when coins are wrong.
#[tokio::test(flavor = "multi_thread")]
#[ignore = "takes minutes"]
async fn long_failover_run() {
    let report = Plan::long(Layout::RedisCluster, &[Fault::FailOver], "1", "10").run().await;
    println!("{report}");
    let found = |wanted| report.found(wanted);
    assert!(
        !found(Violation::Fault)
            && !found(Violation::RoomNotEnded)
            && !found(Violation::RecordWrong)
    );
    assert_eq!(found(Violation::CoinsWrong), found(Violation::AuditFailed));
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_rolling_restart_costs_no_one_a_turn() {
    let mut cluster = TestCluster::start(Layout::SingleRedis, 3, &config(20_000)).await;
    let crowd = Crowd::start(&cluster, 6, "rolling", false).await;
    for node in 0..3 {
        crowd.wait_for_progress().await;
        cluster.terminate(node);
        crowd.wait_for_progress().await;
        cluster.restart(node).await;
    }
    let mut report = Report::default();
    for log in stop_and_check(crowd, &cluster, &mut report).await {
        let count = |event| log.times_of(event).count();
        assert_eq!(count("timed_out"), 0, "{}", log.room());
        assert_eq!(count("answered"), count("asked") * count("joined"), "{}", log.room());
        assert!(
            log.events("arranged").all(|(_, grid)| grid["source"] == "player"),
            "{}",
            log.room()
        );
    }
    report.assert_nothing_found();
}

/// Removes one check from the commit script, and plays until the logs show the resulting violation.
async fn is_caught(check: &str, wanted: Violation) {
    let cluster = TestCluster::start(Layout::SingleRedis, 3, &config(1_000)).await;
    cluster
        .proxies
        .iter()
        .for_each(|proxy| proxy.rewrite("commit", &format!("if {check} then"), "if false then"));
    let _crowd = Crowd::start(&cluster, 3, "sabotage", true).await;
    eventually(&format!("the logs show {wanted:?}"), async || {
        let mut findings = Vec::new();
        for log in Log::all(&cluster.redis, &[].into()) {
            log.check(&mut findings);
        }
        findings.into_iter().find(|(violation, _)| *violation == wanted)
    })
    .await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn the_checks_fail_without_deduplication() {
    is_caught("first_answer", Violation::MoveRepeated).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn the_checks_fail_without_the_head_check() {
    is_caught("head ~= old_head", Violation::DeadlineEarly).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn the_checks_fail_when_payouts_are_credited_twice() {
    let cluster = TestCluster::start(Layout::SingleRedis, 1, &config(1_000)).await;
    cluster.proxies[0].rewrite(
        "credit",
        "transfer) == 1 then post()",
        "transfer) == 1 then post() post()",
    );
    let (crowd, mut report) =
        (Crowd::start(&cluster, 3, "sabotage", false).await, Report::default());
    stop_and_check(crowd, &cluster, &mut report).await;
    assert!(
        report.found(Violation::CoinsWrong) && report.found(Violation::AuditFailed),
        "{report}"
    );
}
