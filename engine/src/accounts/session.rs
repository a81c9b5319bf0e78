//! Sessions: one for each time that a player signs in. A token is valid only while its account
//! lists its session, so it can be revoked.

use parlour_rules::{Name, PlayerId, Refusal};
use serde::{Deserialize, Serialize};

use super::{Accounts, Caller, Guest, Revocation};
use crate::{
    Result,
    store::{Call, Script, keys, keys::Shard, script},
};

const MAX_SESSIONS: usize = 32;

/// Tells one of an account's tokens from the others. It is no secret.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Session(pub(super) u32);

impl Session {
    /// The session that an account is opened with.
    pub(super) const FIRST: Self = Self(0);
    /// Stands for an outside issuer's own token. Accounts do not list it, so signing out cannot end
    /// it.
    pub(super) const EXTERNAL: Self = Self(u32::MAX);

    pub(super) fn random() -> Self {
        Self(rand::random_range(1..u32::MAX))
    }
}

/// The fields of an account that say who may use it.
pub(super) struct AccountStatus {
    name: Option<String>,
    banned: bool,
    sessions: String,
}

impl From<(Option<String>, Option<String>, Option<String>)> for AccountStatus {
    fn from((name, banned, sessions): (Option<String>, Option<String>, Option<String>)) -> Self {
        let sessions = sessions.unwrap_or_else(|| Session::FIRST.0.to_string());
        Self { name, banned: banned.is_some(), sessions }
    }
}

impl AccountStatus {
    pub fn revocation(&self, session: Session) -> Option<Revocation> {
        let listed = self.sessions.split(' ').any(|id| id.parse() == Ok(session.0));
        match self.name {
            None => Some(Revocation::Deleted),
            Some(_) if self.banned => Some(Revocation::Banned),
            Some(_) => (!listed && session != Session::EXTERNAL).then_some(Revocation::SignedOut),
        }
    }

    /// The player's name, or an error if the session has been revoked.
    pub fn admit(self, session: Session) -> Result<Name> {
        match self.revocation(session) {
            Some(revocation) => Err(revocation.into()),
            None => Ok(Name::stored(&self.name.unwrap_or_default())?),
        }
    }
}

impl Accounts {
    /// Ends the caller's session, or with `everywhere` all of the account's.
    pub async fn sign_out(&self, caller: &Caller, everywhere: bool) -> Result<()> {
        static END_SESSIONS: Script = script!("end_sessions", "now", "revoke", "sessions");
        self.actions.count(&caller.id)?;
        if caller.session == Session::EXTERNAL && !everywhere {
            self.must_keep_own_accounts()?;
        }
        if self.issuer().is_none() && self.login_of(&caller.id).await?.is_none() {
            let message =
                "A guest could never sign in again. Add a password, or delete the account.";
            return Err(Refusal::conflict("no_password", message)
                .with("reason", "sign_out")
                .into());
        }
        let mut call = revoking_call(&END_SESSIONS, &caller.id);
        self.store.run::<()>(call.arg((!everywhere).then_some(caller.session.0))).await?;
        self.publish_revocation(&caller.id).await;
        Ok(())
    }

    /// Adds a session and issues its token. `checked_hash` is the password hash that the player was
    /// checked against, if any; the call fails if the password has changed since.
    pub(super) async fn begin_session(
        &self,
        player: PlayerId,
        checked_hash: Option<&str>,
    ) -> Result<Guest> {
        static BEGIN_SESSION: Script = script!("begin_session", "now", "revoke", "sessions");
        let session = Session::random();
        let mut call = revoking_call(&BEGIN_SESSION, &player);
        call.arg((session.0, MAX_SESSIONS)).arg(checked_hash);
        let name = AccountStatus::from(self.store.run::<(_, _, _)>(&call).await?).admit(session)?;
        self.issue_token(player, name, session)
    }

    pub(super) async fn status(&self, player: &PlayerId) -> Result<AccountStatus> {
        let read =
            redis::Cmd::hmget(keys::player(player, "account"), &["name", "banned", "sessions"]);
        Ok(self.store.query::<(_, _, _)>(&read).await?.into())
    }
}

/// Starts a call to a script that may end some of a player's sessions.
pub(super) fn revoking_call(script: &'static Script, player: &PlayerId) -> Call {
    let mut call = script.call();
    call.key(keys::player(player, "account")).key(Shard::of_player(player).key("revoked"));
    call.arg(player.as_str());
    call
}
