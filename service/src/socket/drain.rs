use tokio::sync::watch;

/// Graceful shutdown: tells every connection that this node is stopping, and waits for them to
/// close.
#[derive(Clone, Default)]
pub struct Drain(watch::Sender<bool>);

impl Drain {
    /// Completes when the drain begins.
    pub fn begun(&self) -> impl Future<Output = ()> + use<> {
        let mut draining = self.0.subscribe();
        async move { drop(draining.wait_for(|draining| *draining).await) }
    }

    /// A guard that keeps [`Self::run`] waiting until it is dropped.
    pub fn guard(&self) -> watch::Receiver<bool> {
        self.0.subscribe()
    }

    pub async fn run(&self) {
        self.0.send_replace(true);
        self.0.closed().await;
    }
}
