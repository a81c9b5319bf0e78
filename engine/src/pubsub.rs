//! Receives other nodes' moves, chat and revocations over Redis pub/sub.
//!
//! Pub/sub can lose messages, so it only makes things faster. A room's actor that misses one finds
//! out at its next heartbeat, and revocations are polled as well.

use std::{sync::Arc, time::Duration};

use futures_util::future::join_all;
use redis::{PushInfo, PushKind, Value};
use tokio::sync::Notify;

use crate::{
    Accounts,
    rooms::Registry,
    store::{PushHandler, RECONNECT_EVERY, Store, keys, keys::Shard},
};

/// Subscribing again is harmless, and moves the subscription along when a cluster slot has moved or
/// failed over.
const RESUBSCRIBE_EVERY: Duration = Duration::from_secs(2);

/// Listens until the process ends. A node has one channel in each shard, and a room's scripts
/// publish only to the other nodes that run an actor for that room.
pub(crate) async fn listen(store: Store, registry: Arc<Registry>, accounts: Arc<Accounts>) {
    let dropped = Arc::new(Notify::new());
    let on_push = push_handler(registry.clone(), accounts, dropped.clone());
    let mut has_warned = false;
    loop {
        // Use a separate connection, because an unsolicited `sunsubscribe` from Redis could be
        // mistaken for the reply to a command.
        if let Ok(connection) = store.open_subscriber(on_push.clone()).await {
            let mut missed_some = true;
            loop {
                let subscribe = async |channel: String| {
                    connection.query::<()>(redis::cmd("SSUBSCRIBE").arg(channel)).await
                };
                let channels = Shard::all().map(|shard| shard.channel(store.node_id()));
                let results =
                    join_all(channels.chain([keys::hall("revocations")]).map(subscribe)).await;
                if results
                    .iter()
                    .filter_map(|r| r.as_ref().err())
                    .any(|e| connection.is_broken_by(e))
                {
                    break;
                }
                let is_barred = results
                    .iter()
                    .flat_map(|it| it.as_ref().err())
                    .any(|e| e.code() == Some("NOPERM"));
                if is_barred && !std::mem::replace(&mut has_warned, true) {
                    tracing::warn!(
                        "this Redis user may not use channels, so other nodes' moves and all chat \
                         between nodes arrive late: allow them with ACL SETUSER <user> &parlour:*"
                    );
                }
                if missed_some {
                    registry.check(|_| true);
                }
                missed_some =
                    tokio::time::timeout(RESUBSCRIBE_EVERY, dropped.notified()).await.is_ok();
                tokio::time::sleep(RECONNECT_EVERY).await;
            }
        }
        tokio::time::sleep(RECONNECT_EVERY).await;
    }
}

fn push_handler(
    registry: Arc<Registry>,
    accounts: Arc<Accounts>,
    dropped: Arc<Notify>,
) -> PushHandler {
    Arc::new(move |push: PushInfo| match (push.kind, push.data.last()) {
        (PushKind::SMessage, Some(Value::BulkString(message))) => {
            let message = String::from_utf8_lossy(message);
            match message.strip_prefix("revoked ") {
                Some(player) => accounts.on_revocation(player),
                None => registry.on_message(&message),
            }
        }
        (PushKind::Disconnection | PushKind::SUnsubscribe, _) => dropped.notify_one(),
        _ => {}
    })
}
