//! Real Redis servers on loopback, set up as `docs/reliability.md` asks of an operator.

use std::{
    fs,
    net::TcpListener,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::atomic::{AtomicU32, Ordering},
};

use flate2::bufread::ZlibDecoder;
use redis::{Connection, FromRedisValue, RedisResult, ToRedisArgs};
use rustix::process::Signal;
use serde_json::Value;

use crate::support::{TIMEOUT, eventually, signal};

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    SingleRedis,
    /// Three masters, each with a replica.
    RedisCluster,
}

pub struct Redis {
    pub servers: Vec<Server>,
}

pub struct Server {
    pub port: u16,
    pub bus_port: u16,
    folder: PathBuf,
    process: Child,
}

impl Redis {
    pub(super) async fn start(layout: Layout, folder: &Path) -> Self {
        let count = if layout == Layout::RedisCluster { 6 } else { 1 };
        let start = |number| Server::start(layout, folder.join(format!("redis{number}")));
        let redis = Self { servers: (0..count).map(start).collect() };
        for server in &redis.servers {
            server.loaded().await;
        }
        if layout == Layout::RedisCluster {
            redis.form_cluster().await;
        }
        redis
    }

    pub(super) fn ports(&self) -> Vec<u16> {
        self.servers.iter().map(|server| server.port).collect()
    }

    pub(super) fn url_through(&self, ports: Vec<u16>) -> String {
        let hosts: Vec<_> = ports.iter().map(|port| format!("127.0.0.1:{port}")).collect();
        let scheme = if hosts.len() > 1 { "redis+cluster" } else { "redis" };
        format!("{scheme}://{}", hosts.join(","))
    }

    /// The servers that are masters now, by number.
    pub fn masters(&self) -> Vec<usize> {
        let is_master =
            |number: &usize| self.servers[*number].says("INFO", "replication", "role:master");
        (0..self.servers.len()).filter(is_master).collect()
    }

    /// The keys that match, each with the number of its server.
    pub fn keys(&self, pattern: &str) -> Vec<(usize, String)> {
        let keys_of = |master: usize| {
            let keys: Vec<String> = self.servers[master].ask("KEYS", pattern);
            keys.into_iter().map(move |key| (master, key))
        };
        self.masters().into_iter().flat_map(keys_of).collect()
    }

    pub fn log(&self, room: &str) -> Vec<Value> {
        let (server, key) = self.keys(&format!("*:room:{room}")).pop().expect("the room's log");
        self.servers[server].log(&key)
    }
}

impl Server {
    fn start(layout: Layout, folder: PathBuf) -> Self {
        let (port, bus_port) = (free_port(), free_port());
        let mut config = format!(
            "bind 127.0.0.1\nport {port}\nappendonly yes\nappendfsync always\nsave \"\"\n\
             logfile redis.log\nrepl-diskless-sync-delay 0\n"
        );
        if layout == Layout::RedisCluster {
            // Use a long node timeout, so that a busy machine does not cause an unplanned failover.
            config += &format!(
                "cluster-enabled yes\ncluster-port {bus_port}\ncluster-node-timeout 60000\n\
                 cluster-allow-replica-migration no\n"
            );
        }
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join("redis.conf"), config).unwrap();
        Self { port, bus_port, process: spawn(&folder), folder }
    }

    pub fn signal(&self, which: Signal) {
        signal(self.process.id(), which);
    }

    /// `kill -9`.
    pub fn kill(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }

    pub async fn restart(&mut self) {
        self.process = spawn(&self.folder);
        self.loaded().await;
    }

    async fn loaded(&self) {
        eventually("Redis has loaded", async || self.try_ask::<usize>("DBSIZE", None::<u8>).ok())
            .await;
    }

    pub fn connect(&self) -> RedisResult<Connection> {
        let connection = redis::Client::open(("127.0.0.1", self.port))?.get_connection()?;
        connection.set_read_timeout(Some(TIMEOUT))?;
        Ok(connection)
    }

    pub fn try_ask<T: FromRedisValue>(
        &self,
        command: &str,
        args: impl ToRedisArgs,
    ) -> RedisResult<T> {
        redis::cmd(command).arg(args).query(&mut self.connect()?)
    }

    #[track_caller]
    pub fn ask<T: FromRedisValue>(&self, command: &str, args: impl ToRedisArgs) -> T {
        self.try_ask(command, args).unwrap()
    }

    pub fn says(&self, command: &str, topic: &str, words: &str) -> bool {
        self.try_ask::<String>(command, topic).is_ok_and(|text| text.contains(words))
    }

    /// A room's log, compressed or not.
    pub fn log(&self, room_key: &str) -> Vec<Value> {
        let [list, copy] = [":log:", ":compressed:"].map(|part| room_key.replace(":room:", part));
        let both = "return { redis.call('LRANGE', KEYS[1], 0, -1), redis.call('GET', KEYS[2]) }";
        let (mut entries, copy): (Vec<String>, Option<Vec<u8>>) =
            self.ask("EVAL", (both, 2, list, copy));
        if let Some(copy) = copy {
            let mut copy: Value = serde_json::from_reader(ZlibDecoder::new(&copy[..])).unwrap();
            entries = serde_json::from_value(copy["entries"].take()).unwrap();
        }
        entries.iter().map(|entry| serde_json::from_str(entry).unwrap()).collect()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

fn spawn(folder: &Path) -> Child {
    let spawn = |program| {
        Command::new(program).arg("redis.conf").current_dir(folder).stdout(Stdio::null()).spawn()
    };
    spawn("redis-server").or_else(|_| spawn("valkey-server")).expect("a Redis on PATH")
}

/// Picks a port below the ephemeral range, so that it is still free when a killed server restarts.
fn free_port() -> u16 {
    static TAKEN: AtomicU32 = AtomicU32::new(0);
    let next = |_| {
        20_000 + (std::process::id() % 60 * 200 + TAKEN.fetch_add(1, Ordering::Relaxed)) % 12_000
    };
    let free = |port: &u16| TcpListener::bind(("127.0.0.1", *port)).is_ok();
    (0..1000).map(next).map(|port| port as u16).find(free).expect("a free port")
}
