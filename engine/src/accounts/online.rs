//! Who is online. A request marks its player in `lua/authenticate.lua`, and each node marks the
//! players who have a socket on it once a minute.

use parlour_rules::Millis;

use super::Accounts;
use crate::{Result, store::keys::Shard};

/// Longer than the minute between a node's marks, plus the half minute that a mark is rounded by.
pub(crate) const ONLINE_MS: Millis = 120_000;

impl Accounts {
    pub async fn count_online(&self) -> Result<usize> {
        self.store.count_members("online", self.clock.now_ms().saturating_sub(ONLINE_MS)).await
    }

    /// Marks the players who have a socket here, and forgets those who have gone.
    pub(crate) async fn renew_online(&self) -> Result<()> {
        let players = self.watchers.players().into_iter();
        let players = Vec::from_iter(players.map(|player| (Shard::of_player(&player), player)));
        for shard in Shard::all() {
            let (key, now_ms) = (shard.key("online"), self.clock.now_ms());
            let connected = players.iter().filter(|(own, _)| *own == shard);
            let marks = Vec::from_iter(connected.map(|(_, player)| (now_ms, player.as_str())));
            if !marks.is_empty() {
                self.store.query::<()>(&redis::Cmd::zadd_multiple(&key, &marks)).await?;
            }
            let forget = redis::Cmd::zrembyscore(key, 0, now_ms.saturating_sub(ONLINE_MS));
            self.store.query::<()>(&forget).await?;
        }
        Ok(())
    }
}
