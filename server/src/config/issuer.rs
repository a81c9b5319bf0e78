//! The `[issuer]` of the config file: another site whose tokens this hall takes.

use std::{net::IpAddr, path::PathBuf, time::Duration};

use anyhow::{Context, Result, anyhow, bail, ensure};
use futures_util::FutureExt;
use jsonwebtoken::{Algorithm, AlgorithmFamily};
use parlour_engine::{Issuer, KeySource};
use reqwest::{Client, Url, redirect::Policy};
use serde::Deserialize;
use tokio::io::AsyncReadExt;

const FETCH_TIMEOUT: Duration = Duration::from_secs(5);
const MAX_JWKS_BYTES: usize = 256 * 1024;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct IssuerConfig {
    issuer: String,
    audience: String,
    algorithms: Vec<Algorithm>,
    jwks_url: Option<String>,
    jwks_file: Option<PathBuf>,
    sign_in_url: Option<String>,
}

impl IssuerConfig {
    /// Builds the issuer. An unreadable key file fails start-up, but an unreachable key URL does
    /// not, because it may come back.
    pub async fn load(&self) -> Result<Issuer> {
        let Self { issuer, audience, algorithms, sign_in_url, .. } = self;
        let is_shared = |algorithm: &Algorithm| algorithm.family() == AlgorithmFamily::Hmac;
        ensure!(
            !algorithms.is_empty() && !algorithms.iter().any(is_shared),
            "issuer.algorithms must list public-key algorithms, such as RS256, ES256 or EdDSA"
        );
        if let Some(url) = sign_in_url {
            web_url(url).context("issuer.sign_in_url")?;
        }
        let source = match (&self.jwks_url, &self.jwks_file) {
            (Some(url), None) => from_url(url).context("issuer.jwks_url")?,
            (None, Some(path)) => from_file(path.clone()),
            _ => bail!("set one of issuer.jwks_url and issuer.jwks_file"),
        };
        let issuer = Issuer::new(issuer, audience, algorithms.clone(), source, sign_in_url.clone());
        if let Some(path) = &self.jwks_file {
            let unreadable = |cause| anyhow!("issuer.jwks_file {}: {cause}", path.display());
            issuer.refresh().await.map_err(unreadable)?;
        }
        Ok(issuer)
    }
}

fn web_url(text: &str) -> Result<Url> {
    let url = Url::parse(text)?;
    ensure!(matches!(url.scheme(), "http" | "https"), "it must begin with https://");
    Ok(url)
}

fn from_file(path: PathBuf) -> KeySource {
    source(move || {
        let path = path.clone();
        async move {
            let (file, mut json) = (tokio::fs::File::open(path).await?, Vec::new());
            file.take(MAX_JWKS_BYTES as u64).read_to_end(&mut json).await?;
            Ok(json)
        }
    })
}

fn from_url(text: &str) -> Result<KeySource> {
    let url = web_url(text)?;
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    let local = host == "localhost" || host.parse::<IpAddr>().is_ok_and(|host| host.is_loopback());
    // Anyone who could swap the keys in transit could sign in as any player.
    ensure!(local || url.scheme() == "https", "it must be https, unless it is on this machine");
    let client = Client::builder().timeout(FETCH_TIMEOUT).redirect(Policy::none());
    let client = if local { client.no_proxy() } else { client }.build()?;
    Ok(source(move || {
        let request = client.get(url.clone());
        async move {
            let (mut response, mut json) = (request.send().await?, Vec::new());
            ensure!(response.status().is_success(), "the answer was {}", response.status());
            while let Some(chunk) = response.chunk().await? {
                json.extend_from_slice(&chunk);
                ensure!(json.len() <= MAX_JWKS_BYTES, "the answer is over 256 KB");
            }
            Ok(json)
        }
    }))
}

fn source<Read>(read: impl Fn() -> Read + Send + Sync + 'static) -> KeySource
where
    Read: Future<Output = Result<Vec<u8>>> + Send + 'static,
{
    Box::new(move || read().map(|json| json.map_err(|error| format!("{error:#}"))).boxed())
}
