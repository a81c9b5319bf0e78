use tokio::sync::watch;

/// Tells every socket that this node is going, and waits for them to say goodbye.
#[derive(Clone, Default)]
pub struct Drain(watch::Sender<bool>);

impl Drain {
    /// Completes when the drain begins.
    pub fn begun(&self) -> impl Future<Output = ()> + use<> {
        let mut draining = self.0.subscribe();
        async move { drop(draining.wait_for(|draining| *draining).await) }
    }

    /// The drain waits for as long as this is held.
    pub fn hold(&self) -> watch::Receiver<bool> {
        self.0.subscribe()
    }

    pub async fn run(&self) {
        self.0.send_replace(true);
        self.0.closed().await;
    }
}
