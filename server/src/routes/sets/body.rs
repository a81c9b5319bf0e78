//! Large bodies. They are read only once the caller is known to be allowed to send one.

use std::{
    collections::BTreeMap,
    mem,
    pin::Pin,
    sync::{Arc, Mutex},
    task::{Context, Poll},
    time::Duration,
};

use axum::{
    body::{Body, Bytes, HttpBody},
    http::{Method, request::Parts},
};
use futures_util::StreamExt;
use hyper::body::{Frame, SizeHint};
use parlour_engine::Caller;
use parlour_rules::PlayerId;
use parlour_service::Problem;
use tokio::{sync::Semaphore, time::timeout};

/// A phone on a poor connection may be slow, but must not fall silent.
const SILENCE: Duration = Duration::from_secs(20);
const WHOLE_BODY: Duration = Duration::from_secs(600);
const DRAIN: Duration = Duration::from_secs(10);

/// Bounds the memory that bodies take while they arrive. Further ones wait their turn.
static READING: Semaphore = Semaphore::const_new(32);
/// Keeps one member's slow bodies from taking all of those turns.
const TURNS_PER_MEMBER: usize = 3;

fn turns_of(member: &PlayerId) -> Arc<Semaphore> {
    static TURNS: Mutex<BTreeMap<PlayerId, Arc<Semaphore>>> = Mutex::new(BTreeMap::new());
    let mut turns = TURNS.lock().unwrap();
    turns.retain(|_, turns| Arc::strong_count(turns) > 1);
    turns.entry(member.clone()).or_insert_with(|| Semaphore::new(TURNS_PER_MEMBER).into()).clone()
}

/// Whether the request's handler reads the body itself, within limits of its own.
pub fn reads_own_body(request: &Parts) -> bool {
    let path = request.uri.path();
    matches!(request.method, Method::POST | Method::PUT)
        && (path == "/api/uploads" || path == "/api/sets" || path.starts_with("/api/sets/"))
}

/// Reads a body and hands it to `work`. One that declares too great a length is refused unread.
pub async fn with<T>(
    sender: &Caller,
    body: Body,
    limit_mb: u32,
    work: impl AsyncFnOnce(Vec<u8>) -> Result<T, Problem>,
) -> Result<T, Problem> {
    let limit = u64::from(limit_mb) << 20;
    let too_large = || Problem {
        detail: Some(("limit_mb".into(), limit_mb.to_string())),
        ..Problem::new(413, "file_too_large", format!("That is over the limit of {limit_mb} MB."))
    };
    if body.size_hint().lower() > limit {
        return Err(too_large());
    }
    let too_slow = |_| Problem::new(408, "too_slow", "The request's body took too long to arrive.");
    let _turns = (turns_of(&sender.id).acquire_owned().await, READING.acquire().await);
    let read = async {
        let (mut chunks, mut bytes) = (body.into_data_stream(), Vec::new());
        while let Some(chunk) = timeout(SILENCE, chunks.next()).await.map_err(too_slow)? {
            let cut_short = |_| Problem::new(400, "invalid_request", "The body was cut short.");
            bytes.extend_from_slice(&chunk.map_err(cut_short)?);
            if bytes.len() as u64 > limit {
                return Err(too_large());
            }
        }
        Ok(bytes)
    };
    work(timeout(WHOLE_BODY, read).await.map_err(too_slow)??).await
}

/// A body whose rest is read and thrown away for a while after its request has been refused. Many
/// clients read no answer until they have sent everything, and would see only a broken connection.
pub fn drained_on_drop(body: Body) -> Body {
    Body::new(Drained(body))
}

struct Drained(Body);

impl HttpBody for Drained {
    type Data = Bytes;
    type Error = axum::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, axum::Error>>> {
        Pin::new(&mut self.0).poll_frame(context)
    }

    fn size_hint(&self) -> SizeHint {
        self.0.size_hint()
    }
}

impl Drop for Drained {
    fn drop(&mut self) {
        let mut rest = mem::take(&mut self.0).into_data_stream();
        tokio::spawn(timeout(DRAIN, async move { while let Some(Ok(_)) = rest.next().await {} }));
    }
}
