//! The periodic background jobs. The main one is the sweep, which finishes what any node left
//! undone: overdue deadlines, undelivered payouts and letters, and stakes that never reached their room. Each
//! job is safe to do twice, so the nodes need not agree on who does it.

use std::{sync::Arc, time::Duration};

use futures_util::future::join_all;
use parlour_rules::Millis;
use tokio::time::{MissedTickBehavior, interval};

use crate::{
    Error, Hall, Result,
    accounts::CHECK_REVOCATIONS_EVERY,
    ledger::Delivery,
    rate::ActionLimit,
    settings::READ_SETTINGS_EVERY,
    store::{Script, Store, keys::Shard, script},
};

/// Well under the two seconds of silence that `lua/lib/outage.lua` takes for an outage.
const SWEEP_EVERY: Duration = Duration::from_millis(500);
const CLEAN_UP_EVERY: Duration = Duration::from_secs(60);
/// How late a deadline must be to be swept, so that a node which already runs the room fires it
/// first.
const OVERDUE_MS: Millis = 250;
/// How long a swept room is left alone before it is swept again.
const BACKOFF_MS: Millis = 1_000;
/// The age at which the sweep delivers an outbox entry itself.
const UNDELIVERED_MS: Millis = 1_000;
/// The age at which the sweep refunds a stake that its room has not taken.
const STRANDED_MS: Millis = 4_000;
const BATCH: usize = 200;

/// Starts the periodic jobs, which run until the process ends.
pub(crate) fn start(hall: &Hall, store: &Store, actions: &Arc<ActionLimit>) {
    // Each shard has its own loop, so that one dead cluster master does not delay the sweeps of the
    // other shards, which would then look as if they had had an outage too.
    for shard in Shard::all() {
        let store = store.clone();
        repeat(hall, SWEEP_EVERY, move |hall| sweep(hall, store.clone(), shard));
    }
    repeat(hall, SWEEP_EVERY, check_health);
    repeat(hall, CHECK_REVOCATIONS_EVERY, async |hall: Hall| {
        hall.accounts().check_revocations().await
    });
    repeat(hall, READ_SETTINGS_EVERY, async |hall: Hall| hall.live_settings().refresh().await);
    let actions = actions.clone();
    repeat(hall, CLEAN_UP_EVERY, move |hall| clean_up(hall, actions.clone()));
}

fn repeat<Job>(hall: &Hall, period: Duration, job: impl Fn(Hall) -> Job + Send + 'static)
where
    Job: Future<Output = Result<()>> + Send,
{
    let hall = hall.clone();
    tokio::spawn(async move {
        let mut ticks = interval(period);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Skip);
        loop {
            ticks.tick().await;
            report(job(hall.clone()).await);
        }
    });
}

/// Keeps this node's clock in step, and logs it when Redis starts or stops refusing writes.
async fn check_health(hall: Hall) -> Result<()> {
    hall.ping().await?;
    hall.write_refusal().await;
    Ok(())
}

async fn sweep(hall: Hall, store: Store, shard: Shard) -> Result<()> {
    static SWEEP: Script = script!("sweep", "now", "outage");
    let mut call = SWEEP.call();
    for name in ["liveness", "deadlines", "outbox", "pending"] {
        call.key(shard.key(name));
    }
    call.arg((OVERDUE_MS, BACKOFF_MS, UNDELIVERED_MS, STRANDED_MS, BATCH));
    let (registry, read_at_ms) = (hall.rooms().registry(), hall.now_ms());
    // If the shard does not answer, have its rooms check Redis now. A quiet room would otherwise
    // not notice the outage, nor tell its players, until its next heartbeat.
    let alert = |_: &Error| registry.check(|room| Shard::of_room(room) == shard);
    let (rooms, outbox, pending): (Vec<String>, Vec<String>, Vec<String>) =
        store.run(&call).await.inspect_err(alert)?;
    for room in rooms {
        report(room.parse().map(|room| registry.wake(room)).map_err(Error::from));
    }
    if outbox.is_empty() && pending.is_empty() {
        return Ok(());
    }
    // Run these in their own task. They may wait on other shards, and a late sweep of this shard
    // would be taken for an outage.
    tokio::spawn(async move {
        let ledger = hall.ledger();
        let (letters, outbox): (Vec<_>, Vec<_>) =
            outbox.into_iter().partition(|line| Delivery::is_letter(line));
        let deliveries = ledger.deliver(shard, &outbox, read_at_ms);
        let letters = hall.rooms().registry().deliver_letters(shard, &letters);
        let withdraw = async |line: &String| ledger.withdraw(&line.parse()?, None).await.map(drop);
        let (delivered, posted, withdrawn) =
            tokio::join!(deliveries, letters, join_all(pending.iter().map(withdraw)));
        withdrawn.into_iter().chain([delivered, posted]).for_each(report);
    });
    Ok(())
}

async fn clean_up(hall: Hall, actions: Arc<ActionLimit>) -> Result<()> {
    actions.forget_idle();
    hall.accounts().forget_old_signups();
    hall.rooms().recent_stakes.forget_old(hall.now_ms());
    hall.reports().limit.forget_idle(hall.now_ms());
    hall.accounts().renew_online().await?;
    for shard in Shard::all() {
        hall.accounts().delete_idle_guests(shard).await?;
        hall.sets().drop_loose_files(shard).await?;
    }
    hall.ledger().trim_journals().await
}

fn report(result: Result<()>) {
    match result {
        // The store has already logged that Redis is unavailable.
        Ok(()) | Err(Error::Unavailable) => {}
        Err(error) => tracing::error!(%error, "a sweep failed"),
    }
}
