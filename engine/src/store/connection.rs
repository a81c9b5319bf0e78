//! Hides the difference between one Redis and a cluster.

use std::{sync::Arc, time::Duration};

use redis::{
    AsyncConnectionConfig, Client, Cmd, ConnectionInfo, ErrorKind, FromRedisValue,
    IntoConnectionInfo, ProtocolVersion, PushInfo, RedisError, RedisResult, ServerErrorKind,
    TlsCertificates, aio::MultiplexedConnection, cluster::ClusterClient,
    cluster_async::ClusterConnection, io::tcp::TcpSettings,
};

use super::Endpoint;

/// How long a call waits for Redis before it fails as unavailable.
const TIMEOUT: Duration = Duration::from_secs(2);

pub(crate) type PushHandler = Arc<dyn Fn(PushInfo) + Send + Sync>;

pub(super) enum Address {
    Single(Box<ConnectionInfo>),
    Cluster(Vec<ConnectionInfo>, Option<TlsCertificates>),
}

pub(crate) enum Connection {
    Single(MultiplexedConnection),
    Cluster(ClusterConnection),
}

impl Address {
    /// Accepts any URL that the redis crate does, and
    /// `redis[s]+cluster://[user:password@]host:port,...`.
    pub fn parse(endpoint: &Endpoint) -> RedisResult<Self> {
        let (url, certificates) = (&endpoint.url, endpoint.certificates());
        let connection_info = |url: &str| connection_info(url, certificates.clone());
        let Some((scheme, rest)) = url.split_once("+cluster://") else {
            return Ok(Self::Single(Box::new(connection_info(url)?)));
        };
        let (login, hosts) = rest.split_at(rest.rfind('@').map_or(0, |at| at + 1));
        let nodes =
            hosts.split(',').map(|host| connection_info(&format!("{scheme}://{login}{host}")));
        Ok(Self::Cluster(nodes.collect::<RedisResult<_>>()?, certificates))
    }

    pub async fn open(&self, on_push: Option<PushHandler>) -> RedisResult<Connection> {
        let sender = on_push.map(|on_push| {
            move |push| {
                on_push(push);
                Ok::<(), ()>(())
            }
        });
        let connection = match self {
            Self::Single(info) => {
                let mut config = AsyncConnectionConfig::new()
                    .set_connection_timeout(Some(TIMEOUT))
                    .set_response_timeout(Some(TIMEOUT))
                    .set_pipeline_buffer_size(1024);
                if let Some(sender) = sender {
                    config = config.set_push_sender(sender);
                }
                let client = Client::open(ConnectionInfo::clone(info))?;
                Connection::Single(
                    client.get_multiplexed_async_connection_with_config(&config).await?,
                )
            }
            Self::Cluster(nodes, certificates) => {
                let mut builder = ClusterClient::builder(nodes.clone())
                    .use_protocol(ProtocolVersion::RESP3)
                    .tcp_settings(tcp_settings())
                    .connection_timeout(TIMEOUT)
                    .response_timeout(TIMEOUT)
                    .overall_response_timeout(Some(TIMEOUT))
                    .retries(6)
                    .min_retry_wait(10)
                    .max_retry_wait(150);
                if let Some(sender) = sender {
                    builder = builder.push_sender(sender);
                }
                if let Some(certificates) = certificates {
                    builder = builder.certs(certificates.clone());
                }
                Connection::Cluster(builder.build()?.get_async_connection().await?)
            }
        };
        // Try a read, because Redis accepts connections while it is still loading its data.
        connection.query::<bool>(&Cmd::exists(super::keys::hall("format"))).await?;
        Ok(connection)
    }
}

impl Connection {
    pub async fn query<T: FromRedisValue>(&self, command: &Cmd) -> RedisResult<T> {
        match self {
            Self::Single(connection) => command.query_async(&mut connection.clone()).await,
            Self::Cluster(connection) => command.query_async(&mut connection.clone()).await,
        }
    }

    /// Whether the connection must be replaced after `error`. A cluster connection never must: it
    /// reconnects by itself, and still reaches the other masters when one is dead.
    pub fn is_broken_by(&self, error: &RedisError) -> bool {
        let demoted = error.kind() == ErrorKind::Server(ServerErrorKind::ReadOnly);
        let dead = error.is_io_error() || error.is_unrecoverable_error();
        matches!(self, Self::Single(_)) && (dead || demoted)
    }
}

fn connection_info(url: &str, tls: Option<TlsCertificates>) -> RedisResult<ConnectionInfo> {
    let info = match tls {
        Some(tls) => Client::build_with_tls(url, tls)?.get_connection_info().clone(),
        None => url.into_connection_info()?,
    };
    let settings = info.redis_settings().clone().set_protocol(ProtocolVersion::RESP3);
    Ok(info.set_redis_settings(settings).set_tcp_settings(tcp_settings()))
}

fn tcp_settings() -> TcpSettings {
    TcpSettings::default().set_nodelay(true)
}
