//! Login names and passwords.
//!
//! A name's index entry and its account are in different shards, so taking a name has three steps:
//! note a claim in the account, point the name at that claim, then finish the claim in the account.
//! Only the account says who owns a name. Whoever finds a name pointing at an unfinished claim
//! cancels that claim first and then takes the name, so neither a crash nor a race can leave a name
//! blocked or give it to two accounts.

use std::net::IpAddr;

use parlour_rules::{PlayerId, Refusal};

use super::{
    Accounts, Caller, Guest, Session, password::check_new_password, session::revoking_call,
};
use crate::{
    Error, Result, random,
    store::{Script, keys, keys::Shard, script},
};

/// An account's login name and the hash of its password.
pub(super) struct Credentials {
    pub login: String,
    pub hash: String,
}

impl Accounts {
    /// `None` for a guest.
    pub async fn login_of(&self, player: &PlayerId) -> Result<Option<String>> {
        Ok(self.credentials(player).await?.map(|credentials| credentials.login))
    }

    /// Gives a guest a login name and a password. Returns the login name as it is stored.
    pub async fn add_password(
        &self,
        caller: &Caller,
        login: &str,
        password: &str,
    ) -> Result<String> {
        self.must_keep_own_accounts()?;
        self.actions.count(&caller.id)?;
        let login = parse_login(login)?;
        check_new_password(password)?;
        if let Some(own) = self.credentials(&caller.id).await? {
            // This is a retry of a request that succeeded, so give the same answer.
            if own.login == login && self.is_own_password(caller, &own, password).await? {
                return Ok(login);
            }
            let message = "This account has a login name already.";
            return Err(Refusal::conflict("has_password", message).into());
        }
        // Being told that a name is taken reveals that it exists, so it counts like a wrong guess.
        let attempt = self.count_attempt_from(caller.origin.address).await?;
        let hash = self.hasher.hash(password).await?;
        if !self.claim_login(&caller.id, &login, &hash).await? {
            let message = "That login name is taken. Choose another.";
            return Err(Refusal::conflict("login_taken", message).into());
        }
        self.uncount_attempt(attempt).await?;
        Ok(login)
    }

    /// An unknown name gets the same answer as a wrong password, in the same time.
    pub async fn sign_in(&self, login: &str, password: &str, address: IpAddr) -> Result<Guest> {
        self.must_keep_own_accounts()?;
        let login = parse_login(login)?;
        let found = self.find_login(&login).await?;
        let hash = found.as_ref().map(|(_, own)| own.hash.as_str());
        match (self.try_password(&login, address, password, hash).await?, found) {
            (true, Some((player, own))) => self.begin_session(player, Some(&own.hash)).await,
            _ => Err(Error::Unauthorized {
                code: "wrong_login",
                message: "That login name and password do not match.",
            }),
        }
    }

    /// Ends every session, the caller's too, and returns the token of a new one.
    pub async fn change_password(&self, caller: &Caller, old: &str, new: &str) -> Result<Guest> {
        self.must_keep_own_accounts()?;
        self.actions.count(&caller.id)?;
        check_new_password(new)?;
        let own = self.confirm_password(caller, old).await?;
        let own = own.ok_or_else(|| Refusal::conflict("no_password", "Add a password first."))?;
        let session = self.replace_password(&caller.id, &own, new).await?;
        let session = session.ok_or_else(wrong_password)?;
        self.issue_token(caller.id.clone(), caller.name.clone(), session)
    }

    /// Returns the one session that is left, or `None` if the password is no longer that of `own`.
    pub(super) async fn replace_password(
        &self,
        player: &PlayerId,
        own: &Credentials,
        new: &str,
    ) -> Result<Option<Session>> {
        static CHANGE: Script = script!("change_password", "now", "revoke");
        let (hash, session) = (self.hasher.hash(new).await?, Session::random());
        let mut call = revoking_call(&CHANGE, player);
        if !self.store.run(call.arg((&own.hash, hash, session.0))).await? {
            return Ok(None);
        }
        self.publish_revocation(player).await;
        Ok(Some(session))
    }

    /// Fails unless the caller has this password, or has none.
    pub(super) async fn confirm_password(
        &self,
        caller: &Caller,
        password: &str,
    ) -> Result<Option<Credentials>> {
        match self.credentials(&caller.id).await? {
            Some(own) if !self.is_own_password(caller, &own, password).await? => {
                Err(wrong_password())
            }
            own => Ok(own),
        }
    }

    async fn is_own_password(
        &self,
        caller: &Caller,
        own: &Credentials,
        password: &str,
    ) -> Result<bool> {
        self.try_password(&own.login, caller.origin.address, password, Some(&own.hash)).await
    }

    pub(super) async fn find_login(&self, login: &str) -> Result<Option<(PlayerId, Credentials)>> {
        let Some(claim) = self.claim_on(login).await? else { return Ok(None) };
        let player = claimant(&claim)?;
        let own = self.credentials(&player).await?.filter(|own| own.login == login);
        Ok(own.map(|own| (player, own)))
    }

    /// Frees a name that no account has finished claiming, or whose account is gone.
    pub(super) async fn release_login(&self, login: &str) -> Result<()> {
        self.take_over(login, None).await.map(drop)
    }

    async fn claim_login(&self, player: &PlayerId, login: &str, hash: &str) -> Result<bool> {
        static FINISH: Script = script!("finish_claim");
        let claim = format!("{player} {}", random::token());
        self.set_field(player, "claim", &claim).await?;
        if !self.take_over(login, Some(&claim)).await? {
            return Ok(false);
        }
        let (mut call, shard) = (FINISH.call(), Shard::of_player(player));
        call.key(keys::player(player, "account"))
            .key(shard.key("newcomers"))
            .key(shard.key("guests"));
        let finished: bool =
            self.store.run(call.arg((player.as_str(), &claim, login, hash))).await?;
        if !finished {
            self.swap_claim(login, &claim, None).await?;
        }
        Ok(finished)
    }

    /// Points a name at `claim`, unless an account has it or another claim gets there first.
    async fn take_over(&self, login: &str, claim: Option<&str>) -> Result<bool> {
        static CANCEL: Script = script!("cancel_claim");
        let old = self.claim_on(login).await?.unwrap_or_default();
        if !old.is_empty() {
            let mut call = CANCEL.call();
            call.key(keys::player(&claimant(&old)?, "account")).arg((login, &old));
            if !self.store.run(&call).await? {
                return Ok(false);
            }
        }
        self.swap_claim(login, &old, claim).await
    }

    async fn swap_claim(&self, login: &str, old: &str, new: Option<&str>) -> Result<bool> {
        static SWAP: Script = script!("swap_login");
        self.store.run(SWAP.call().key(index_of(login)).arg((login, old)).arg(new)).await
    }

    async fn claim_on(&self, login: &str) -> Result<Option<String>> {
        self.store.query(&redis::Cmd::hget(index_of(login), login)).await
    }

    pub(super) async fn credentials(&self, player: &PlayerId) -> Result<Option<Credentials>> {
        let read = redis::Cmd::hmget(keys::player(player, "account"), &["login", "password"]);
        let (login, hash): (Option<String>, Option<String>) = self.store.query(&read).await?;
        Ok(login.zip(hash).map(|(login, hash)| Credentials { login, hash }))
    }
}

/// ASCII and one case only, so that no two names look alike.
fn parse_login(text: &str) -> Result<String, Refusal> {
    let login = parlour_rules::text::fold(text);
    let allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"._-@+".contains(&byte);
    if (3..=64).contains(&login.len()) && login.bytes().all(allowed) {
        return Ok(login);
    }
    let message = "A login name is 3 to 64 letters a to z, digits or . _ - @ +, with no spaces.";
    Err(Refusal::invalid("invalid_login", message))
}

fn index_of(login: &str) -> String {
    Shard::of(login.as_bytes()).key("logins")
}

fn claimant(claim: &str) -> Result<PlayerId> {
    Ok(claim.split(' ').next().unwrap_or_default().parse()?)
}

fn wrong_password() -> Error {
    Refusal::forbidden("wrong_password", "That is not your current password.").into()
}
