//! Deleting accounts, at a player's wish or because a guest has stayed away.
//!
//! Coins that are still on their way to a deleted account go to the house when they arrive; see
//! `lua/lib/wallet.lua`.

use parlour_rules::{DAY_MS, Millis, PlayerId};

use super::{Accounts, Caller};
use crate::{
    Result,
    boards::WEEK_MS,
    sets,
    store::{Script, keys, keys::Shard, script},
};

/// Each list of guests, and how long a guest on it may stay away before being deleted. An idle
/// newcomer who has played is moved to the second list instead.
const IDLE_MS: [(&str, Millis); 2] = [("newcomers", 7 * DAY_MS), ("guests", 90 * DAY_MS)];
const BATCH: isize = 200;

impl Accounts {
    /// `password` is ignored for a guest, who has none.
    pub async fn delete_account(&self, caller: &Caller, password: &str) -> Result<()> {
        self.must_keep_own_accounts()?;
        self.actions.count(&caller.id)?;
        self.confirm_password(caller, password).await?;
        // Leave the rooms first, so that if this is interrupted the account still exists and the
        // player can try again.
        self.rooms.leave_seats(&caller.id).await?;
        self.remove_operator(&caller.id).await?;
        sets::delete_all(&self.store, &caller.id).await?;
        let login = self.delete_stored(&caller.id, None).await?;
        // A set may have been saved meanwhile. Now that the account is gone, no other can be.
        sets::delete_all(&self.store, &caller.id).await?;
        self.publish_revocation(&caller.id).await;
        match login {
            Some(login) => self.release_login(&login).await,
            None => Ok(()),
        }
    }

    /// Deletes a batch of the guests who have stayed away too long.
    pub(crate) async fn delete_idle_guests(&self, shard: Shard) -> Result<()> {
        for (list, idle_ms) in IDLE_MS {
            let cutoff_ms = self.clock.now_ms().saturating_sub(idle_ms);
            let idle = redis::Cmd::zrangebyscore_limit(shard.key(list), 0, cutoff_ms, 0, BATCH);
            for player in self.store.query::<Vec<String>>(&idle).await? {
                self.delete_stored(&player.parse()?, Some((list, cutoff_ms))).await?;
            }
        }
        Ok(())
    }

    /// Deletes an account's keys, and returns its login name if it had one. With `if_idle`, a list
    /// and a cut-off time, it does so only if the guest has not been seen since then.
    async fn delete_stored(
        &self,
        player: &PlayerId,
        if_idle: Option<(&str, Millis)>,
    ) -> Result<Option<String>> {
        static DELETE: Script = script!("delete_account", "now", "revoke", "writes");
        let (mut call, shard) = (DELETE.call(), Shard::of_player(player));
        call.key(keys::player(player, "account"));
        for name in ["newcomers", "guests", "balances", "house", "revoked"] {
            call.key(shard.key(name));
        }
        let welcome_entries = u8::from(self.options.starting_coins > 0);
        call.arg(player.as_str()).arg(if_idle.unwrap_or_default()).arg(welcome_entries);
        for part in ["statement", "history", "parked", "seats", "places", "topped_up", "reset"] {
            call.write("DEL", keys::player(player, part), None::<&str>);
        }
        call.write("ZREM", shard.key("online"), player.as_str());
        // A weekly board can last into the second week after its own, so clear three weeks.
        for weeks_ago in 0..=2 {
            for board in
                self.boards.keys_at(shard, self.clock.now_ms().saturating_sub(weeks_ago * WEEK_MS))
            {
                call.write("ZREM", board, player.as_str());
            }
        }
        self.store.run(&call).await
    }
}
