//! Forming a Redis Cluster, moving a slot and failing over.

use super::{Redis, redis::Server};
use crate::support::eventually;

const SLOTS: usize = 16_384;
const MASTERS: usize = 3;

/// A slot on its way from one master to another.
pub struct Migration {
    slot: u16,
    from: usize,
    to: usize,
}

impl Server {
    fn id(&self) -> String {
        self.ask("CLUSTER", "MYID")
    }
}

impl Redis {
    pub(super) async fn form_cluster(&self) {
        for (number, server) in self.servers.iter().enumerate() {
            let () = server.ask("CLUSTER", ("SET-CONFIG-EPOCH", number + 1));
            if number < MASTERS {
                let (first, next) = (SLOTS * number / MASTERS, SLOTS * (number + 1) / MASTERS);
                let () = server.ask("CLUSTER", ("ADDSLOTSRANGE", first, next - 1));
            }
            for other in &self.servers[..number] {
                let () = server.ask("CLUSTER", ("MEET", "127.0.0.1", other.port, other.bus_port));
            }
        }
        for (master, replica) in self.servers.iter().zip(&self.servers[MASTERS..]) {
            let follow = async || replica.try_ask::<()>("CLUSTER", ("REPLICATE", master.id())).ok();
            eventually("the replica knows its master", follow).await;
        }
        self.wait_until_healthy().await;
    }

    /// Waits until every server serves, and every replica follows its master.
    pub async fn wait_until_healthy(&self) {
        let is_ready = |server: &Server| {
            server.says("CLUSTER", "INFO", "cluster_state:ok")
                && !server.says("CLUSTER", "NODES", "handshake")
                && !server.says("INFO", "replication", "master_link_status:down")
        };
        eventually("the cluster is healthy", async || {
            let alone = self.servers.len() == 1;
            let formed = || self.masters().len() == MASTERS && self.servers.iter().all(is_ready);
            (alone || formed()).then_some(())
        })
        .await;
    }

    /// Starts to move the slot of one of a master's live rooms, and leaves its keys split.
    pub async fn begin_migration(&self, from: usize) -> Migration {
        let source = &self.servers[from];
        let busy = async || source.ask::<Vec<String>>("KEYS", "*:deadlines").pop();
        let migration = self.mark_migrating(from, &eventually("a live room", busy).await);
        let keys: usize = source.ask("CLUSTER", ("COUNTKEYSINSLOT", migration.slot));
        self.move_keys(&migration, keys / 2);
        migration
    }

    /// Starts to move the slot of a master's key, but moves no keys yet.
    pub fn mark_migrating(&self, from: usize, key: &str) -> Migration {
        let to = self.masters().into_iter().cycle().skip_while(|it| *it != from).nth(1).unwrap();
        let (source, target) = (&self.servers[from], &self.servers[to]);
        let slot: u16 = source.ask("CLUSTER", ("KEYSLOT", key));
        let () = target.ask("CLUSTER", ("SETSLOT", slot, "IMPORTING", source.id()));
        let () = source.ask("CLUSTER", ("SETSLOT", slot, "MIGRATING", target.id()));
        Migration { slot, from, to }
    }

    pub fn finish_migration(&self, migration: &Migration) {
        while self.move_keys(migration, 100) > 0 {}
        let Migration { slot, from, to } = *migration;
        for master in [to, from].into_iter().chain(self.masters()) {
            let () = self.servers[master]
                .ask("CLUSTER", ("SETSLOT", slot, "NODE", self.servers[to].id()));
        }
    }

    fn move_keys(&self, Migration { slot, from, to }: &Migration, most: usize) -> usize {
        let source = &self.servers[*from];
        let keys: Vec<String> = source.ask("CLUSTER", ("GETKEYSINSLOT", slot, most));
        if !keys.is_empty() {
            let port = self.servers[*to].port;
            let () = source.ask("MIGRATE", ("127.0.0.1", port, "", 0, 60_000, "KEYS", &keys));
        }
        keys.len()
    }

    pub fn replica_of(&self, master: usize) -> usize {
        let port = format!("master_port:{}", self.servers[master].port);
        self.servers.iter().position(|server| server.says("INFO", "replication", &port)).unwrap()
    }

    /// Lets the cluster replace a master by itself once it has been silent for `silence_ms`.
    pub fn fail_over_after(&self, silence_ms: u64) {
        for server in &self.servers {
            let () = server.ask("CONFIG", ("SET", "cluster-node-timeout", silence_ms));
        }
    }

    pub async fn promoted(&self, replica: usize) {
        let leads =
            async || self.servers[replica].says("INFO", "replication", "role:master").then_some(());
        eventually("the replica takes over", leads).await;
    }
}
