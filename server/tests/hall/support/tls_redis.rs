use std::{
    fs,
    net::TcpListener,
    path::Path,
    process::{Child, Command, Stdio},
};

use tempfile::TempDir;

use super::{eventually, parlour};

/// An external Redis with TLS from a private authority, client certificates and a password. With
/// several masters it is a cluster.
pub struct TlsRedis {
    pub folder: TempDir,
    pub url: String,
    servers: Vec<(Child, u16)>,
}

impl TlsRedis {
    pub const PASSWORD: &str = "hush@/,word";
    pub const PASSWORD_IN_URL: &str = "hush%40%2F%2Cword";

    pub async fn start(masters: usize) -> Self {
        let folder = TempDir::new().unwrap();
        make_certificates(folder.path());
        let mut redis = Self { folder, url: String::new(), servers: Vec::new() };
        let mut bus_ports = Vec::new();
        for master in 0..masters {
            let free = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
            let [port, bus_port] = free.map(|listener| listener.local_addr().unwrap().port());
            let mut flags = format!(
                "--bind 127.0.0.1 --port 0 --tls-port {port} --unixsocket {master}.sock \
                 --tls-ca-cert-file ca.pem --tls-cert-file cert.pem --tls-key-file key.pem \
                 --requirepass {} --appendonly yes --appenddirname {master}",
                Self::PASSWORD
            );
            if masters > 1 {
                flags += &format!(
                    " --cluster-enabled yes --tls-cluster yes --cluster-port {bus_port} \
                     --cluster-config-file {master}.conf"
                );
            }
            let spawn = |program| {
                let mut server = Command::new(program);
                server.args(flags.split(' ')).current_dir(&redis.folder).stdout(Stdio::null());
                server.spawn()
            };
            let server = spawn("redis-server").or_else(|_| spawn("valkey-server")).unwrap();
            redis.servers.push((server, port));
            bus_ports.push(bus_port);
            eventually("Redis answers", async || redis.ask(master, "DBSIZE").ok()).await;
        }
        if masters > 1 {
            redis.form_cluster(&bus_ports).await;
        }
        let scheme = if masters > 1 { "rediss+cluster" } else { "rediss" };
        redis.url =
            format!("{scheme}://:{}@127.0.0.1:{}", Self::PASSWORD_IN_URL, redis.servers[0].1);
        redis
    }

    async fn form_cluster(&self, bus_ports: &[u16]) {
        let masters = self.servers.len();
        for master in 0..masters {
            let [first, end] = [master, master + 1].map(|nth| nth * 16_384 / masters);
            self.ask(master, &format!("CLUSTER ADDSLOTSRANGE {first} {}", end - 1)).unwrap();
            for ((_, port), bus_port) in self.servers.iter().zip(bus_ports).take(master) {
                self.ask(master, &format!("CLUSTER MEET 127.0.0.1 {port} {bus_port}")).unwrap();
            }
        }
        let is_ready =
            |master| format!("{:?}", self.ask(master, "CLUSTER INFO")).contains("cluster_state:ok");
        eventually("the cluster forms", async || (0..masters).all(is_ready).then_some(())).await;
    }

    /// Runs a command, split at its spaces, on one master.
    pub fn ask(&self, master: usize, command: &str) -> redis::RedisResult<redis::Value> {
        let socket = self.folder.path().join(format!("{master}.sock"));
        let url = format!("redis+unix://{}?pass={}", socket.display(), Self::PASSWORD_IN_URL);
        let words: Vec<_> = command.split(' ').collect();
        redis::Cmd::new().arg(words).query(&mut redis::Client::open(url)?.get_connection()?)
    }

    /// The binary, set up for this Redis and a data folder beside it.
    pub fn parlour(&self) -> Command {
        let mut command = parlour();
        command.current_dir(&self.folder).env("PARLOUR_REDIS_URL", &self.url).envs([
            ("PARLOUR_LISTEN", "127.0.0.1:0"),
            ("PARLOUR_DATA_DIR", "data"),
            ("PARLOUR_REDIS_CA", "ca.pem"),
            ("PARLOUR_REDIS_CERT", "cert.pem"),
            ("PARLOUR_REDIS_KEY", "key.pem"),
        ]);
        command
    }
}

impl Drop for TlsRedis {
    fn drop(&mut self) {
        for (server, _) in &mut self.servers {
            server.kill().ok();
            server.wait().ok();
        }
    }
}

fn make_certificates(folder: &Path) {
    fs::write(folder.join("names"), "subjectAltName = IP:127.0.0.1\n").unwrap();
    let new_key = "req -newkey rsa:2048 -nodes";
    for step in [
        &format!("{new_key} -x509 -subj /CN=authority -keyout ca.key -out ca.pem"),
        &format!("{new_key} -subj /CN=redis -keyout key.pem -out request"),
        "x509 -req -in request -CA ca.pem -CAkey ca.key -set_serial 1 -extfile names -out cert.pem",
    ] {
        let output = Command::new("openssl").args(step.split(' ')).current_dir(folder).output();
        assert!(output.as_ref().is_ok_and(|output| output.status.success()), "{output:?}");
    }
}
