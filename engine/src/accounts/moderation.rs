//! What an operator can do to an account.

use parlour_rules::{Name, PlayerId, Refusal};

use super::{Accounts, obscenity::is_obscene, session::revoking_call};
use crate::{
    Error, Result,
    store::{Script, keys, keys::Shard, script},
};

impl Accounts {
    /// Finds an account by its player id, or else by its login name.
    pub(crate) async fn find_player(&self, id_or_login: &str) -> Result<(PlayerId, Name)> {
        let by_login = self.find_login(&id_or_login.to_ascii_lowercase()).await?;
        for player in id_or_login.parse().into_iter().chain(by_login.map(|(player, _)| player)) {
            if let Some(name) = self.name_of(&player).await? {
                return Ok((player, name));
            }
        }
        Err(Error::no_such_player())
    }

    pub(crate) async fn name_of(&self, player: &PlayerId) -> Result<Option<Name>> {
        let read = redis::Cmd::hget(keys::player(player, "account"), "name");
        let name: Option<String> = self.store.query(&read).await?;
        Ok(name.map(|name| Name::stored(&name)).transpose()?)
    }

    /// Refuses an obscene name, unless the operator allows any.
    pub(super) async fn must_be_decent(&self, name: &Name) -> Result<(), Refusal> {
        let name = name.to_string();
        // The first check builds the filter's tables, which would hold up this node's rooms.
        let check = || tokio::task::spawn_blocking(move || is_obscene(&name));
        if self.settings.get().allows_any_name || !check().await.unwrap_or(false) {
            return Ok(());
        }
        let message = "This hall does not allow that name. Choose another.";
        Err(Refusal::invalid("obscene_name", message))
    }

    /// The name, unless it would be refused.
    pub(super) async fn decent(&self, name: Option<Name>) -> Option<Name> {
        self.must_be_decent(name.as_ref()?).await.ok().and(name)
    }

    /// Renames a player who did not ask for it.
    pub(crate) async fn impose_name(&self, player: &PlayerId, name: &Name) -> Result<()> {
        self.set_field(player, "name", name.as_str()).await?;
        // No session has ended, but this message also has every node drop its cached leaderboards.
        self.publish_revocation(player).await;
        self.rooms.rename_in_rooms(player, name, None).await
    }

    /// Shuts a player out, and takes them off the boards and out of their rooms. They keep their
    /// coins. Banning again finishes a ban that was cut short.
    pub(crate) async fn ban(&self, player: &PlayerId) -> Result<()> {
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
    pub(crate) async fn lift_ban(&self, player: &PlayerId) -> Result<()> {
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
