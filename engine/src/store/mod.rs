//! The connection to Redis, single or clustered, and the names of everything in it.

mod endpoint;
mod fitness;
mod hints;
pub(crate) mod keys;
mod link;
mod refusals;
mod script;
mod vault;

use std::{
    sync::{Arc, RwLock, Weak},
    time::Duration,
};

pub use endpoint::Endpoint;
pub(crate) use fitness::check_fitness;
pub(crate) use hints::listen_for_hints;
use link::{Address, Link};
use parlour_rules::Millis;
use redis::{Cmd, ErrorKind, FromRedisValue, RedisError, RedisResult, ServerErrorKind};
pub(crate) use script::{Call, Script, script};
pub use vault::{Entry, Vault};

use crate::{Error, Result};

const RECONNECT_EVERY: Duration = Duration::from_millis(100);

pub(crate) struct Store(Arc<Shared>);

struct Shared {
    address: Address,
    /// `None` while Redis is away, so that requests fail at once and do not queue up.
    link: RwLock<Option<Arc<Link>>>,
    refusals: refusals::WriteRefusals,
}

impl Store {
    pub async fn connect(endpoint: &Endpoint) -> Result<Self> {
        let failed = |error: RedisError| Error::Internal(format!("cannot use Redis: {error}"));
        let address = Address::parse(endpoint).map_err(failed)?;
        let link = address.open(None).await.map_err(failed)?;
        let link = RwLock::new(Some(Arc::new(link)));
        Ok(Self(Arc::new(Shared { address, link, refusals: Default::default() })))
    }

    pub fn is_connected(&self) -> bool {
        self.0.link.read().unwrap().is_some()
    }

    pub fn disconnect(&self) {
        self.0.link.write().unwrap().take();
    }

    pub async fn query<T: FromRedisValue>(&self, command: &Cmd) -> Result<T> {
        let link = self.link()?;
        self.judge(&link, link.query(command).await)
    }

    pub async fn run<T: FromRedisValue>(&self, call: &Call) -> Result<T> {
        let link = self.link()?;
        let mut result = link.query(&call.by_hash()).await;
        let unknown = ErrorKind::Server(ServerErrorKind::NoScript);
        if result.as_ref().is_err_and(|error| error.kind() == unknown) {
            result = link.query(&call.by_source()).await;
        }
        self.judge(&link, result)
    }

    pub async fn time_ms(&self) -> Result<Millis> {
        static TIME: Script = script!("time", "now");
        self.run(TIME.call().key(keys::hall("format"))).await
    }

    /// Why Redis refuses writes, if it does.
    pub async fn write_refusal(&self) -> Option<&'static str> {
        static PROBE: Script = script!("probe");
        self.run::<()>(PROBE.call().key(keys::hall("format"))).await.ok();
        self.0.refusals.current()
    }

    fn link(&self) -> Result<Arc<Link>> {
        self.0.link.read().unwrap().clone().ok_or(Error::Unavailable)
    }

    fn judge<T>(&self, link: &Arc<Link>, result: RedisResult<T>) -> Result<T> {
        use ServerErrorKind::{CrossSlot, NoPerm, ResponseError};
        result.map_err(|error| match error.kind() {
            _ if self.0.refusals.note(&error) => Error::Unavailable,
            ErrorKind::UnexpectedReturnType
            | ErrorKind::Server(ResponseError | CrossSlot | NoPerm) => {
                // The detail of a type error quotes the reply, which may hold secrets.
                let detail = error.code().and(error.detail()).unwrap_or_default();
                Error::Internal(format!("Redis: {} {detail}", error.category()))
            }
            _ => {
                tracing::debug!(%error, "a Redis call failed");
                if link.is_broken_by(&error) {
                    self.replace(link, &error);
                }
                Error::Unavailable
            }
        })
    }

    fn replace(&self, broken: &Arc<Link>, error: &RedisError) {
        if self.0.link.write().unwrap().take_if(|link| Arc::ptr_eq(link, broken)).is_some() {
            tracing::warn!(%error, "lost Redis");
            tokio::spawn(reconnect(Arc::downgrade(&self.0)));
        }
    }
}

async fn reconnect(store: Weak<Shared>) {
    let mut has_warned = false;
    while let Some(store) = store.upgrade() {
        if let Ok(link) = store.address.open(None).await {
            match link.query(&Cmd::exists(keys::hall("format"))).await {
                Ok(true) => {
                    tracing::info!("Redis is back");
                    *store.link.write().unwrap() = Some(Arc::new(link));
                    return;
                }
                Ok(false) if !std::mem::replace(&mut has_warned, true) => tracing::error!(
                    "Redis is back without the hall's data, so this node will not serve: restore \
                     Redis's files or a backup, or restart the node to begin an empty hall"
                ),
                _ => {}
            }
        }
        tokio::time::sleep(RECONNECT_EVERY).await;
    }
}
