//! Players whose accounts another site keeps. The hall trusts that site's signed tokens.

use std::{
    sync::{Arc, RwLock},
    time::Duration,
};

use futures_util::future::BoxFuture;
use jsonwebtoken::{
    Algorithm, DecodingKey, Validation,
    errors::ErrorKind,
    jwk::{Jwk, PublicKeyUse},
};
use parlour_rules::{Name, PlayerId, Refusal};
use serde::Deserialize;
use serde_json::Value;
use tokio::{sync::Mutex, time::Instant};

use super::{Accounts, Caller, Guest, Origin, Revocation, Session, random_name, token::rejection};
use crate::{Error, Result, error::Code};

const REFRESH_EVERY: Duration = Duration::from_secs(10 * 60);
/// However many tokens name unknown keys, the issuer is asked no more often than this.
const FETCH_GAP: Duration = Duration::from_secs(5);
/// While the issuer cannot be reached, its last keys serve for this long.
const KEYS_TTL: Duration = Duration::from_secs(24 * 3600);
const MAX_KEYS: usize = 64;
const CLOCK_SKEW_S: u64 = 5;
/// The claims that may name a player, the best first.
const NAME_CLAIMS: [&str; 3] = ["name", "preferred_username", "given_name"];

/// Reads the issuer's JSON Web Key Set, within a bounded time and size.
pub type KeySource = Box<dyn Fn() -> BoxFuture<'static, Result<Vec<u8>, String>> + Send + Sync>;

pub struct Issuer {
    /// The site's page that signs a browser in and hands it over.
    pub sign_in_url: Option<String>,
    validation: Validation,
    source: KeySource,
    keys: RwLock<Option<(Instant, Arc<[Key]>)>>,
    /// When the keys were last fetched. The lock is held during a fetch, so only one runs at a time.
    fetched_at: Mutex<Option<Instant>>,
}

struct Key {
    id: Option<String>,
    key: DecodingKey,
}

impl Issuer {
    pub fn new(
        issuer: &str,
        audience: &str,
        algorithms: Vec<Algorithm>,
        source: KeySource,
        sign_in_url: Option<String>,
    ) -> Self {
        let mut validation = Validation::default();
        (validation.algorithms, validation.leeway) = (algorithms, CLOCK_SKEW_S);
        validation.validate_nbf = true;
        validation.set_issuer(&[issuer]);
        validation.set_audience(&[audience]);
        validation.set_required_spec_claims(&["iss", "aud", "sub", "exp"]);
        Self {
            sign_in_url,
            validation,
            source,
            keys: RwLock::default(),
            fetched_at: Mutex::default(),
        }
    }

    /// Reads the keys again, unless that was just done. If it fails, the old ones stay.
    pub async fn refresh(&self) -> Result<(), String> {
        let mut fetched_at = self.fetched_at.lock().await;
        if fetched_at.is_some_and(|at| at.elapsed() < FETCH_GAP) {
            return Ok(());
        }
        // Set before the fetch too, so that one which is cancelled midway still counts.
        *fetched_at = Some(Instant::now());
        let keys = (self.source)().await.and_then(|json| parse_keys(&json));
        *fetched_at = Some(Instant::now());
        *self.keys.write().unwrap() = Some((Instant::now(), keys?));
        Ok(())
    }

    async fn refresh_or_warn(&self) {
        if let Err(cause) = self.refresh().await {
            tracing::warn!(cause, "the issuer's keys cannot be read");
        }
    }

    fn keys(&self) -> Option<Arc<[Key]>> {
        let keys = self.keys.read().unwrap().clone();
        keys.filter(|(read_at, _)| read_at.elapsed() < KEYS_TTL).map(|(_, keys)| keys)
    }

    /// Verifies a token, and returns its subject and all its claims.
    async fn check(&self, token: &str) -> Result<(PlayerId, Value)> {
        let header = jsonwebtoken::decode_header(token).map_err(rejection)?;
        if !self.validation.algorithms.contains(&header.alg) {
            return Err(rejection(ErrorKind::InvalidAlgorithm.into()));
        }
        let fits = |key: &&Key| {
            key.key.family() == header.alg.family()
                && (header.kid.is_none() || key.id == header.kid)
        };
        if !self.keys().is_some_and(|keys| keys.iter().any(|key| fits(&key))) {
            self.refresh_or_warn().await;
        }
        let keys = self.keys().ok_or(Error::Unavailable)?;
        let key = keys.iter().find(fits).ok_or(Error::Unauthorized {
            code: Code::InvalidToken.as_str(),
            message: "That token is signed with a key that the issuer does not list.",
        })?;
        // The library takes algorithms of only one family at a time.
        let mut validation = self.validation.clone();
        validation.algorithms = vec![header.alg];
        let claims: Value =
            jsonwebtoken::decode(token, &key.key, &validation).map_err(rejection)?.claims;
        let player = claims["sub"].as_str().unwrap_or_default().parse();
        Ok((player.map_err(|_| rejection(ErrorKind::InvalidSubject.into()))?, claims))
    }
}

/// A display name from the claims. Email addresses are skipped, because many issuers use one in
/// place of a missing name and other players must not see it.
fn suggested_name(claims: &Value) -> Option<Name> {
    name_claims(claims).filter(|text| !has_email_address(text)).find_map(shortened)
}

/// Whether `name` is an email address of these claims, whole or cut short.
fn is_email_address_in(claims: &Value, name: &Name) -> bool {
    name_claims(claims)
        .filter(|text| has_email_address(text))
        .filter_map(shortened)
        .any(|it| it == *name)
}

fn name_claims(claims: &Value) -> impl Iterator<Item = &str> {
    NAME_CLAIMS.into_iter().filter_map(|claim| claims[claim].as_str())
}

fn has_email_address(text: &str) -> bool {
    text.split_whitespace().any(|word| word.trim_matches('@').contains('@'))
}

fn shortened(text: &str) -> Option<Name> {
    text.chars().take(Name::MAX_CHARS).collect::<String>().parse().ok()
}

/// Skips keys of unknown kinds and keys for encryption.
fn parse_keys(json: &[u8]) -> Result<Arc<[Key]>, String> {
    #[derive(Deserialize)]
    struct KeySet {
        keys: Vec<Value>,
    }
    let set: KeySet =
        serde_json::from_slice(json).map_err(|error| format!("not a JWKS: {error}"))?;
    let keys = set.keys.into_iter().filter_map(|key| {
        let jwk: Jwk = serde_json::from_value(key).ok()?;
        let signs = matches!(jwk.common.public_key_use, None | Some(PublicKeyUse::Signature));
        let key = DecodingKey::from_jwk(&jwk).ok().filter(|_| signs)?;
        Some(Key { id: jwk.common.key_id, key })
    });
    Ok(keys.take(MAX_KEYS).collect())
}

impl Accounts {
    /// From now on this node serves `issuer`'s players, and no guests.
    pub fn trust(&self, issuer: Issuer) {
        let issuer = Arc::new(issuer);
        if self.issuer.set(issuer.clone()).is_ok() {
            tokio::spawn(async move {
                loop {
                    issuer.refresh_or_warn().await;
                    tokio::time::sleep(REFRESH_EVERY).await;
                }
            });
        }
    }

    /// Trades the issuer's token, which may live only minutes, for one that lasts 12 hours.
    pub async fn exchange_token(&self, token: &str, origin: Origin) -> Result<Guest> {
        let issuer = self.issuer().ok_or_else(|| {
            Refusal::not_found("no_issuer", "This hall trusts no outside issuer.")
        })?;
        let caller = self.authenticate_external(issuer, token, origin).await?;
        self.actions.count(&caller.id)?;
        self.begin_session(caller.id, None).await
    }

    /// Checks an issuer's token, and opens an account for a subject who has none yet.
    pub(super) async fn authenticate_external(
        &self,
        issuer: &Issuer,
        token: &str,
        origin: Origin,
    ) -> Result<Caller> {
        let ((id, claims), session) = (issuer.check(token).await?, Session::EXTERNAL);
        let mut status = self.check_in(&id).await?;
        if status.revocation(session) == Some(Revocation::Deleted) {
            self.open_account(&id, self.decent(suggested_name(&claims)).await).await?;
            status = self.check_in(&id).await?;
        }
        let mut name = status.admit(session)?;
        // An account that an earlier release opened may still be named by its email address.
        if is_email_address_in(&claims, &name) {
            name = self.decent(suggested_name(&claims)).await.map_or_else(random_name, Ok)?;
            self.set_field(&id, "name", name.as_str()).await?;
        }
        Ok(Caller { id, name, origin, session, party: None })
    }
}
