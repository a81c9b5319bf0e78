//! The connection to Redis, single or clustered, and the names of everything in it.

mod connection;
mod dump;
mod endpoint;
pub(crate) mod keys;
mod listing;
mod preflight;
mod script;
mod write_refusals;
pub(crate) mod zlib;

use std::{
    sync::{Arc, RwLock, Weak},
    time::Duration,
};

use connection::Address;
pub(crate) use connection::{Connection, PushHandler};
pub use dump::{Dump, Entry};
pub use endpoint::Endpoint;
use parlour_rules::Millis;
pub(crate) use preflight::preflight;
use redis::{Cmd, ErrorKind, FromRedisValue, RedisError, RedisResult, ServerErrorKind};
pub(crate) use script::{Call, Script, script};

use crate::{Error, Result, random};

pub(crate) const RECONNECT_EVERY: Duration = Duration::from_millis(100);

/// This node's connection to Redis. Clones share it.
#[derive(Clone)]
pub(crate) struct Store(Arc<Shared>);

struct Shared {
    node_id: String,
    address: Address,
    /// `None` while Redis is unreachable, so that requests fail at once and do not queue up.
    connection: RwLock<Option<Arc<Connection>>>,
    write_refusals: write_refusals::WriteRefusals,
}

impl Store {
    pub async fn connect(endpoint: &Endpoint) -> Result<Self> {
        let failed = |error: RedisError| Error::Internal(format!("cannot use Redis: {error}"));
        let address = Address::parse(endpoint).map_err(failed)?;
        let connection = address.open(None).await.map_err(failed)?;
        let connection = RwLock::new(Some(Arc::new(connection)));
        Ok(Self(Arc::new(Shared {
            node_id: random::token(),
            address,
            connection,
            write_refusals: Default::default(),
        })))
    }

    /// Names this node in Redis, as in its pub/sub channels. It is new on every start.
    pub fn node_id(&self) -> &str {
        &self.0.node_id
    }

    /// Opens a separate connection, which hands its pub/sub messages to `on_push`.
    pub async fn open_subscriber(&self, on_push: PushHandler) -> RedisResult<Connection> {
        self.0.address.open(Some(on_push)).await
    }

    pub fn is_connected(&self) -> bool {
        self.0.connection.read().unwrap().is_some()
    }

    pub fn disconnect(&self) {
        self.0.connection.write().unwrap().take();
    }

    pub async fn query<T: FromRedisValue>(&self, command: &Cmd) -> Result<T> {
        let connection = self.connection()?;
        self.map_error(&connection, connection.query(command).await)
    }

    pub async fn run<T: FromRedisValue>(&self, call: &Call) -> Result<T> {
        let connection = self.connection()?;
        let mut result = connection.query(&call.by_hash()).await;
        let unknown = ErrorKind::Server(ServerErrorKind::NoScript);
        if result.as_ref().is_err_and(|error| error.kind() == unknown) {
            result = connection.query(&call.by_source()).await;
        }
        self.map_error(&connection, result)
    }

    pub async fn time_ms(&self) -> Result<Millis> {
        static TIME: Script = script!(keyless "time", "now");
        self.run(TIME.call().key(keys::hall("format"))).await
    }

    /// Why Redis refuses writes, if it does.
    pub async fn write_refusal(&self) -> Option<&'static str> {
        static PROBE: Script = script!(keyless "probe");
        self.run::<()>(PROBE.call().key(keys::hall("format"))).await.ok();
        self.0.write_refusals.current()
    }

    fn connection(&self) -> Result<Arc<Connection>> {
        self.0.connection.read().unwrap().clone().ok_or(Error::Unavailable)
    }

    /// Turns a Redis error into the engine's, and starts reconnecting if the connection is broken.
    fn map_error<T>(&self, connection: &Arc<Connection>, result: RedisResult<T>) -> Result<T> {
        use ServerErrorKind::{CrossSlot, NoPerm, ResponseError};
        result.map_err(|error| match error.kind() {
            _ if self.0.write_refusals.note(&error) => Error::Unavailable,
            ErrorKind::UnexpectedReturnType
            | ErrorKind::Server(ResponseError | CrossSlot | NoPerm) => {
                // The detail of a type error quotes the reply, which may hold secrets.
                let detail = error.code().and(error.detail()).unwrap_or_default();
                Error::Internal(format!("Redis: {} {detail}", error.category()))
            }
            _ => {
                tracing::debug!(%error, "a Redis call failed");
                if connection.is_broken_by(&error) {
                    self.replace(connection, &error);
                }
                Error::Unavailable
            }
        })
    }

    fn replace(&self, broken: &Arc<Connection>, error: &RedisError) {
        if self
            .0
            .connection
            .write()
            .unwrap()
            .take_if(|connection| Arc::ptr_eq(connection, broken))
            .is_some()
        {
            tracing::warn!(%error, "lost Redis");
            tokio::spawn(reconnect(Arc::downgrade(&self.0)));
        }
    }
}

async fn reconnect(store: Weak<Shared>) {
    let mut has_warned = false;
    while let Some(store) = store.upgrade() {
        if let Ok(connection) = store.address.open(None).await {
            match connection.query(&Cmd::exists(keys::hall("format"))).await {
                Ok(true) => {
                    tracing::info!("Redis is back");
                    *store.connection.write().unwrap() = Some(Arc::new(connection));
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
