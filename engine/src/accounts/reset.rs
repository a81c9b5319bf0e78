//! Links that set a forgotten password.
//!
//! Redis keeps only a hash of the link's secret together with the password hash that it replaces.
//! So a link stops working as soon as the password changes, by this link or in any other way.

use parlour_rules::{DAY_MS, PlayerId, Refusal, fair::Digest};

use super::{Accounts, Guest, login::Credentials, password::check_new_password};
use crate::{Error, Result, random, store::keys};

impl Accounts {
    /// Makes the token of a reset link. It replaces the player's earlier one.
    pub(crate) async fn issue_reset(&self, player: &PlayerId) -> Result<String> {
        self.must_keep_own_accounts()?;
        let no_password = || {
            Refusal::conflict("no_password", "A guest has no password to reset.")
                .with("reason", "reset")
        };
        let own = self.credentials(player).await?.ok_or_else(no_password)?;
        let secret = random::secret();
        let keep = redis::Cmd::pset_ex(keys::player(player, "reset"), proof(&secret, &own), DAY_MS);
        self.store.query::<()>(&keep).await?;
        Ok(format!("{player}.{secret}"))
    }

    /// The login name whose password `token` may set.
    pub async fn login_to_reset(&self, token: &str) -> Result<String> {
        Ok(self.check_reset(token).await?.1.login)
    }

    /// Sets the password, ends every session, and returns the token of a new one.
    pub async fn reset_password(&self, token: &str, password: &str) -> Result<Guest> {
        let (player, own) = self.check_reset(token).await?;
        check_new_password(password)?;
        // No account lists this session, so only a ban or a deletion is refused here.
        let name = self.status(&player).await?.admit(super::Session::EXTERNAL)?;
        let session =
            self.replace_password(&player, &own, password).await?.ok_or_else(dead_link)?;
        // Someone who forgot their password has often used up their tries.
        self.store.query::<()>(&redis::Cmd::del(keys::named("login_attempts", &own.login))).await?;
        self.issue_token(player, name, session)
    }

    async fn check_reset(&self, token: &str) -> Result<(PlayerId, Credentials)> {
        self.must_keep_own_accounts()?;
        let (player, secret) = token.trim().rsplit_once('.').ok_or_else(dead_link)?;
        let player = player.parse().map_err(|_| dead_link())?;
        let own = self.credentials(&player).await?.ok_or_else(dead_link)?;
        let kept: Option<String> =
            self.store.query(&redis::Cmd::get(keys::player(&player, "reset"))).await?;
        (kept == Some(proof(secret, &own))).then_some((player, own)).ok_or_else(dead_link)
    }
}

fn proof(secret: &str, own: &Credentials) -> String {
    Digest::of("reset", &[secret.as_bytes(), own.hash.as_bytes()]).into()
}

pub(super) fn dead_link() -> Error {
    let message = "That link has been used, has expired or is incomplete. Ask for a new one.";
    Refusal::forbidden("dead_link", message).into()
}
