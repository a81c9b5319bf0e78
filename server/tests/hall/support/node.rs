use std::{
    fs,
    io::{BufRead, BufReader, Write},
    os::unix::net::UnixStream,
    path::PathBuf,
    process::{Child, Command, Output, Stdio},
};

use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use super::Client;

/// The binary, or the one at `PARLOUR_BIN`, free of the `PARLOUR_*` variables of whoever runs it.
pub fn parlour() -> Command {
    let built = env!("CARGO_BIN_EXE_parlour");
    let mut command = Command::new(std::env::var_os("PARLOUR_BIN").unwrap_or(built.into()));
    for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("PARLOUR_")) {
        command.env_remove(name);
    }
    command.env("PARLOUR_LOG", "warn");
    command
}

pub fn signal(pid: u32, signal: Signal) {
    kill_process(Pid::from_raw(pid as i32).unwrap(), signal).ok();
}

/// One `parlour serve` process. Dropping it is `kill -9`.
pub struct Node {
    pub url: String,
    pub process: Child,
}

impl Node {
    /// Runs `parlour serve`, and waits for it to say where it listens.
    pub fn spawn(command: &mut Command) -> Self {
        Self::try_spawn(command).expect("the node prints its URL")
    }

    /// `None` if it exits instead.
    pub fn try_spawn(command: &mut Command) -> Option<Self> {
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines =
            BufReader::new(process.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let url = lines.find_map(|line| Some(line[line.find("http://")?..].to_owned()));
        // Dropping it reaps the process.
        let mut node = Self { url: String::new(), process };
        node.url = url?;
        Some(node)
    }

    /// A client without a token.
    pub fn visitor(&self) -> Client {
        Client::new(&self.url)
    }

    pub async fn guest(&self, name: &str) -> Client {
        self.visitor().sign_up(name).await
    }

    pub fn kill(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        self.kill();
    }
}

/// A node with a data folder and a private Redis of its own.
pub struct Hall {
    pub node: Node,
    pub folder: TempDir,
}

impl Hall {
    /// `config` is the text of the config file.
    pub fn start(config: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("parlour.toml"), config).unwrap();
        Self { node: Node::spawn(&mut serve_command(&folder, "127.0.0.1:0")), folder }
    }

    /// One more node on the same data.
    pub fn another_node(&self) -> Node {
        Node::spawn(&mut serve_command(&self.folder, "127.0.0.1:0"))
    }

    /// Starts the node again at its old address, after `kill -9` if it is still running.
    pub fn restart(&mut self) {
        self.node.kill();
        let address = self.node.url.trim_start_matches("http://");
        self.node = Node::spawn(&mut serve_command(&self.folder, address));
    }

    pub async fn guest(&self, name: &str) -> Client {
        self.node.guest(name).await
    }

    pub fn data_dir(&self) -> PathBuf {
        self.folder.path().join("data")
    }

    /// Runs a subcommand on this hall's data.
    pub fn command(&self, args: &[&str]) -> Output {
        parlour().args(args).arg("--data-dir").arg(self.data_dir()).output().unwrap()
    }

    #[track_caller]
    pub fn assert_books_balance(&self) {
        let audit = self.command(&["audit"]);
        assert!(audit.status.success(), "{}", String::from_utf8_lossy(&audit.stdout));
    }

    /// Runs `parlour verify` on a record.
    pub fn verify(&self, record: &serde_json::Value) -> Output {
        let file = self.folder.path().join("record.json");
        fs::write(&file, record.to_string()).unwrap();
        parlour().arg("verify").arg(file).output().unwrap()
    }

    pub fn redis(&self) -> redis::Connection {
        let url = format!("redis+unix://{}", self.data_dir().join("redis/redis.sock").display());
        redis::Client::open(url).unwrap().get_connection().unwrap()
    }

    pub fn redis_pid(&self) -> Option<u32> {
        fs::read_to_string(self.data_dir().join("redis/redis.pid")).ok()?.trim().parse().ok()
    }
}

impl Drop for Hall {
    fn drop(&mut self) {
        self.node.kill();
        if let Ok(mut orphan) = UnixStream::connect(self.data_dir().join("redis/redis.sock")) {
            orphan.write_all(b"SHUTDOWN NOSAVE NOW FORCE\r\n").ok();
            BufReader::new(orphan).lines().next();
        }
    }
}

fn serve_command(folder: &TempDir, address: &str) -> Command {
    let mut command = parlour();
    command.current_dir(folder).args(["serve", "--listen", address]);
    command.args(["--data-dir", "data", "--config", "parlour.toml"]);
    command
}
