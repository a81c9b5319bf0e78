//! A direct connection to one Redis master, for the commands that act on a whole server.

use std::{
    collections::{BTreeMap, HashSet},
    time::Duration,
};

use futures_util::future::select_ok;
use redis::{
    AsyncConnectionConfig, Client, Cmd, ConnectionAddr, ConnectionInfo, ErrorKind, FromRedisValue,
    Pipeline, ProtocolVersion, RedisResult, Value, aio::MultiplexedConnection,
    cluster_routing::Slot, cmd, from_redis_value,
};

use super::{
    entry::{Entry, Kind},
    failed,
};
use crate::{
    Error, Result,
    store::{connection::Address, keys},
};

/// Much longer than a node's timeout, because one read may return a whole video.
const TIMEOUT: Duration = Duration::from_secs(60);
/// How long one pause of writes lasts. It is renewed after each batch, and is short so that a
/// backup which is killed does not stall the hall for long.
const PAUSE_MS: u64 = 5_000;
const KEYS_PER_BATCH: usize = 500;
const SLOTS: u16 = 16_384;

/// One Redis server that takes writes: the only one, or one of a cluster's.
pub(super) struct Master {
    connection: MultiplexedConnection,
    slots: HashSet<Slot>,
}

impl Master {
    pub async fn all(address: &Address) -> RedisResult<Vec<Self>> {
        let seeds = match address {
            Address::Single(info) => {
                return Ok(vec![Self::open(info, (0..SLOTS).collect()).await?]);
            }
            Address::Cluster(seeds, _) => seeds,
        };
        let ask = |seed| {
            Box::pin(async move {
                let mut connection = Self::open(seed, Vec::new()).await?.connection;
                cmd("CLUSTER").arg("SLOTS").query_async(&mut connection).await
            })
        };
        // Any node will do, and some of those named may be down.
        let ranges: Vec<Vec<Value>> = select_ok(seeds.iter().map(ask)).await?.0;
        let seed = &seeds[0];
        let mut owners = BTreeMap::<(String, u16), Vec<_>>::new();
        for mut range in ranges {
            range.truncate(3);
            let (first, last, mut master): (u16, u16, Vec<Value>) =
                from_redis_value(Value::Array(range))?;
            master.truncate(2);
            owners.entry(from_redis_value(Value::Array(master))?).or_default().extend(first..=last);
        }
        if owners.values().flatten().count() != usize::from(SLOTS) {
            return Err((ErrorKind::Client, "the cluster has slots with no master").into());
        }
        let mut masters = Vec::new();
        for (owner, slots) in owners {
            let mut address = seed.addr().clone();
            if let ConnectionAddr::Tcp(host, port) | ConnectionAddr::TcpTls { host, port, .. } =
                &mut address
            {
                // A cluster of one node reports an empty host name, so keep the one that was given.
                (*host, *port) = if owner.0.is_empty() { (host.clone(), owner.1) } else { owner };
            }
            masters.push(Self::open(&seed.clone().set_addr(address), slots).await?);
        }
        Ok(masters)
    }

    async fn open(info: &ConnectionInfo, slots: Vec<u16>) -> RedisResult<Self> {
        // In RESP2 every type of key reads as a flat list of strings.
        let settings = info.redis_settings().clone().set_protocol(ProtocolVersion::RESP2);
        let client = Client::open(info.clone().set_redis_settings(settings))?;
        let config = AsyncConnectionConfig::new()
            .set_connection_timeout(Some(TIMEOUT))
            .set_response_timeout(Some(TIMEOUT));
        let connection = client.get_multiplexed_async_connection_with_config(&config).await?;
        Ok(Self { connection, slots: slots.into_iter().filter_map(Slot::new).collect() })
    }

    pub fn owns(&self, name: &[u8]) -> bool {
        self.slots.contains(&Slot::for_key(name))
    }

    pub async fn query<T: FromRedisValue>(&self, command: &Cmd) -> Result<T> {
        command.query_async(&mut self.connection.clone()).await.map_err(failed)
    }

    pub async fn run<T: FromRedisValue + Default>(&self, commands: &Pipeline) -> Result<T> {
        if commands.is_empty() {
            return Ok(T::default());
        }
        commands.query_async(&mut self.connection.clone()).await.map_err(failed)
    }

    /// Errors are ignored, because a hosted Redis may forbid `CLIENT PAUSE`.
    pub async fn pause_writes(&self) {
        self.query::<()>(cmd("CLIENT").arg("PAUSE").arg(PAUSE_MS).arg("WRITE")).await.ok();
    }

    pub async fn resume_writes(&self) {
        self.query::<()>(cmd("CLIENT").arg("UNPAUSE")).await.ok();
    }

    /// A value that changes with every write, to tell whether any happened between two calls.
    pub async fn changes(&self) -> Result<Vec<String>> {
        let info: String = self.query(cmd("INFO").arg("persistence")).await?;
        let line = |name| info.lines().find(|line| line.starts_with(name)).map(String::from);
        let lines = ["rdb_changes_since_last_save:", "rdb_last_save_time:"].map(line);
        let lines: Option<_> = lines.into_iter().collect();
        lines.ok_or_else(|| Error::Internal("this Redis does not count its changes".into()))
    }

    /// The next batch of the hall's key names. Start with a cursor of `Some(0)`.
    pub async fn scan(&self, cursor: &mut Option<u64>) -> Result<Option<Vec<Vec<u8>>>> {
        let Some(from) = *cursor else { return Ok(None) };
        let mut scan = cmd("SCAN");
        scan.arg(from).arg("MATCH").arg(keys::ALL).arg("COUNT").arg(KEYS_PER_BATCH);
        let (next, names): (u64, _) = self.query(&scan).await?;
        *cursor = (next != 0).then_some(next);
        Ok(Some(names))
    }

    /// Leaves out keys that have expired since the scan.
    pub async fn read(&self, names: Vec<Vec<u8>>) -> Result<Vec<Entry>> {
        let mut questions = redis::pipe();
        for name in &names {
            questions.cmd("TYPE").arg(name).pttl(name);
        }
        let facts: Vec<(String, i64)> = self.run(&questions).await?;
        let (mut found, mut reads) = (Vec::new(), redis::pipe());
        for (name, (kind, ttl_ms)) in names.into_iter().zip(facts) {
            if kind == "none" || ttl_ms == -2 {
                continue;
            }
            let unknown = || Error::Internal(format!("cannot copy a key of type {kind}"));
            let kind = Kind::named(kind.as_bytes()).ok_or_else(unknown)?;
            kind.read(&name, &mut reads);
            found.push((name, kind, ttl_ms));
        }
        let replies: Vec<Value> = self.run(&reads).await?;
        let entry = |((name, kind, ttl_ms), reply)| {
            let values = match reply {
                Value::BulkString(only) => vec![only],
                list => from_redis_value(list).map_err(|error| failed(error.into()))?,
            };
            Ok(Entry::new(name, kind, ttl_ms, values))
        };
        found.into_iter().zip(replies).map(entry).collect()
    }
}
