//! The Redis that Parlour runs for itself when it is given none.
//!
//! Two file locks make that safe. The server inherits `server.lock`, so even when `kill -9` orphans
//! it, no second one can start on its files. Every Parlour process shares `users.lock`, and the
//! last to leave stops the server.

use std::{
    env,
    fs::{self, DirBuilder, File},
    os::unix::fs::DirBuilderExt,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::UnixStream,
    task::JoinHandle,
    time::{Instant, sleep, timeout},
};

const CHECK_EVERY: Duration = Duration::from_millis(200);
const POLL_EVERY: Duration = Duration::from_millis(10);
/// Long enough to load a large append-only file.
const START_PATIENCE: Duration = Duration::from_secs(120);
const STOP_PATIENCE: Duration = Duration::from_secs(10);
/// The shortest limit on a socket's path among the Unixes.
const MAX_SOCKET_PATH: usize = 100;

pub struct PrivateRedis {
    files: Files,
    users_lock: File,
    supervisor: JoinHandle<()>,
}

#[derive(Clone)]
struct Files {
    folder: PathBuf,
    socket: PathBuf,
}

impl PrivateRedis {
    pub fn exists_in(data_dir: &Path) -> bool {
        data_dir.join("redis").is_dir()
    }

    /// Attaches to the folder's running server or starts one, and restarts it whenever it dies.
    pub async fn start(data_dir: &Path) -> Result<Self> {
        let files = Files::prepare(&data_dir.join("redis"))
            .with_context(|| format!("cannot use the data folder {}", data_dir.display()))?;
        let users_lock = files.open_lock("users.lock")?;
        users_lock.lock_shared()?;

        let (mut child, give_up_at) = (None::<Child>, Instant::now() + START_PATIENCE);
        while !files.answers().await {
            let log = files.folder.join("redis.log");
            ensure!(Instant::now() < give_up_at, "Redis does not answer; see {}", log.display());
            match &mut child {
                None => child = files.spawn_if_absent()?,
                Some(child) => {
                    ensure!(
                        child.try_wait()?.is_none(),
                        "Redis failed to start; see {}",
                        log.display()
                    );
                }
            }
            sleep(POLL_EVERY).await;
        }
        let supervisor = tokio::spawn(supervise(files.clone(), child));
        Ok(Self { files, users_lock, supervisor })
    }

    pub fn url(&self) -> String {
        let path = self.files.socket.to_string_lossy();
        let escape = |byte: u8| match byte {
            b'/' | b'.' => char::from(byte).to_string(),
            _ => format!("%{byte:02x}"),
        };
        format!("redis+unix://{}", path.bytes().map(escape).collect::<String>())
    }

    pub async fn stop(self) {
        self.supervisor.abort();
        self.supervisor.await.ok();
        if self.users_lock.unlock().is_err() || self.users_lock.try_lock().is_err() {
            return;
        }
        self.files.send("SHUTDOWN").await;
        let give_up_at = Instant::now() + STOP_PATIENCE;
        while matches!(self.files.claim(), Ok(None)) && Instant::now() < give_up_at {
            sleep(POLL_EVERY).await;
        }
    }
}

async fn supervise(files: Files, mut child: Option<Child>) {
    loop {
        sleep(CHECK_EVERY).await;
        child.take_if(|child| !matches!(child.try_wait(), Ok(None)));
        match files.spawn_if_absent() {
            Ok(None) => {}
            Ok(Some(new)) => {
                tracing::warn!("the private Redis had stopped, and was started again");
                child = Some(new);
            }
            Err(error) => tracing::error!(%error, "cannot restart the private Redis"),
        }
    }
}

impl Files {
    fn prepare(folder: &Path) -> Result<Self> {
        DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
        let folder = fs::canonicalize(folder)?;
        let mut socket = folder.join("redis.sock");
        if socket.as_os_str().len() > MAX_SOCKET_PATH {
            // The name is kept in the private folder, so that no other user can claim it first.
            let note = folder.join("socket-name");
            if !note.exists() {
                let secret = hex::encode(rand::random::<[u8; 12]>());
                fs::write(&note, format!("parlour-{secret}.sock"))?;
            }
            socket = Path::new("/tmp").join(fs::read_to_string(note)?);
        }
        Ok(Self { folder, socket })
    }

    fn open_lock(&self, name: &str) -> Result<File> {
        let path = self.folder.join(name);
        let file = File::options().read(true).append(true).create(true).open(&path);
        file.with_context(|| format!("cannot open {}", path.display()))
    }

    /// The server's lock, if no server holds it.
    fn claim(&self) -> Result<Option<File>> {
        let lock = self.open_lock("server.lock")?;
        Ok(lock.try_lock().is_ok().then_some(lock))
    }

    fn spawn_if_absent(&self) -> Result<Option<Child>> {
        let Some(lock) = self.claim()? else { return Ok(None) };
        let child = Command::new(find_server()?)
            .current_dir(&self.folder)
            .args(["--port", "0", "--unixsocketperm", "700", "--unixsocket"])
            .arg(&self.socket)
            .args(["--appendonly", "yes", "--appendfsync", "always", "--save", ""])
            .args(["--logfile", "redis.log", "--pidfile", "redis.pid"])
            .stdin(lock)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn();
        Ok(Some(child.context("cannot start Redis")?))
    }

    async fn answers(&self) -> bool {
        // Unlike PING, this is refused while Redis is still loading.
        self.send("DBSIZE").await == Some(b':')
    }

    /// Sends a command, and returns the first byte of the reply.
    async fn send(&self, command: &str) -> Option<u8> {
        let exchange = async {
            let mut stream = UnixStream::connect(&self.socket).await?;
            stream.write_all(format!("{command}\r\n").as_bytes()).await?;
            stream.read_u8().await
        };
        timeout(STOP_PATIENCE, exchange).await.ok()?.ok()
    }
}

fn find_server() -> Result<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let names = ["redis-server", "valkey-server"];
    let mut candidates = env::split_paths(&path).flat_map(|dir| names.map(|name| dir.join(name)));
    candidates.find(|program| program.is_file()).context(
        "Parlour keeps its games in Redis, and found no redis-server or valkey-server on PATH.\n\
         Install one (`apt install redis-server`, `dnf install valkey` or `brew install redis`),\n\
         or pass --redis-url to use one that is already running",
    )
}
