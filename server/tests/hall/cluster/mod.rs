//! A test cluster: several nodes behind a load balancer, on one Redis or a Redis Cluster. Each node
//! reaches Redis through a proxy that can inject faults.
//!
//! ```text
//! players -> balancer -> node -> fault proxy -> Redis
//! ```
//!
//! The proxies run as tasks, and starting a process blocks, so tests need a multi-threaded runtime.

mod balancer;
mod fault_proxy;
mod redis;
mod redis_cluster;

use std::{
    fs::{self, File},
    process::Output,
};

use balancer::Balancer;
pub use fault_proxy::{FaultProxy, ProxyState};
pub use redis::{Layout, Redis};
use rustix::process::Signal;
use tempfile::TempDir;

use crate::support::{Client, Node, eventually, parlour, signal};

pub struct TestCluster {
    nodes: Vec<Option<Node>>,
    /// One for each node.
    pub proxies: Vec<FaultProxy>,
    pub redis: Redis,
    balancer: Balancer,
    folder: TempDir,
}

impl TestCluster {
    pub async fn start(layout: Layout, nodes: usize, config: &str) -> Self {
        let mut cluster = Self::without_nodes(layout, nodes, config).await;
        for node in 0..nodes {
            cluster.restart(node).await;
        }
        cluster
    }

    /// Sets up everything but the nodes. Start each with [`Self::restart`].
    pub async fn without_nodes(layout: Layout, nodes: usize, config: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("parlour.toml"), config).unwrap();
        let redis = Redis::start(layout, folder.path()).await;
        Self {
            nodes: (0..nodes).map(|_| None).collect(),
            proxies: (0..nodes).map(|_| FaultProxy::start(&redis.ports())).collect(),
            balancer: Balancer::start(),
            redis,
            folder,
        }
    }

    /// A client without a token, whose every connection goes to the next node.
    pub fn visitor(&self) -> Client {
        Client::new(&self.balancer.url)
    }

    pub async fn guest(&self, name: &str) -> Client {
        self.visitor().sign_up(name).await
    }

    #[track_caller]
    pub fn node(&self, node: usize) -> &Node {
        self.nodes[node].as_ref().expect("a running node")
    }

    pub fn signal(&self, node: usize, which: Signal) {
        signal(self.node(node).process.id(), which);
    }

    /// `kill -9`.
    pub fn kill(&mut self, node: usize) {
        self.balancer.remove(&self.node(node).url);
        self.nodes[node] = None;
    }

    /// Sends SIGTERM, and waits for a clean exit. The balancer is not warned.
    pub fn terminate(&mut self, node: usize) {
        self.signal(node, Signal::TERM);
        let status = self.nodes[node].as_mut().unwrap().process.wait().unwrap();
        assert!(status.success(), "the drained node ended with {status}");
        self.kill(node);
    }

    /// Starts a node, and tries again if it finds Redis away, as a service manager would.
    pub async fn restart(&mut self, node: usize) {
        self.proxies[node].set(ProxyState::Open);
        let url = self.redis.url_through(self.proxies[node].ports());
        let started = eventually("the node starts", async || {
            let log = File::options().append(true).create(true).open(self.path("nodes.log"));
            let mut serve = parlour();
            serve.current_dir(&self.folder).stderr(log.unwrap());
            serve.args(["serve", "--listen", "127.0.0.1:0", "--config", "parlour.toml"]);
            Node::try_spawn(
                serve.args(["--redis-url", &url, "--data-dir"]).arg(self.data_dir(node)),
            )
        })
        .await;
        self.balancer.add(&started.url);
        self.nodes[node] = Some(started);
    }

    pub fn audit(&self) -> Output {
        let url = self.redis.url_through(self.redis.ports());
        parlour().args(["audit", "--redis-url", &url]).output().unwrap()
    }

    /// Waits until no coins are between a wallet and a room.
    pub async fn wait_for_transfers(&self) {
        let empty = |list| self.redis.keys(list).is_empty();
        eventually("all transfers are finished", async || {
            (empty("*:pending") && empty("*:outbox")).then_some(())
        })
        .await;
    }

    /// The panics that nodes have logged, and the errors other than the Redis client's.
    pub fn logged_errors(&self) -> Vec<String> {
        let log = fs::read_to_string(self.path("nodes.log")).unwrap_or_default();
        let is_error = |line: &&str| line.contains("panicked") || line.contains("ERROR parlour");
        log.lines().filter(is_error).map(String::from).collect()
    }

    pub fn data_dir(&self, node: usize) -> std::path::PathBuf {
        self.path(&format!("node{node}"))
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.folder.path().join(name)
    }
}

impl Drop for TestCluster {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let log = fs::read_to_string(self.path("nodes.log")).unwrap_or_default();
            let lines: Vec<_> = log.lines().collect();
            eprintln!(
                "The end of the nodes' log:\n{}",
                lines[lines.len().saturating_sub(20)..].join("\n")
            );
        }
    }
}

fn listen() -> (tokio::net::TcpListener, u16) {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let port = listener.local_addr().unwrap().port();
    (listener.try_into().unwrap(), port)
}
