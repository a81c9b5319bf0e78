//! The faults that a run injects, and their seeded schedule.

use std::time::{Duration, Instant, SystemTime};

use parlour_rules::fair::Dice;
use rustix::process::Signal;
use tokio::time::sleep;

use super::{crowd::Crowd, report::Report};
use crate::cluster::{ProxyState, TestCluster};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    KillNode,
    PauseNode,
    DrainNode,
    CutConnection,
    StallConnection,
    LoseReply,
    KillRedis,
    PauseRedis,
    MigrateSlot,
    /// A master is killed, and stays dead until the cluster has promoted its replica.
    FailOver,
}

use Fault::*;

pub const ON_ONE_REDIS: &[Fault] = &[
    KillNode,
    KillNode,
    PauseNode,
    DrainNode,
    CutConnection,
    StallConnection,
    LoseReply,
    KillRedis,
    PauseRedis,
];
pub const ON_A_CLUSTER: &[Fault] = &[
    KillNode,
    PauseNode,
    CutConnection,
    StallConnection,
    LoseReply,
    KillRedis,
    PauseRedis,
    MigrateSlot,
];

impl Fault {
    fn affects_redis(self) -> bool {
        matches!(self, KillRedis | PauseRedis | MigrateSlot | FailOver)
    }
}

/// Injects each fault of the list once, in random order. A node fault and a Redis fault may
/// overlap.
pub async fn inject_all(
    fault_list: &[Fault],
    cluster: &mut TestCluster,
    crowd: &Crowd,
    dice: &mut Dice,
    report: &mut Report,
) {
    let mut fault_list = fault_list.to_vec();
    dice.shuffle(&mut fault_list);
    while let Some(first) = fault_list.pop() {
        let second = fault_list.pop_if(|next| next.affects_redis() && !first.affects_redis());
        let node = dice.below(cluster.proxies.len() as u32) as usize;
        // One fault in four lasts longer than the two seconds after which a node gives up on Redis.
        let lasts_ms = if dice.below(4) == 0 { 2_500 } else { 100 + dice.below(900) };
        let lasts = Duration::from_millis(lasts_ms.into());
        crowd.wait_for_progress().await;

        if (first, second) == (KillNode, None) {
            crowd.history.lock().unwrap().node_killed_at = Some(Instant::now());
            let now_ms = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_millis() as u64;
            report.node_dead_ms.push(now_ms..now_ms + u64::from(lasts_ms));
        }
        inject_node_fault(first, cluster, node, dice).await;
        match second.or(first.affects_redis().then_some(first)) {
            Some(fault) => inject_and_heal_redis_fault(fault, cluster, lasts, dice, report).await,
            None => sleep(lasts).await,
        }
        crowd.history.lock().unwrap().node_killed_at = None;
        heal_node(first, cluster, node).await;
        for fault in [first].into_iter().chain(second) {
            *report.faults.entry(fault).or_default() += 1;
        }
    }
}

async fn inject_node_fault(fault: Fault, cluster: &mut TestCluster, node: usize, dice: &mut Dice) {
    let proxy = cluster.proxies[node].clone();
    match fault {
        KillNode => cluster.kill(node),
        PauseNode => cluster.signal(node, Signal::STOP),
        DrainNode => cluster.terminate(node),
        CutConnection => proxy.set(ProxyState::Cut),
        StallConnection => proxy.set(ProxyState::Stalled),
        LoseReply => {
            let calls =
                [("commit", r#""by":"#), ("commit", r#""by":"#), ("stake", ""), ("credit", "")];
            let (script, mentioning) = calls[dice.below(4) as usize];
            proxy.cut_after(script, mentioning).await;
            proxy.set(ProxyState::Open);
        }
        KillRedis | PauseRedis | MigrateSlot | FailOver => {}
    }
}

async fn heal_node(fault: Fault, cluster: &mut TestCluster, node: usize) {
    match fault {
        KillNode | DrainNode => cluster.restart(node).await,
        PauseNode => cluster.signal(node, Signal::CONT),
        _ => cluster.proxies[node].set(ProxyState::Open),
    }
}

async fn inject_and_heal_redis_fault(
    fault: Fault,
    TestCluster { redis, .. }: &mut TestCluster,
    lasts: Duration,
    dice: &mut Dice,
    report: &mut Report,
) {
    let masters = redis.masters();
    let master = masters[dice.below(masters.len() as u32) as usize];
    match fault {
        PauseRedis => {
            redis.servers[master].signal(Signal::STOP);
            sleep(lasts).await;
            redis.servers[master].signal(Signal::CONT);
        }
        MigrateSlot => {
            let migration = redis.begin_migration(master).await;
            sleep(lasts).await;
            redis.finish_migration(&migration);
        }
        FailOver => {
            let (replica, killed_at) = (redis.replica_of(master), Instant::now());
            redis.servers[master].kill();
            redis.promoted(replica).await;
            report.promotions_ms.push(killed_at.elapsed().as_millis() as u64);
            redis.servers[master].restart().await;
            redis.wait_until_healthy().await;
            redis.fail_over_after(super::FAILOVER_SILENCE_MS);
        }
        _ => {
            redis.servers[master].kill();
            sleep(lasts).await;
            redis.servers[master].restart().await;
        }
    }
    redis.wait_until_healthy().await;
}
