//! What an operator can do to an account.

use parlour_rules::{Name, PlayerId, Refusal};

use super::{Accounts, session::revoking_call};
use crate::{
    Error, Result,
    store::{Script, keys, keys::Shard, script},
};

impl Accounts {
    /// Finds an account by its player id, or else by its login name.
    pub async fn find_player(&self, id_or_login: &str) -> Result<(PlayerId, Name)> {
        let by_login = self.find_login(&id_or_login.to_ascii_lowercase()).await?;
        for player in id_or_login.parse().into_iter().chain(by_login.map(|(player, _)| player)) {
            let read = redis::Cmd::hget(keys::player(&player, "account"), "name");
            if let Some(name) = self.store.query::<Option<String>>(&read).await? {
                return Ok((player, Name::stored(&name)?));
            }
        }
        Err(Error::no_such_player())
    }

    /// Shuts a player out, and takes them off the boards and out of their rooms. They keep their
    /// coins. Banning again finishes a ban that was cut short.
    pub async fn ban(&self, player: &PlayerId) -> Result<()> {
        static BAN: Script = script!("ban", "now", "revoke");
        let mut call = revoking_call(&BAN, player);
        call.key(keys::player(player, "parked"));
        for board in self.boards.keys_at(Shard::of_player(player), self.clock.now_ms()) {
            call.key(board);
        }
        if !self.store.run(&call).await? {
            return Err(Error::no_such_player());
        }
        self.publish_revocation(player).await;
        self.rooms.leave_seats(player).await
    }

    /// Lets a player back in. Their tokens work again, and their scores return to the boards.
    pub async fn lift_ban(&self, player: &PlayerId) -> Result<()> {
        static LIFT_BAN: Script = script!("lift_ban", "writes");
        let (shard, now_ms) = (Shard::of_player(player), self.clock.now_ms());
        let boards = self.boards.keys_at(shard, now_ms);
        let mut call = LIFT_BAN.call();
        call.key(keys::player(player, "account")).key(keys::player(player, "parked"));
        call.arg((player.as_str(), boards.len()));
        for board in boards {
            call.key(board);
        }
        self.boards.expire_weekly(&mut call, shard, now_ms);
        if !self.store.run(&call).await? {
            return Err(Refusal::conflict("not_banned", "That player is not banned.").into());
        }
        Ok(())
    }
}
