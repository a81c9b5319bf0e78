use reqwest::{Method, RequestBuilder, header::HeaderMap};
use serde_json::{Value, json};

use super::{Socket, TIMEOUT};

/// A player, or a visitor without a token, talking to one node.
#[derive(Clone)]
pub struct Client {
    pub url: String,
    pub id: String,
    pub token: String,
    http: reqwest::Client,
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    /// A JSON string if the body was not JSON.
    pub body: Value,
}

impl Client {
    pub fn new(url: &str) -> Self {
        // Plain http needs no roots, and loading the system's takes a while.
        #[expect(deprecated, reason = "the same provider as the binary")]
        rustls::crypto::ring::default_provider().install_default().ok();
        let http = reqwest::Client::builder().tls_certs_only([]).no_proxy().timeout(TIMEOUT);
        // A kept connection would outlive a node that a test kills.
        let http = http
            .pool_max_idle_per_host(0)
            .redirect(reqwest::redirect::Policy::none())
            .build()
            .unwrap();
        Self { url: url.into(), id: String::new(), token: String::new(), http }
    }

    pub async fn sign_up(self, name: &str) -> Self {
        let guest = self.post("/api/auth/guest", json!({ "name": name })).await.ok();
        let text = |field: &str| guest[field].as_str().unwrap().to_owned();
        Self { id: text("player_id"), token: text("token"), ..self }
    }

    /// The same player, talking to another node.
    pub fn via(&self, url: &str) -> Self {
        Self { url: url.into(), ..self.clone() }
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let request = self.http.request(method, format!("{}{path}", self.url));
        if self.token.is_empty() { request } else { request.bearer_auth(&self.token) }
    }

    pub async fn get(&self, path: &str) -> Answer {
        Answer::to(self.request(Method::GET, path)).await
    }

    pub async fn post(&self, path: &str, body: Value) -> Answer {
        Answer::to(self.request(Method::POST, path).json(&body)).await
    }

    pub async fn post_once(&self, path: &str, key: &str, body: Value) -> Answer {
        Answer::to(self.request(Method::POST, path).header("Idempotency-Key", key).json(&body))
            .await
    }

    pub async fn balance(&self) -> i64 {
        self.get("/api/wallet").await.ok()["balance"].as_i64().unwrap()
    }

    pub async fn view(&self, room: &str) -> Value {
        self.get(&format!("/api/rooms/{room}")).await.ok()
    }

    pub async fn act(&self, room: &str, command: Value) -> Answer {
        self.post(&format!("/api/rooms/{room}/actions"), command).await
    }

    pub async fn socket(&self, room: &str) -> Socket {
        Socket::open(self, &format!("/api/rooms/{room}/socket")).await.unwrap()
    }
}

impl Answer {
    pub async fn to(request: RequestBuilder) -> Self {
        Self::try_to(request).await.unwrap()
    }

    pub async fn try_to(request: RequestBuilder) -> reqwest::Result<Self> {
        let response = request.send().await?;
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        let text = response.text().await?;
        Ok(Self { status, headers, body: serde_json::from_str(&text).unwrap_or(text.into()) })
    }

    #[track_caller]
    pub fn ok(self) -> Value {
        assert!((200..300).contains(&self.status), "{} {}", self.status, self.body);
        self.body
    }

    /// A text field of a successful answer.
    #[track_caller]
    pub fn text(self, field: &str) -> String {
        self.ok()[field].as_str().expect(field).to_owned()
    }

    /// Checks for an error in the documented shape, and returns its body.
    #[track_caller]
    pub fn refused(self, status: u16, error: &str) -> Value {
        assert_eq!((self.status, &self.body["error"]), (status, &json!(error)), "{}", self.body);
        assert!(self.body["message"].as_str().is_some_and(|message| !message.is_empty()));
        self.body
    }
}
