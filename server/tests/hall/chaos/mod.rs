//! Three nodes, a crowd in all three games, and one fault after another. `docs/reliability.md`
//! describes the runs.

mod checks;
mod crashes;
mod crowd;
mod diary;
mod failover;
mod faults;
mod figures;
mod games;
mod logs;
mod outages;
mod player;
mod seat;

pub use checks::games;
use checks::send_home_and_check;
use crowd::Crowd;
pub use crowd::dice;
use diary::Breach;
use faults::{Fault, ON_A_CLUSTER, ON_ONE_REDIS};
use figures::Figures;
use logs::Log;
use serde_json::json;

use crate::{
    rig::{Layout, Rig},
    support::{Client, eventually},
};

const STARTING_COINS: i64 = 10_000_000;
const SMALL_BLIND: i64 = 5;
const FAILOVER_SILENCE_MS: u64 = 2_000;
/// A log expires ten minutes after its game, so a long run stops to check every so many faults.
const FAULTS_PER_SITTING: usize = 40;

/// A hall in which a game takes a second or two. `turn_ms` is the time for a player's move.
fn config(turn_ms: u64) -> String {
    format!(
        "[bingo]\nformation_ms = 100\narrangement_ms = {turn_ms}\ncall_interval_ms = 25\n\
         [poker]\naction_ms = {turn_ms}\nheartbeat_ms = 1000\nbetween_hands_ms = 100\n\
         [quiz]\nquestion_ms = {turn_ms}\nloading_ms = 0\nreveal_ms = 50\n\
         [limits]\nactions_per_10s = 100000\nsignups_per_minute = 100000\n\
         [wallet]\nstarting_coins = {STARTING_COINS}\n"
    )
}

struct Plan {
    layout: Layout,
    deck: &'static [Fault],
    parties: usize,
    seed: String,
    /// The run goes on until it has had both.
    games: usize,
    faults: usize,
}

impl Plan {
    fn short(layout: Layout, deck: &'static [Fault]) -> Self {
        Self { layout, deck, parties: 3, seed: setting("SEED", "1"), games: 3, faults: deck.len() }
    }

    fn long(layout: Layout, deck: &'static [Fault], games: &str, faults: &str) -> Self {
        let number = |name, default| setting(name, default).parse().expect(name);
        Self {
            parties: number("PARTIES", "6"),
            games: number("GAMES", games),
            faults: number("FAULTS", faults),
            ..Self::short(layout, deck)
        }
    }

    async fn run(self) -> Figures {
        let mut rig = Rig::start(self.layout, 3, &config(1_000)).await;
        if self.deck.contains(&Fault::FailOver) {
            rig.redis.fail_over_after(FAILOVER_SILENCE_MS);
        }
        let (mut figures, mut dice) = (Figures::default(), dice(&self.seed, "faults"));
        while figures.rooms.len() < self.games || figures.fault_count() < self.faults {
            let crowd = Crowd::gather(&rig, self.parties, &self.seed, true).await;
            let enough = self.faults.min(figures.fault_count() + FAULTS_PER_SITTING);
            loop {
                faults::deal(self.deck, &mut rig, &crowd, &mut dice, &mut figures).await;
                if figures.fault_count() >= enough {
                    break;
                }
            }
            send_home_and_check(crowd, &rig, &mut figures).await;
            let (games, faults) = (figures.rooms.len(), figures.fault_count());
            println!("{games} games, {faults} faults, {} findings", figures.findings.len());
        }
        figures
    }
}

/// Seats two players at a new table and deals. It leaves the one to act first in `players`.
pub async fn deal_heads_up(players: &mut [Client; 2]) -> String {
    let stakes = json!({ "smallBlind": SMALL_BLIND, "bigBlind": 2 * SMALL_BLIND, "seats": 2 });
    let table = players[0].post("/api/tables", stakes).await.text("tableId");
    for player in &*players {
        player.post(&format!("/api/rooms/{table}/join"), json!({})).await.ok();
    }
    // Refused if the table's own clock was quicker.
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
    Plan::short(Layout::Single, ON_ONE_REDIS).run().await.assert_nothing_found();
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn short_run_on_a_cluster() {
    Plan::short(Layout::Cluster, ON_A_CLUSTER).run().await.assert_nothing_found();
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "takes minutes"]
async fn long_run() {
    Plan::long(Layout::Single, ON_ONE_REDIS, "2000", "200").run().await.assert_nothing_found();
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "takes minutes"]
async fn long_cluster_run() {
    Plan::long(Layout::Cluster, ON_A_CLUSTER, "300", "48").run().await.assert_nothing_found();
}

/// A failover may lose moves, so this counts them. Rooms must still end, and wrong coins must show.
#[tokio::test(flavor = "multi_thread")]
#[ignore = "takes minutes"]
async fn long_failover_run() {
    let figures = Plan::long(Layout::Cluster, &[Fault::FailOver], "1", "10").run().await;
    println!("{figures}");
    let found = |wanted| figures.found(wanted);
    assert!(!found(Breach::Fault) && !found(Breach::RoomNotEnded) && !found(Breach::RecordWrong));
    assert_eq!(found(Breach::CoinsWrong), found(Breach::AuditFailed));
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_rolling_restart_costs_no_one_a_turn() {
    let mut rig = Rig::start(Layout::Single, 3, &config(20_000)).await;
    let crowd = Crowd::gather(&rig, 3, "rolling", false).await;
    for node in 0..3 {
        crowd.plays_on().await;
        rig.terminate(node);
        crowd.plays_on().await;
        rig.revive(node).await;
    }
    let mut figures = Figures::default();
    for log in send_home_and_check(crowd, &rig, &mut figures).await {
        let count = |event| log.times_of(event).count();
        assert_eq!(count("timed_out"), 0, "{}", log.room());
        assert_eq!(count("answered"), count("asked") * count("joined"), "{}", log.room());
        assert!(
            log.events("arranged").all(|(_, grid)| grid["source"] == "player"),
            "{}",
            log.room()
        );
    }
    figures.assert_nothing_found();
}

/// Plays on a hall whose commit script lacks one check, until the logs show the breach.
async fn is_caught(check: &str, wanted: Breach) {
    let rig = Rig::start(Layout::Single, 3, &config(1_000)).await;
    rig.taps
        .iter()
        .for_each(|tap| tap.rewrite("commit", &format!("if {check} then"), "if false then"));
    let _crowd = Crowd::gather(&rig, 3, "sabotage", true).await;
    eventually(&format!("the logs show {wanted:?}"), async || {
        let mut findings = Vec::new();
        for log in Log::all(&rig.redis, &[].into()) {
            log.check(&mut findings);
        }
        findings.into_iter().find(|(breach, _)| *breach == wanted)
    })
    .await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn the_checks_fail_without_deduplication() {
    is_caught("first_answer", Breach::MoveRepeated).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn the_checks_fail_without_the_head_check() {
    is_caught("head ~= old_head", Breach::DeadlineEarly).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn the_checks_fail_when_payouts_are_credited_twice() {
    let rig = Rig::start(Layout::Single, 1, &config(1_000)).await;
    rig.taps[0].rewrite(
        "credit",
        "transfer) == 1 then post()",
        "transfer) == 1 then post() post()",
    );
    let (crowd, mut figures) =
        (Crowd::gather(&rig, 3, "sabotage", false).await, Figures::default());
    send_home_and_check(crowd, &rig, &mut figures).await;
    assert!(figures.found(Breach::CoinsWrong) && figures.found(Breach::AuditFailed), "{figures}");
}
