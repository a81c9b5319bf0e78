//! Checks at start-up that Redis's version, settings and data format are safe to run a hall on.

use super::{Script, Store, keys, keys::Shard, script};
use crate::{Error, Result};

/// The layout of keys and values that this release writes.
const FORMAT: u32 = 2;
/// Stored in place of the format during a restore, so that no node starts on partial data.
pub(super) const RESTORING: &str = "restoring";

/// Every earlier format is read as it is, with no migration.
pub(super) fn is_readable(format: &str) -> bool {
    format.parse().is_ok_and(|format: u32| (1..=FORMAT).contains(&format))
}

pub(crate) async fn preflight(store: &Store) -> Result<()> {
    static INFO: Script = script!(keyless "info");
    let mut durable = true;
    // Asking through each shard's key reaches every master of a cluster that holds our data.
    for shard in Shard::all() {
        let info: String = store.run(INFO.call().key(shard.key("house"))).await?;
        check_info(&info).map_err(Error::Internal)?;
        durable &= info.contains("aof_enabled:1");
    }
    if !durable {
        tracing::warn!(
            "Redis has no append-only file, so games and coins will not survive its crash: \
             set appendonly yes and appendfsync always"
        );
    }
    let mut claim = redis::cmd("SET");
    claim.arg(keys::hall("format")).arg(FORMAT).arg("NX").arg("GET");
    match store.query::<Option<String>>(&claim).await? {
        Some(stored) if stored == RESTORING => Err(Error::Internal(
            "a restore here has not finished: run `parlour restore --replace` again".into(),
        )),
        Some(stored) if !is_readable(&stored) => Err(Error::Internal(format!(
            "the data in Redis has format {stored}, and this release reads format {FORMAT}: \
             upgrade Parlour"
        ))),
        // From now on an older release must refuse to start here.
        Some(stored) if stored != FORMAT.to_string() => {
            store.query(&redis::Cmd::set(keys::hall("format"), FORMAT)).await
        }
        _ => Ok(()),
    }
}

fn check_info(info: &str) -> Result<(), String> {
    let field = |name: &str| info.lines().find_map(|line| line.strip_prefix(name)).unwrap_or("");
    let version = field("redis_version:");
    if version.split('.').next().and_then(|major| major.parse::<u32>().ok()) < Some(7) {
        return Err(format!("Redis {version} is too old: Parlour needs Redis 7.0 or Valkey"));
    }
    match field("maxmemory_policy:") {
        "noeviction" => Ok(()),
        policy => Err(format!(
            "Redis's maxmemory-policy is {policy}, which could drop games and wallets: \
             set it to noeviction"
        )),
    }
}
