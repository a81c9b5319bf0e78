use std::{
    net::{Ipv4Addr, SocketAddr},
    time::Duration,
};

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};
use tokio::net::{TcpSocket, TcpStream};
use tokio_tungstenite::{
    WebSocketStream, client_async_with_config, tungstenite::protocol::WebSocketConfig,
};

const TIMEOUT: Duration = Duration::from_secs(30);

pub type Socket = WebSocketStream<TcpStream>;

/// One server's HTTP and WebSocket routes.
#[derive(Clone)]
pub struct Api {
    url: String,
    addresses: Vec<SocketAddr>,
    http: reqwest::Client,
    /// What rooms' sockets ask birds' names in.
    pub language: Option<String>,
}

impl Api {
    pub fn new(url: &str) -> Result<Self> {
        ensure!(url.starts_with("http://"), "give the node's own http:// address, not {url}");
        #[expect(deprecated, reason = "reqwest wants a TLS provider even for plain http")]
        rustls::crypto::ring::default_provider().install_default().ok();
        let http = reqwest::Client::builder().tls_certs_only([]).no_proxy().timeout(TIMEOUT);
        let http = http.pool_max_idle_per_host(16).build()?;
        let addresses = reqwest::Url::parse(url).map(|url| url.socket_addrs(|| None));
        let addresses = addresses?.with_context(|| format!("cannot find the host of {url}"))?;
        Ok(Self { url: url.trim_end_matches('/').into(), addresses, http, language: None })
    }

    pub async fn post(&self, path: &str, token: Option<&str>, body: Value) -> Result<Value> {
        let mut request = self.http.post(format!("{}{path}", self.url)).json(&body);
        if let Some(token) = token {
            request = request.bearer_auth(token);
        }
        let response = request.send().await?;
        if !response.status().is_success() {
            bail!("{path} answered {}: {}", response.status(), response.text().await?);
        }
        Ok(response.json().await?)
    }

    /// Posts, and picks one text field from the answer.
    pub async fn ask(
        &self,
        path: &str,
        token: Option<&str>,
        body: Value,
        field: &str,
    ) -> Result<String> {
        let answer = self.post(path, token, body).await?;
        Ok(answer[field].as_str().with_context(|| format!("{path} gave no {field}"))?.into())
    }

    /// A new guest's token.
    pub async fn guest(&self) -> Result<String> {
        self.sign_up(json!({})).await
    }

    /// The token of a guest who types a name. That makes the hall load its name filter, as it would
    /// in a real room.
    pub async fn host(&self) -> Result<String> {
        self.sign_up(json!({ "name": "The host" })).await
    }

    async fn sign_up(&self, body: Value) -> Result<String> {
        let token = self.ask("/api/auth/guest", None, body, "token").await;
        token.context("cannot sign up; is the hall's limits.signups_per_minute high enough?")
    }

    pub async fn socket(&self, path: &str) -> Result<Socket> {
        let url = self.url.replacen("http", "ws", 1) + path;
        // Use a small buffer, because the default of 128 KB is zeroed before every read.
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let connect = async {
            let stream = self.connect().await?;
            stream.set_nodelay(true)?;
            anyhow::Ok(client_async_with_config(url, stream, Some(config)).await?)
        };
        Ok(tokio::time::timeout(TIMEOUT, connect).await??.0)
    }

    /// Spreads loopback connections over many source addresses. Past 14,000 connections from one
    /// address, Linux takes so long to find a free port that the generator falls behind.
    async fn connect(&self) -> std::io::Result<TcpStream> {
        let local = self.addresses.iter().find(|to| to.ip() == Ipv4Addr::LOCALHOST);
        let Some(to) = local.filter(|_| cfg!(target_os = "linux")) else {
            return TcpStream::connect(&self.addresses[..]).await;
        };
        let socket = TcpSocket::new_v4()?;
        socket.bind((Ipv4Addr::new(127, 0, 0, rand::random_range(1..=64)), 0).into())?;
        socket.connect(*to).await
    }

    /// A room's compact socket. Without a token it is a spectator's.
    pub async fn room_socket(&self, room: &str, token: Option<&str>) -> Result<Socket> {
        let language = self.language.as_ref().map(|tag| format!("&language={tag}"));
        let language = language.unwrap_or_default();
        let token = token.map(|token| format!("&token={token}")).unwrap_or_default();
        self.socket(&format!("/api/rooms/{room}/socket?wire=2{language}{token}")).await
    }
}
