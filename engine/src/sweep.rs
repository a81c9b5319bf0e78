//! Every node finishes what any node left undone: overdue rooms, undelivered payouts and stranded
//! stakes. Each job is safe to do twice, so the nodes need not agree on who does it.

use std::time::Duration;

use futures_util::future::join_all;
use parlour_rules::Millis;
use tokio::time::{MissedTickBehavior, interval};

use crate::{
    Error, Hall, Result,
    accounts::CHECK_REVOCATIONS_EVERY,
    store::{Script, keys::Shard, script},
};

/// Well under the two seconds of silence that `lua/lib/outage.lua` takes for an outage.
const SWEEP_EVERY: Duration = Duration::from_millis(500);
const CLEAN_UP_EVERY: Duration = Duration::from_secs(60);
/// The head start of a node that holds the room.
const OVERDUE_MS: Millis = 250;
const BACKOFF_MS: Millis = 1_000;
const UNDELIVERED_MS: Millis = 1_000;
const STRANDED_MS: Millis = 4_000;
const BATCH: usize = 200;

pub(crate) async fn run(hall: Hall) {
    // A loop each, so that a dead master does not make the other shards look out of service.
    for shard in Shard::all() {
        let hall = hall.clone();
        tokio::spawn(every(SWEEP_EVERY, move || sweep(hall.clone(), shard)));
    }
    let timekeeper = hall.clone();
    tokio::spawn(every(SWEEP_EVERY, move || {
        let hall = timekeeper.clone();
        async move {
            hall.ping().await?;
            hall.write_refusal().await;
            Ok(())
        }
    }));
    let doorkeeper = hall.clone();
    tokio::spawn(every(CHECK_REVOCATIONS_EVERY, move || doorkeeper.clone().check_revocations()));
    every(CLEAN_UP_EVERY, || clean_up(&hall)).await;
}

async fn every<Job: Future<Output = Result<()>>>(period: Duration, job: impl Fn() -> Job) {
    let mut ticks = interval(period);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Skip);
    loop {
        ticks.tick().await;
        report(job().await);
    }
}

async fn sweep(hall: Hall, shard: Shard) -> Result<()> {
    static SWEEP: Script = script!("sweep", "now", "outage");
    let mut call = SWEEP.call();
    for name in ["liveness", "deadlines", "outbox", "pending"] {
        call.key(shard.key(name));
    }
    call.arg((OVERDUE_MS, BACKOFF_MS, UNDELIVERED_MS, STRANDED_MS, BATCH));
    let read_at_ms = hall.now_ms();
    // A quiet room would not notice an outage until its next beat, nor tell its players.
    let alert = |_: &Error| hall.registry.check(|room| Shard::of_room(room) == shard);
    let (rooms, outbox, pending): (Vec<String>, Vec<String>, Vec<String>) =
        hall.store.run(&call).await.inspect_err(alert)?;
    for room in rooms {
        report(room.parse().map(|room| hall.wake(room)).map_err(Error::from));
    }
    if outbox.is_empty() && pending.is_empty() {
        return Ok(());
    }
    // These wait on other shards, for at most a few timeouts; this shard's pulse must not.
    tokio::spawn(async move {
        let deliveries = hall.deliver(shard, &outbox, read_at_ms);
        let withdraw = async |line: &String| hall.withdraw(&line.parse()?, None).await.map(drop);
        let (delivered, withdrawn) =
            tokio::join!(deliveries, join_all(pending.iter().map(withdraw)));
        withdrawn.into_iter().chain([delivered]).for_each(report);
    });
    Ok(())
}

async fn clean_up(hall: &Hall) -> Result<()> {
    hall.actions.forget_idle(hall.now_ms());
    hall.signups.forget_idle(hall.now_ms());
    for shard in Shard::all() {
        hall.delete_idle_guests(shard).await?;
    }
    hall.trim_journals().await
}

fn report(result: Result<()>) {
    match result {
        // The store has logged that already, once.
        Ok(()) | Err(Error::Unavailable) => {}
        Err(error) => tracing::error!(%error, "a sweep failed"),
    }
}
