//! The Redis that Parlour runs for itself when it is given none.
//!
//! Two file locks make that safe. The server inherits `server.lock`, so even when `kill -9` orphans
//! it, no second one can start on its files. Every Parlour process shares `users.lock`, and the
//! last to leave stops the server.

mod diagnosis;
mod priority;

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
/// The longest wait before a restart. The wait doubles each time that the server stops sooner than
/// this after starting.
const MAX_RESTART_WAIT: Duration = Duration::from_secs(5);
const POLL_EVERY: Duration = Duration::from_millis(10);
/// Long enough to load a large append-only file.
const START_TIMEOUT: Duration = Duration::from_secs(120);
const STOP_TIMEOUT: Duration = Duration::from_secs(10);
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

        let (mut child, give_up_at) = (None::<Child>, Instant::now() + START_TIMEOUT);
        while !files.answers().await {
            let log = files.folder.join("redis.log");
            ensure!(Instant::now() < give_up_at, "Redis does not answer; see {}", log.display());
            match &mut child {
                None => child = files.spawn_if_absent()?,
                Some(child) => {
                    ensure!(
                        child.try_wait()?.is_none(),
                        "Redis failed to start: {}",
                        diagnosis::why_it_stopped(&files.folder)
                    );
                }
            }
            sleep(POLL_EVERY).await;
        }
        diagnosis::warn_if_aof_truncated(&files.folder);
        let is_intact = diagnosis::check_not_emptied(&files.folder, files.has_keys().await);
        let supervisor = tokio::spawn(supervise(files.clone(), child));
        let redis = Self { files, users_lock, supervisor };
        if let Err(damage) = is_intact {
            redis.stop().await;
            return Err(damage);
        }
        Ok(redis)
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
        let give_up_at = Instant::now() + STOP_TIMEOUT;
        while matches!(self.files.try_lock_server(), Ok(None)) && Instant::now() < give_up_at {
            sleep(POLL_EVERY).await;
        }
    }
}

async fn supervise(files: Files, mut child: Option<Child>) {
    let (mut wait, mut started_at, mut is_marked) = (CHECK_EVERY, Instant::now(), false);
    let mut rewrites = priority::Rewrites::default();
    loop {
        sleep(CHECK_EVERY).await;
        child.take_if(|child| !matches!(child.try_wait(), Ok(None)));
        if matches!(files.try_lock_server(), Ok(None)) {
            is_marked =
                is_marked || (files.has_keys().await && diagnosis::mark_in_use(&files.folder));
            if let Some(server) = &child {
                rewrites.lower_priority(server.id()).await;
            }
            continue;
        }
        let cause = diagnosis::why_it_stopped(&files.folder);
        tracing::warn!("the private Redis stopped, and is being started again: {cause}");
        wait = if started_at.elapsed() > MAX_RESTART_WAIT { CHECK_EVERY } else { wait };
        sleep(wait - CHECK_EVERY).await;
        match files.spawn_if_absent() {
            Ok(new) => child = new.or(child),
            Err(error) => tracing::error!("cannot restart the private Redis: {error:#}"),
        }
        (started_at, wait) = (Instant::now(), (wait * 2).min(MAX_RESTART_WAIT));
    }
}

impl Files {
    fn prepare(folder: &Path) -> Result<Self> {
        DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
        let folder = fs::canonicalize(folder)?;
        let mut socket = folder.join("redis.sock");
        if socket.as_os_str().len() > MAX_SOCKET_PATH {
            // The path is too long for a socket, so use `/tmp`. The name is random and stored in
            // the private folder, so that no other user can take it first.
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

    /// Takes the server's lock. Returns `None` if a running server holds it.
    fn try_lock_server(&self) -> Result<Option<File>> {
        let lock = self.open_lock("server.lock")?;
        Ok(lock.try_lock().is_ok().then_some(lock))
    }

    fn spawn_if_absent(&self) -> Result<Option<Child>> {
        let Some(lock) = self.try_lock_server()? else { return Ok(None) };
        diagnosis::check_manifest(&self.folder)?;
        let child = Command::new(find_server()?)
            .current_dir(&self.folder)
            .args(["--port", "0", "--unixsocketperm", "700", "--unixsocket"])
            .arg(&self.socket)
            .args(["--appendonly", "yes", "--appendfsync", "always", "--save", ""])
            // Every write is slow while Redis rewrites its file, which by default is each time that
            // the file has doubled.
            .args(["--auto-aof-rewrite-percentage", "500"])
            .args(["--logfile", "redis.log", "--pidfile", "redis.pid"])
            .stdin(lock)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn();
        Ok(Some(child.context("cannot start Redis")?))
    }

    async fn answers(&self) -> bool {
        // Use DBSIZE because, unlike PING, it is refused while Redis is still loading.
        self.send("DBSIZE").await.is_some_and(|reply| reply[0] == b':')
    }

    async fn has_keys(&self) -> bool {
        self.send("DBSIZE").await.is_some_and(|reply| reply[0] == b':' && reply[1] != b'0')
    }

    /// Sends a command, and returns the first two bytes of the reply.
    async fn send(&self, command: &str) -> Option<[u8; 2]> {
        let round_trip = async {
            let mut stream = UnixStream::connect(&self.socket).await?;
            stream.write_all(format!("{command}\r\n").as_bytes()).await?;
            stream.read_u16().await.map(u16::to_be_bytes)
        };
        timeout(STOP_TIMEOUT, round_trip).await.ok()?.ok()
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
