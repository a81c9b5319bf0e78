//! The things that go wrong, and their seeded schedule.

use std::time::{Duration, Instant, SystemTime};

use parlour_rules::fair::Dice;
use rustix::process::Signal;
use tokio::time::sleep;

use super::{crowd::Crowd, figures::Figures};
use crate::rig::{Link, Rig};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    KillNode,
    PauseNode,
    DrainNode,
    CutLink,
    StallLink,
    LoseReply,
    KillRedis,
    PauseRedis,
    MigrateSlot,
    /// A master is killed, and stays dead until the cluster has promoted its replica.
    FailOver,
}

use Fault::*;

pub const ON_ONE_REDIS: &[Fault] = &[
    KillNode, KillNode, PauseNode, DrainNode, CutLink, StallLink, LoseReply, KillRedis, PauseRedis,
];
pub const ON_A_CLUSTER: &[Fault] =
    &[KillNode, PauseNode, CutLink, StallLink, LoseReply, KillRedis, PauseRedis, MigrateSlot];

impl Fault {
    fn strikes_redis(self) -> bool {
        matches!(self, KillRedis | PauseRedis | MigrateSlot | FailOver)
    }
}

/// Strikes once with each fault of the deck, shuffled. A node's and Redis's may overlap.
pub async fn deal(
    deck: &[Fault],
    rig: &mut Rig,
    crowd: &Crowd,
    dice: &mut Dice,
    figures: &mut Figures,
) {
    let mut deck = deck.to_vec();
    dice.shuffle(&mut deck);
    while let Some(first) = deck.pop() {
        let second = deck.pop_if(|next| next.strikes_redis() && !first.strikes_redis());
        let node = dice.below(rig.taps.len() as u32) as usize;
        // One in four outlasts the two seconds after which a node gives up on Redis.
        let lasts_ms = if dice.below(4) == 0 { 2_500 } else { 100 + dice.below(900) };
        let lasts = Duration::from_millis(lasts_ms.into());
        crowd.plays_on().await;

        if (first, second) == (KillNode, None) {
            crowd.diary.lock().unwrap().node_killed_at = Some(Instant::now());
            let now_ms = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_millis() as u64;
            figures.node_dead_ms.push(now_ms..now_ms + u64::from(lasts_ms));
        }
        strike_node(first, rig, node, dice).await;
        match second.or(first.strikes_redis().then_some(first)) {
            Some(fault) => strike_and_mend_redis(fault, rig, lasts, dice, figures).await,
            None => sleep(lasts).await,
        }
        crowd.diary.lock().unwrap().node_killed_at = None;
        mend_node(first, rig, node).await;
        for fault in [first].into_iter().chain(second) {
            *figures.faults.entry(fault).or_default() += 1;
        }
    }
}

async fn strike_node(fault: Fault, rig: &mut Rig, node: usize, dice: &mut Dice) {
    let tap = rig.taps[node].clone();
    match fault {
        KillNode => rig.kill(node),
        PauseNode => rig.signal(node, Signal::STOP),
        DrainNode => rig.terminate(node),
        CutLink => tap.set(Link::Cut),
        StallLink => tap.set(Link::Stalled),
        LoseReply => {
            let calls =
                [("commit", r#""by":"#), ("commit", r#""by":"#), ("stake", ""), ("credit", "")];
            let (script, mentioning) = calls[dice.below(4) as usize];
            tap.cut_after(script, mentioning).await;
            tap.set(Link::Open);
        }
        KillRedis | PauseRedis | MigrateSlot | FailOver => {}
    }
}

async fn mend_node(fault: Fault, rig: &mut Rig, node: usize) {
    match fault {
        KillNode | DrainNode => rig.revive(node).await,
        PauseNode => rig.signal(node, Signal::CONT),
        _ => rig.taps[node].set(Link::Open),
    }
}

async fn strike_and_mend_redis(
    fault: Fault,
    Rig { redis, .. }: &mut Rig,
    lasts: Duration,
    dice: &mut Dice,
    figures: &mut Figures,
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
            figures.promotions_ms.push(killed_at.elapsed().as_millis() as u64);
            redis.servers[master].revive().await;
            redis.whole().await;
            redis.fail_over_after(super::FAILOVER_SILENCE_MS);
        }
        _ => {
            redis.servers[master].kill();
            sleep(lasts).await;
            redis.servers[master].revive().await;
        }
    }
    redis.whole().await;
}
