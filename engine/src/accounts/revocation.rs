//! Closes the sockets of a revoked session on every node, so that their moves need no token check.
//!
//! The script that ends a session also adds its player to the shard's `revoked` set, and a pub/sub
//! message then tells every node. Messages can be lost, so nodes poll those sets too. Both only
//! name the player; the node then reads the account to see which sessions have ended.

use std::{
    collections::HashMap,
    sync::{
        Arc, Mutex,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use futures_util::future::join_all;
use parlour_rules::{Millis, PlayerId, Refusal};
use tokio::sync::oneshot;

use super::{Accounts, Caller, Session};
use crate::{
    Error, Result,
    store::{keys, keys::Shard},
};

pub(crate) const CHECK_REVOCATIONS_EVERY: Duration = Duration::from_secs(5);
/// How far each poll reaches back before the previous one. This catches a revocation that falls
/// between checking a new socket's token and following its session.
const OVERLAP_MS: Millis = 30_000;

/// Why a token is no longer valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Revocation {
    SignedOut,
    Banned,
    Deleted,
}

impl Revocation {
    pub fn message(self) -> &'static str {
        match self {
            Self::SignedOut => "You have been signed out. Sign in again.",
            Self::Banned => "This account is banned from the hall.",
            Self::Deleted => "That account no longer exists. Start again as a guest.",
        }
    }
}

impl From<Revocation> for Error {
    fn from(revocation: Revocation) -> Self {
        let message = revocation.message();
        match revocation {
            Revocation::SignedOut => Self::Unauthorized { code: "signed_out", message },
            Revocation::Banned => Refusal::forbidden("banned", message).into(),
            Revocation::Deleted => Self::Unauthorized { code: "unknown_player", message },
        }
    }
}

type Watcher = (Session, oneshot::Sender<Revocation>);

/// The sessions that have a socket on this node.
#[derive(Default)]
pub(super) struct SessionWatchers {
    by_player: Mutex<HashMap<PlayerId, Vec<Watcher>>>,
    checked_at_ms: AtomicU64,
}

impl SessionWatchers {
    pub fn players(&self) -> Vec<PlayerId> {
        self.by_player.lock().unwrap().keys().cloned().collect()
    }

    fn forget_closed(&self) {
        self.by_player.lock().unwrap().retain(|_, watchers| {
            watchers.retain(|(_, socket)| !socket.is_closed());
            !watchers.is_empty()
        });
    }
}

impl Accounts {
    /// Completes when the caller's session ends. Drop it to stop following.
    pub fn follow_session(&self, caller: &Caller) -> oneshot::Receiver<Revocation> {
        let (socket, revoked) = oneshot::channel();
        let mut all = self.watchers.by_player.lock().unwrap();
        let watchers = all.entry(caller.id.clone()).or_insert_with(|| Vec::with_capacity(1));
        watchers.retain(|(_, socket)| !socket.is_closed());
        watchers.push((caller.session, socket));
        revoked
    }

    pub(super) async fn publish_revocation(&self, player: &PlayerId) {
        self.boards.clear_cache();
        let mut publish = redis::cmd("SPUBLISH");
        publish.arg(keys::hall("revocations")).arg(format!("revoked {player}"));
        // If this is lost, each node's next check makes up for it.
        self.store.query::<()>(&publish).await.ok();
    }

    pub(crate) fn on_revocation(self: &Arc<Self>, player: &str) {
        self.boards.clear_cache();
        let (accounts, player) = (self.clone(), player.to_owned());
        tokio::spawn(async move { accounts.check_sessions(&player).await.ok() });
    }

    /// Polls for revocations that pub/sub missed. It reads one set a shard, however many sockets
    /// are open.
    pub(crate) async fn check_revocations(&self) -> Result<()> {
        let (watchers, now_ms) = (&self.watchers, self.clock.now_ms());
        watchers.forget_closed();
        if !watchers.by_player.lock().unwrap().is_empty() {
            let since_ms =
                watchers.checked_at_ms.load(Ordering::Relaxed).saturating_sub(OVERLAP_MS);
            let checks = join_all(Shard::all().map(|shard| self.check_shard(shard, since_ms)));
            checks.await.into_iter().collect::<Result<()>>()?;
        }
        watchers.checked_at_ms.store(now_ms, Ordering::Relaxed);
        Ok(())
    }

    async fn check_shard(&self, shard: Shard, since_ms: Millis) -> Result<()> {
        let read = redis::Cmd::zrangebyscore(shard.key("revoked"), since_ms, "+inf");
        for player in self.store.query::<Vec<String>>(&read).await? {
            self.check_sessions(&player).await?;
        }
        Ok(())
    }

    async fn check_sessions(&self, player: &str) -> Result<()> {
        let (player, all) = (player.parse()?, &self.watchers.by_player);
        // Note the sessions before reading the account, because one that begins during the read
        // would be missing from the answer and look revoked.
        let sessions: Vec<Session> = match all.lock().unwrap().get(&player) {
            Some(watchers) => watchers.iter().map(|(session, _)| *session).collect(),
            None => return Ok(()),
        };
        let status = self.status(&player).await?;
        let verdict = |session| status.revocation(session).filter(|_| sessions.contains(&session));
        if let Some(watchers) = all.lock().unwrap().get_mut(&player) {
            for (session, socket) in std::mem::take(watchers) {
                match verdict(session) {
                    Some(revocation) => drop(socket.send(revocation)),
                    None => watchers.push((session, socket)),
                }
            }
        }
        Ok(())
    }
}
