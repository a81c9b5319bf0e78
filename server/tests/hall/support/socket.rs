use futures_util::{SinkExt, StreamExt};
use serde_json::Value;
use tokio::{net::TcpStream, time::timeout};
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream, connect_async,
    tungstenite::{Error, Message, client::IntoClientRequest, protocol::frame::coding::CloseCode},
};

use super::{Client, TIMEOUT};

pub struct Socket(pub WebSocketStream<MaybeTlsStream<TcpStream>>);

impl Socket {
    pub async fn open(client: &Client, path: &str) -> Result<Self, Error> {
        let mut request = (client.url.replacen("http", "ws", 1) + path).into_client_request()?;
        if !client.token.is_empty() {
            let value = format!("Bearer {}", client.token).parse().unwrap();
            request.headers_mut().insert("authorization", value);
        }
        Ok(Self(connect_async(request).await?.0))
    }

    pub async fn send(&mut self, message: Value) {
        self.0.send(Message::text(message.to_string())).await.unwrap();
    }

    /// The next JSON message, or `None` once the socket has closed.
    pub async fn next(&mut self) -> Option<Value> {
        loop {
            match timeout(TIMEOUT, self.0.next()).await.expect("a message")? {
                Ok(Message::Text(text)) => return Some(serde_json::from_str(&text).unwrap()),
                Ok(Message::Close(_)) | Err(_) => return None,
                Ok(_) => {}
            }
        }
    }

    /// Skips to the close frame, and returns its code.
    pub async fn close_code(&mut self) -> CloseCode {
        loop {
            let message = timeout(TIMEOUT, self.0.next()).await.expect("a goodbye");
            if let Message::Close(frame) = message.unwrap().unwrap() {
                return frame.unwrap().code;
            }
        }
    }

    /// Skips to the first message that is `wanted`.
    pub async fn until(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        let search = async {
            loop {
                let message = self.next().await.expect("the socket stays open");
                if wanted(&message) {
                    return message;
                }
            }
        };
        timeout(TIMEOUT, search).await.expect("the wanted message")
    }
}
