//! Accepts connections, and gives up on those that stall. `axum::serve` has no such timeouts.

use std::{
    io,
    net::SocketAddr,
    pin::pin,
    sync::{Arc, Mutex},
    time::Duration,
};

use anyhow::{Context, Result};
use axum::{Router, extract::ConnectInfo, http::Request, serve::Listener};
use futures_util::FutureExt;
use hyper::{
    body::Incoming,
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use parlour_service::socket::Drain;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use tokio::{
    net::{TcpListener, TcpSocket, TcpStream, lookup_host},
    sync::{OwnedSemaphorePermit, Semaphore},
    time,
};

/// Large, because all the players of a node that dies reconnect at once. The kernel may lower it.
const BACKLOG: u32 = 16_384;
/// How many new connections are served at once. Each needs about 20 KB until its first answer, and
/// a whole room may connect in the same second.
const NEW_CONNECTIONS: usize = 128;
/// The longest that a new connection waits for its turn, so that stalled ones cannot lock it out.
const TURN_TIMEOUT: Duration = Duration::from_secs(1);
const MAX_HEAD_BYTES: usize = 64 * 1024;
/// The limit to ask for where the hard limit is "unlimited", because such systems refuse that as a
/// soft limit.
const FALLBACK_FILE_LIMIT: u64 = 65_536;

/// Raises the limit on open files, because each connection takes one and the usual soft limit is
/// 1,024.
pub fn raise_open_files_limit() {
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let wanted = current.map(|current| current.max(maximum.unwrap_or(FALLBACK_FILE_LIMIT)));
    if let Err(error) = setrlimit(Resource::Nofile, Rlimit { current: wanted, maximum }) {
        tracing::warn!(%error, limit = current, "cannot raise the limit on open files");
    }
}

/// The first address that `host:port` stands for.
pub async fn resolve(address: &str) -> Result<SocketAddr> {
    let found = lookup_host(address).await.ok().and_then(|mut all| all.next());
    found.with_context(|| format!("cannot listen on {address}: write it like 127.0.0.1:3000"))
}

pub fn bind(address: SocketAddr) -> Result<TcpListener> {
    let listen = || -> io::Result<TcpListener> {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        socket.set_reuseaddr(true)?;
        socket.bind(address)?;
        socket.listen(BACKLOG)
    };
    listen().with_context(|| format!("cannot listen on {address}"))
}

/// Accepts connections until the node starts to shut down. `drain` then waits for the requests in
/// progress.
///
/// A client has `timeout` to send its first byte, and as long for the head of each request.
pub async fn serve(mut listener: TcpListener, router: Router, timeout: Duration, drain: Drain) {
    let mut draining = pin!(drain.begun());
    let turns = Arc::new(Semaphore::new(NEW_CONNECTIONS));
    loop {
        let (stream, peer) = tokio::select! {
            accepted = Listener::accept(&mut listener) => accepted,
            () = &mut draining => return,
        };
        let (router, drain, turns) = (router.clone(), drain.clone(), turns.clone());
        tokio::spawn(async move {
            let _drain_guard = drain.guard();
            // Browsers open connections ahead of need, and those must not use up the turns.
            if sends_first_byte(&stream, timeout, &drain).await {
                let turn = time::timeout(TURN_TIMEOUT, turns.acquire_owned()).await;
                let turn = turn.ok().and_then(Result::ok);
                // Boxed, so that a connection which waits does not carry the space for being served.
                Box::pin(serve_connection(stream, peer, router, timeout, drain, turn)).await;
            }
        });
    }
}

async fn sends_first_byte(stream: &TcpStream, timeout: Duration, drain: &Drain) -> bool {
    tokio::select! {
        biased;
        _ = stream.readable() => true,
        () = time::sleep(timeout) => false,
        () = drain.begun() => false,
    }
}

/// Serves one connection. It returns when the connection is upgraded to a WebSocket, which frees
/// the HTTP buffers.
async fn serve_connection(
    stream: TcpStream,
    peer: SocketAddr,
    router: Router,
    timeout: Duration,
    drain: Drain,
    turn: Option<OwnedSemaphorePermit>,
) {
    stream.set_nodelay(true).ok();
    // Have the kernel drop a client that stops reading.
    #[cfg(target_os = "linux")]
    socket2::SockRef::from(&stream).set_tcp_user_timeout(Some(timeout)).ok();

    let (router, turn) = (TowerToHyperService::new(router), Mutex::new(turn));
    let service = service_fn(|mut request: Request<Incoming>| {
        request.extensions_mut().insert(ConnectInfo(peer));
        request.extensions_mut().insert(drain.clone());
        let turn = turn.lock().unwrap().take();
        router.call(request).inspect(|_| drop(turn))
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(timeout)
        .max_buf_size(MAX_HEAD_BYTES)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    let mut connection = pin!(connection);
    tokio::select! {
        biased;
        _ = connection.as_mut() => return,
        () = drain.begun() => connection.as_mut().graceful_shutdown(),
    }
    connection.await.ok();
}
