//! An HTTP client that sends one request at a time, keeps to the services' rate limits, and caches
//! each reply on disk.

use std::{
    fs,
    path::PathBuf,
    time::{Duration, SystemTime},
};

use reqwest::{StatusCode, Url, header::RETRY_AFTER};
use serde::de::DeserializeOwned;
use tokio::time::{Instant, sleep, sleep_until};

use super::Services;
use crate::{Error, MediaKey, error::at};

const ATTEMPTS: u32 = 5;
const MAX_RETRY_AFTER: Duration = Duration::from_secs(15 * 60);
const MAX_REPLY_BYTES: usize = 64 << 20;
/// Larger media files are skipped, because players download them on a phone during a question.
const MAX_DOWNLOAD_BYTES: usize = 20 << 20;
/// iNaturalist allows 10,000 requests a day and 5 GB of media an hour, or 1.39 MB a second.
const MAX_REQUESTS: u32 = 9_500;
const MEDIA_BYTES_PER_GAP: f64 = 1_300_000.0;

pub(super) struct Client {
    http: reqwest::Client,
    cache: PathBuf,
    gap: Duration,
    /// Whether media may come over plain http, as they do from a local mirror.
    allows_http: bool,
    next_request: Instant,
    next_download: Instant,
    requests: u32,
}

enum Failure {
    /// The file does not exist, or is too large.
    Gone(String),
    /// The service will not give it to us.
    Refused(String),
    /// A retry may succeed. The duration is the service's `Retry-After`, if it sent one.
    Transient(String, Option<Duration>),
}

impl Failure {
    fn cause(&self) -> &str {
        let (Self::Gone(cause) | Self::Refused(cause) | Self::Transient(cause, _)) = self;
        cause
    }
}

pub(super) enum Download {
    File(Vec<u8>),
    /// The file does not exist or is too large, so the caller should try another.
    Gone,
    Refused(Error),
}

impl Client {
    pub fn new(services: &Services, contact: Option<&str>, cache: PathBuf) -> Result<Self, Error> {
        fs::create_dir_all(&cache).map_err(at(&cache))?;
        // An error only means that a provider is installed already.
        #[expect(deprecated, reason = "the other provider needs CMake and a long C build")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let contact = contact.unwrap_or("self-hosted bird quiz");
        let http = reqwest::Client::builder()
            .user_agent(format!("Parlour/{} ({contact})", env!("CARGO_PKG_VERSION")))
            .connect_timeout(Duration::from_secs(15))
            .read_timeout(Duration::from_secs(60))
            .timeout(Duration::from_secs(600))
            .build()
            .map_err(|cause| {
                Error::Invalid(format!("requests cannot be made: {}", explain(&cause)))
            })?;
        let allows_http = services.inaturalist.starts_with("http://");
        let now = Instant::now();
        let gap = services.gap;
        Ok(Self {
            http,
            cache,
            gap,
            allows_http,
            next_request: now,
            next_download: now,
            requests: 0,
        })
    }

    pub async fn json<T: DeserializeOwned>(
        &mut self,
        url: &str,
        query: &[(&str, &str)],
    ) -> Result<T, Error> {
        let url = Url::parse_with_params(url, query)
            .map_err(|cause| Error::Invalid(format!("{url:?} is not a web address: {cause}")))?;
        // Only a reply that parses is cached: MediaWiki reports errors with status 200.
        let parse = |body: &[u8]| {
            serde_json::from_slice(body).map_err(|cause| format!("gave an odd reply ({cause})"))
        };
        let reply = self.get(&url, Traffic::Request, parse).await?;
        reply.map_err(|failure| unavailable(&url, failure.cause()))
    }

    pub async fn download(&mut self, url: &str) -> Result<Download, Error> {
        let allowed =
            |url: &Url| url.scheme() == "https" || (self.allows_http && url.scheme() == "http");
        let Some(url) = Url::parse(url).ok().filter(allowed) else { return Ok(Download::Gone) };
        Ok(match self.get(&url, Traffic::Download, |body| Ok(body.to_vec())).await? {
            Ok(file) => Download::File(file),
            Err(Failure::Gone(_)) => Download::Gone,
            Err(failure) => Download::Refused(unavailable(&url, failure.cause())),
        })
    }

    /// The inner error is a final refusal; the outer one a failure that outlasted the retries.
    async fn get<T>(
        &mut self,
        url: &Url,
        traffic: Traffic,
        parse: impl Fn(&[u8]) -> Result<T, String>,
    ) -> Result<Result<T, Failure>, Error> {
        let cached = self.cache.join(MediaKey::of(url.as_str().as_bytes()).as_str());
        if let Some(Ok(value)) = fs::read(&cached).ok().map(|body| parse(&body)) {
            return Ok(Ok(value));
        }
        let mut attempt = 0;
        loop {
            let parsed = |body: Vec<u8>| match parse(&body) {
                Ok(value) => Ok((value, body)),
                Err(cause) => Err(Failure::Transient(cause, None)),
            };
            attempt += 1;
            match self.paced(url, traffic).await.and_then(parsed) {
                Ok((value, body)) => {
                    let partial = cached.with_extension("part");
                    let saved =
                        fs::write(&partial, body).and_then(|()| fs::rename(&partial, &cached));
                    return saved.map(|()| Ok(value)).map_err(at(&cached));
                }
                Err(failure @ (Failure::Gone(_) | Failure::Refused(_))) => return Ok(Err(failure)),
                Err(Failure::Transient(cause, Some(wait))) if wait > MAX_RETRY_AFTER => {
                    let minutes = wait.as_secs() / 60;
                    return Err(Error::Invalid(format!(
                        "{}, and wants no requests for {minutes} minutes; run the same command then to resume",
                        unavailable(url, &cause)
                    )));
                }
                Err(Failure::Transient(cause, wait)) => {
                    // Sleep even after the last attempt, because `Retry-After` also applies to the
                    // next request.
                    let backoff =
                        if attempt < ATTEMPTS { self.gap * (1 << attempt) } else { Duration::ZERO };
                    sleep(wait.unwrap_or_default().max(backoff)).await;
                    if attempt == ATTEMPTS {
                        return Err(unavailable(url, &cause));
                    }
                }
            }
        }
    }

    async fn paced(&mut self, url: &Url, traffic: Traffic) -> Result<Vec<u8>, Failure> {
        if traffic == Traffic::Download {
            sleep_until(self.next_download).await;
            let (started, mut body) = (Instant::now(), Vec::new());
            let outcome = self.send(url, &mut body, MAX_DOWNLOAD_BYTES).await;
            // Downloads are paced by their size. A failed one has none, so it waits as long as an
            // API request.
            let gaps = body.len() as f64 / MEDIA_BYTES_PER_GAP + f64::from(outcome.is_err());
            self.next_download = started + self.gap.mul_f64(gaps);
            return outcome.map(|()| body);
        }
        if self.requests == MAX_REQUESTS {
            let day = Duration::from_secs(24 * 3600);
            return Err(Failure::Transient("has had its requests for today".into(), Some(day)));
        }
        sleep_until(self.next_request).await;
        (self.requests, self.next_request) = (self.requests + 1, Instant::now() + self.gap);
        let mut body = Vec::new();
        self.send(url, &mut body, MAX_REPLY_BYTES).await.map(|()| body)
    }

    async fn send(&self, url: &Url, body: &mut Vec<u8>, max_bytes: usize) -> Result<(), Failure> {
        let broken =
            |cause| Failure::Transient(format!("could not be reached ({})", explain(&cause)), None);
        let mut reply = self.http.get(url.clone()).send().await.map_err(broken)?;
        let status = reply.status();
        if status == StatusCode::TOO_MANY_REQUESTS || status.is_server_error() {
            let wait =
                reply.headers().get(RETRY_AFTER).and_then(|wait| retry_after(wait.to_str().ok()?));
            return Err(Failure::Transient(format!("answered {status}"), wait));
        } else if matches!(status, StatusCode::NOT_FOUND | StatusCode::GONE) {
            return Err(Failure::Gone(format!("answered {status}")));
        } else if !status.is_success() {
            return Err(Failure::Refused(format!("answered {status}")));
        }
        let promised = reply.content_length().unwrap_or(0);
        while promised.max(body.len() as u64) <= max_bytes as u64 {
            let Some(chunk) = reply.chunk().await.map_err(broken)? else { return Ok(()) };
            body.extend(chunk);
        }
        Err(Failure::Gone("sent too much".into()))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Traffic {
    Request,
    Download,
}

/// Parses `Retry-After`, which holds either seconds or a date.
fn retry_after(header: &str) -> Option<Duration> {
    let until = || httpdate::parse_http_date(header).ok()?.duration_since(SystemTime::now()).ok();
    header.trim().parse().ok().map(Duration::from_secs).or_else(until)
}

fn unavailable(url: &Url, cause: &str) -> Error {
    Error::Unavailable(format!("{} {cause}", url.authority()))
}

/// The root cause; the layers above it only say that a request failed.
fn explain(error: &reqwest::Error) -> String {
    let layers =
        std::iter::successors(Some(error as &dyn std::error::Error), |layer| layer.source());
    layers.last().map(ToString::to_string).unwrap_or_default()
}
