//! A plain round-robin TCP proxy: no sticky sessions and no health checks.

use std::{
    collections::VecDeque,
    io,
    sync::{Arc, Mutex},
};

use tokio::{io::copy_bidirectional, net::TcpStream};

pub struct Balancer {
    pub url: String,
    addresses: Arc<Mutex<VecDeque<String>>>,
}

impl Balancer {
    pub fn start() -> Self {
        let (listener, port) = super::listen();
        let addresses = Arc::<Mutex<VecDeque<String>>>::default();
        let shared = addresses.clone();
        tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                let mut addresses = shared.lock().unwrap();
                if let Some(next) = addresses.pop_front() {
                    addresses.push_back(next.clone());
                    tokio::spawn(relay(client, next));
                }
            }
        });
        Self { url: format!("http://127.0.0.1:{port}"), addresses }
    }

    pub fn add(&self, node_url: &str) {
        self.addresses.lock().unwrap().push_back(node_url.replace("http://", ""));
    }

    /// Stops routing to a dead node, because its port may be given to another test's server.
    pub fn remove(&self, node_url: &str) {
        self.addresses.lock().unwrap().retain(|address| !node_url.ends_with(address));
    }
}

async fn relay(mut client: TcpStream, address: String) -> io::Result<()> {
    let mut node = TcpStream::connect(address).await?;
    client.set_nodelay(true)?;
    node.set_nodelay(true)?;
    copy_bidirectional(&mut client, &mut node).await.map(drop)
}
