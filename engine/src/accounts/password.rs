//! Hashing passwords, and limiting guesses at them.

use std::{net::IpAddr, sync::Arc};

use argon2::{
    Argon2,
    password_hash::{PasswordHasher, PasswordVerifier, phc::PasswordHash},
};
use parlour_rules::{Millis, Refusal, text};
use tokio::sync::Semaphore;

use super::Accounts;
use crate::{
    Error, Result,
    store::{Script, keys, script},
};

/// Kept low, because each hash takes a core and 19 MB that running games also need.
const HASHES_AT_ONCE: usize = 2;
const HASHES_WAITING: usize = 64;
const ATTEMPT_WINDOW_MS: Millis = 15 * 60_000;

/// Runs Argon2id off the async threads, a few at a time.
pub(super) struct Hasher {
    running: Arc<Semaphore>,
    queue: Semaphore,
}

impl Default for Hasher {
    fn default() -> Self {
        let running = Arc::new(Semaphore::new(HASHES_AT_ONCE));
        Self { running, queue: Semaphore::new(HASHES_WAITING) }
    }
}

impl Hasher {
    pub async fn hash(&self, password: &str) -> Result<String> {
        let password = text::canonical_forms(password).swap_remove(0);
        let hash = self.run(move || Argon2::default().hash_password(password.as_bytes())).await?;
        hash.map(|hash| hash.to_string())
            .map_err(|error| Error::Internal(format!("argon2: {error}")))
    }

    /// Tries each Unicode form of the password, because earlier releases hashed it without
    /// normalising. Without a hash it does the same work, so that timing does not reveal which
    /// login names exist.
    async fn verify(&self, password: &str, hash: Option<&str>) -> Result<bool> {
        let hash = hash.map(PasswordHash::new).transpose();
        let hash =
            hash.map_err(|_| Error::Internal("a stored password hash is unreadable".into()))?;
        let forms = text::canonical_forms(password);
        let matches = move |form: &String| match &hash {
            Some(hash) => Argon2::default().verify_password(form.as_bytes(), hash).is_ok(),
            None => Argon2::default().hash_password(form.as_bytes()).is_ok_and(|_| false),
        };
        self.run(move || forms.iter().any(matches)).await
    }

    async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let _place = self.queue.try_acquire().map_err(|_| Error::Limited {
            code: "busy",
            message: "Many players are signing in. Try again in a moment.",
            retry_after_ms: 2_000,
        })?;
        let turn = self.running.clone().acquire_owned().await;
        // The permit moves into the task, because hashing goes on even if its request is dropped.
        let done = tokio::task::spawn_blocking(move || (work(), drop(turn)).0).await;
        done.map_err(|error| Error::Internal(format!("hashing a password failed: {error}")))
    }
}

pub(super) fn check_new_password(password: &str) -> Result<(), Refusal> {
    match text::composed(password).chars().count() {
        8..=256 => Ok(()),
        _ => Err(Refusal::invalid("invalid_password", "A password has 8 to 256 characters.")),
    }
}

impl Accounts {
    /// Whether `password` matches `hash`. An attempt is counted before it is checked, so that
    /// guesses sent at once cannot outrun the limit, and is taken back if it was right.
    pub(super) async fn try_password(
        &self,
        login: &str,
        address: IpAddr,
        password: &str,
        hash: Option<&str>,
    ) -> Result<bool> {
        let by_address = self.count_attempt_from(address).await?;
        let by_login = keys::named("login_attempts", login);
        self.count_attempt(&by_login, self.options.limits.password_attempts_per_account).await?;
        let verdict = self.hasher.verify(password, hash).await;
        if !matches!(verdict, Ok(false)) {
            self.uncount_attempt(by_login).await?;
            self.uncount_attempt(by_address).await?;
        }
        verdict
    }

    /// Counts an attempt against an address, and returns the counter's key for `uncount_attempt`.
    pub(super) async fn count_attempt_from(&self, address: IpAddr) -> Result<String> {
        let counter = keys::named("address_attempts", &crate::subscriber(address).to_string());
        self.count_attempt(&counter, self.options.limits.password_attempts_per_address).await?;
        Ok(counter)
    }

    async fn count_attempt(&self, counter: &str, limit: u32) -> Result<()> {
        static ATTEMPT: Script = script!("count_attempt");
        let mut call = ATTEMPT.call();
        match self.store.run(call.key(counter.into()).arg((limit, ATTEMPT_WINDOW_MS))).await? {
            0 => Ok(()),
            retry_after_ms => Err(Error::Limited {
                code: "too_many_attempts",
                message: "Too many attempts. Try again in a quarter of an hour.",
                retry_after_ms,
            }),
        }
    }

    pub(super) async fn uncount_attempt(&self, counter: String) -> Result<()> {
        static UNCOUNT: Script = script!("uncount_attempt");
        self.store.run(UNCOUNT.call().key(counter)).await
    }
}
