//! Who the players are.

mod fingerprint;
mod issuer;
mod login;
mod moderation;
mod password;
mod removal;
mod revocation;
mod session;
mod token;

use std::{net::IpAddr, sync::OnceLock};

pub use issuer::{Issuer, KeySource};
use parlour_rules::{Name, PlayerId, Refusal};
pub(crate) use revocation::CHECK_REVOCATIONS_EVERY;
pub use revocation::Revocation;
use serde::{Deserialize, Serialize};
use session::AccountStatus;
pub use session::Session;
pub(crate) use token::Tokens;

use crate::{
    Error, Hall, Result,
    ledger::WalletChange,
    store::{Script, keys, keys::Shard, script},
};

/// What a node keeps in memory for accounts.
#[derive(Default)]
pub(crate) struct Accounts {
    hasher: password::Hasher,
    watchers: revocation::SessionWatchers,
    issuer: OnceLock<Issuer>,
}

/// A player whose token has been checked.
#[derive(Clone, Debug)]
pub struct Caller {
    pub id: PlayerId,
    pub name: Name,
    pub origin: Origin,
    pub session: Session,
}

/// Where a request came from. Only the operator ever sees it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Origin {
    /// A hash of what the client calls itself, if it said.
    pub device: Option<String>,
    pub address: IpAddr,
}

/// A player with a new token.
#[derive(Clone, Serialize, utoipa::ToSchema)]
pub struct Guest {
    pub player_id: PlayerId,
    pub name: Name,
    /// Send it as `Authorization: Bearer <token>`.
    pub token: String,
}

impl Hall {
    /// Opens an account with the starting coins. Without a name, the hall makes one up.
    pub async fn sign_up(&self, name: Option<Name>, address: IpAddr) -> Result<Guest> {
        self.must_keep_own_accounts()?;
        self.signups.take(crate::subscriber(address), self.now_ms()).map_err(|retry_after_ms| {
            Error::Limited {
                code: "too_many_signups",
                message: "Too many new players from this address. Wait a minute.",
                retry_after_ms,
            }
        })?;
        let player_id =
            PlayerId::from(uuid::Builder::from_random_bytes(rand::random()).into_uuid());
        let name = self.open_account(&player_id, name).await?;
        self.issue_token(player_id, name, Session::FIRST)
    }

    pub async fn authenticate(&self, token: &str, origin: Origin) -> Result<Caller> {
        static AUTHENTICATE: Script = script!("authenticate", "now");
        let (id, session) = match self.issuer() {
            Some(issuer) if !Tokens::may_have_issued(token) => {
                return self.authenticate_external(issuer, token, origin).await;
            }
            issuer => self.tokens.check(token, issuer.is_some())?,
        };
        let shard = Shard::of_player(&id);
        let mut call = AUTHENTICATE.call();
        call.key(keys::player(&id, "account")).key(shard.key("newcomers")).key(shard.key("guests"));
        let status = AccountStatus::from(self.store.run::<(_, _, _)>(call.arg(id.as_str())).await?);
        Ok(Caller { name: status.admit(session)?, id, origin, session })
    }

    pub async fn rename(&self, caller: &Caller, name: &Name) -> Result<()> {
        self.count_action(&caller.id)?;
        self.set_field(&caller.id, "name", name.as_str()).await?;
        self.rename_in_rooms(caller, name).await
    }

    /// The outside issuer whose players this hall serves, if it keeps no accounts of its own.
    pub fn issuer(&self) -> Option<&Issuer> {
        self.accounts.issuer.get()
    }

    fn must_keep_own_accounts(&self) -> Result<(), Refusal> {
        let message = "Sign in through the site that brought you here. It keeps your account.";
        self.issuer().map_or(Ok(()), |_| Err(Refusal::forbidden("outside_accounts", message)))
    }

    /// Does nothing to an account that is open already.
    async fn open_account(&self, player: &PlayerId, name: Option<Name>) -> Result<Name> {
        static SIGN_UP: Script = script!("sign_up", "now", "wallet");
        let name = name.map_or_else(random_name, Ok)?;
        let change = WalletChange::new(self.options.starting_coins as i64, "welcome", None);
        let mut call = self.wallet_call(&SIGN_UP, player, change)?;
        if self.issuer().is_none() {
            call.key(Shard::of_player(player).key("newcomers"));
        }
        self.store.run::<()>(call.arg(name.as_str())).await?;
        Ok(name)
    }

    fn issue_token(&self, player_id: PlayerId, name: Name, session: Session) -> Result<Guest> {
        let token =
            self.tokens.issue(&player_id, session, self.issuer().is_some(), self.now_ms())?;
        Ok(Guest { player_id, name, token })
    }

    async fn set_field(&self, player: &PlayerId, field: &str, value: &str) -> Result<()> {
        static SET_FIELD: Script = script!("set_field");
        let mut call = SET_FIELD.call();
        call.key(keys::player(player, "account")).arg((field, value));
        self.store.run::<bool>(&call).await?.then_some(()).ok_or(Revocation::Deleted.into())
    }
}

fn random_name() -> Result<Name> {
    const ADJECTIVES: [&str; 16] = [
        "Lucky", "Bold", "Merry", "Sly", "Dapper", "Nimble", "Plucky", "Jolly", "Swift", "Sunny",
        "Brave", "Witty", "Cosy", "Keen", "Snappy", "Breezy",
    ];
    const ANIMALS: [&str; 16] = [
        "Otter", "Badger", "Fox", "Hare", "Stoat", "Lynx", "Newt", "Seal", "Marten", "Beaver",
        "Moose", "Gecko", "Panda", "Koala", "Walrus", "Lemur",
    ];
    let pick = |words: [&'static str; 16]| words[rand::random_range(0..words.len())];
    Ok(format!("{} {}", pick(ADJECTIVES), pick(ANIMALS)).parse()?)
}
