//! Which accounts are operators, and the link that makes a hall's first one.

use parlour_rules::{DAY_MS, Millis, PlayerId, Refusal, fair::Digest};

use super::{Accounts, Caller, reset::dead_link};
use crate::{
    Result, random,
    store::{Call, Script, keys, script},
};

const INVITATION_TTL_MS: Millis = 7 * DAY_MS;

impl Accounts {
    pub async fn is_operator(&self, player: &PlayerId) -> Result<bool> {
        self.store.query(&redis::Cmd::sismember(keys::hall("operators"), player.as_str())).await
    }

    /// The token that makes the first operator, or `None` if the hall has one. Every node gets the
    /// same token.
    pub async fn invite_first_operator(&self) -> Result<Option<String>> {
        static INVITE: Script = script!("invite_operator");
        let mut call = INVITE.call();
        call.key(keys::hall("operators")).key(keys::hall("invitation"));
        self.store.run(call.arg((random::secret(), INVITATION_TTL_MS))).await
    }

    /// Fails unless `token` can still make the first operator.
    pub async fn check_invitation(&self, token: &str) -> Result<()> {
        let kept: Option<String> =
            self.store.query(&redis::Cmd::get(keys::hall("invitation"))).await?;
        // Compare hashes, so that the time taken tells nothing about the token.
        let hash = |token: &str| Digest::of("invitation", &[token.as_bytes()]);
        kept.filter(|kept| hash(kept) == hash(token)).map(drop).ok_or_else(dead_link)
    }

    /// Uses up the invitation. Only one of several callers at once succeeds.
    pub(crate) async fn accept_invitation(&self, caller: &Caller, token: &str) -> Result<()> {
        static ACCEPT: Script = script!("accept_invitation");
        self.check_invitation(token).await?;
        if self.issuer().is_none() && self.login_of(&caller.id).await?.is_none() {
            let message = "An operator must be able to sign in again. Add a password first.";
            return Err(Refusal::conflict("no_password", message)
                .with("reason", "operator")
                .into());
        }
        let mut call = ACCEPT.call();
        call.key(keys::hall("operators")).key(keys::hall("invitation"));
        self.store
            .run::<bool>(call.arg(caller.id.as_str()))
            .await?
            .then_some(())
            .ok_or_else(dead_link)
    }

    pub(crate) async fn add_operator(&self, player: &PlayerId) -> Result<()> {
        let mut call = Call::transaction();
        call.write("SADD", keys::hall("operators"), player.as_str());
        self.store.run(call.write("DEL", keys::hall("invitation"), None::<&str>)).await
    }

    /// Returns whether the player was an operator.
    pub(crate) async fn remove_operator(&self, player: &PlayerId) -> Result<bool> {
        self.store.query(&redis::Cmd::srem(keys::hall("operators"), player.as_str())).await
    }
}
