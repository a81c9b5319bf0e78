//! Players' accounts, and the tokens that prove who is calling.

mod issuer;
mod login;
mod moderation;
mod obscenity;
mod online;
mod operators;
mod password;
mod removal;
mod reset;
mod revocation;
mod session;
mod token;

use std::{
    net::IpAddr,
    sync::{Arc, OnceLock},
};

pub use issuer::{Issuer, KeySource};
pub(crate) use online::ONLINE_MS;
use parlour_rules::{Coins, Name, PlayerId, Refusal};
pub(crate) use revocation::CHECK_REVOCATIONS_EVERY;
pub use revocation::Revocation;
use serde::{Deserialize, Serialize};
use session::AccountStatus;
pub use session::Session;
use token::Tokens;

use crate::{
    ActionId, Boards, Error, Ledger, Options, Result, Rooms,
    clock::Clock,
    error::Code,
    ledger::WalletChange,
    rate::{ActionLimit, RateLimit},
    settings::LiveSettings,
    signing_key::SigningKey,
    store::{Script, Store, keys, keys::Shard, script},
};

/// Sign-up, sign-in, sessions and moderation.
pub struct Accounts {
    store: Store,
    clock: Clock,
    options: Arc<Options>,
    actions: Arc<ActionLimit>,
    rooms: Arc<Rooms>,
    ledger: Arc<Ledger>,
    boards: Arc<Boards>,
    settings: Arc<LiveSettings>,
    tokens: Tokens,
    fingerprint: String,
    signups: RateLimit<IpAddr>,
    hasher: password::Hasher,
    watchers: revocation::SessionWatchers,
    issuer: OnceLock<Arc<Issuer>>,
}

/// What [`Accounts`] is built on. A ban or a deletion reaches a player's seats, coins and scores.
pub(crate) struct Dependencies {
    pub store: Store,
    pub clock: Clock,
    pub options: Arc<Options>,
    pub actions: Arc<ActionLimit>,
    pub key: SigningKey,
    pub rooms: Arc<Rooms>,
    pub ledger: Arc<Ledger>,
    pub boards: Arc<Boards>,
    pub settings: Arc<LiveSettings>,
}

/// A player whose token has been checked.
#[derive(Clone, Debug)]
pub struct Caller {
    pub id: PlayerId,
    pub name: Name,
    pub origin: Origin,
    pub session: Session,
    /// Set by [`Caller::in_party`].
    pub party: Option<parlour_rules::room::PartyLink>,
}

/// Where a request came from. Only the operator ever sees it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Origin {
    /// A hash of the device id that the client sent, if it sent one.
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

impl Accounts {
    pub(crate) fn new(dependencies: Dependencies) -> Result<Self> {
        let Dependencies { store, clock, options, actions, key, rooms, ledger, boards, settings } =
            dependencies;
        Ok(Self {
            tokens: Tokens::new(&key)?,
            fingerprint: key.fingerprint(),
            signups: RateLimit::new(options.limits.signups_per_minute, 60_000),
            hasher: Default::default(),
            watchers: Default::default(),
            issuer: OnceLock::new(),
            store,
            clock,
            options,
            actions,
            rooms,
            ledger,
            boards,
            settings,
        })
    }

    /// Opens an account with the starting coins. Without a name, the hall makes one up.
    pub async fn sign_up(&self, name: Option<Name>, address: IpAddr) -> Result<Guest> {
        self.must_keep_own_accounts()?;
        self.signups.take(crate::subscriber(address), self.clock.now_ms()).map_err(
            |retry_after_ms| Error::Limited {
                code: "too_many_signups",
                message: "Too many new players from this address. Wait a minute.",
                retry_after_ms,
            },
        )?;
        if let Some(name) = &name {
            self.must_be_decent(name).await?;
        }
        let player_id =
            PlayerId::from(uuid::Builder::from_random_bytes(rand::random()).into_uuid());
        let name = self.open_account(&player_id, name).await?;
        self.issue_token(player_id, name, Session::FIRST)
    }

    pub async fn authenticate(&self, token: &str, origin: Origin) -> Result<Caller> {
        let (id, session) = match self.issuer() {
            Some(issuer) if !Tokens::may_have_issued(token) => {
                return self.authenticate_external(issuer, token, origin).await;
            }
            issuer => self.tokens.check(token, issuer.is_some())?,
        };
        Ok(Caller {
            name: self.check_in(&id).await?.admit(session)?,
            id,
            origin,
            session,
            party: None,
        })
    }

    /// Reads an account's status, and notes that its player is here.
    async fn check_in(&self, player: &PlayerId) -> Result<AccountStatus> {
        static AUTHENTICATE: Script = script!("authenticate", "now");
        let mut call = AUTHENTICATE.call();
        call.key(keys::player(player, "account"));
        for list in ["newcomers", "guests", "online"] {
            call.key(Shard::of_player(player).key(list));
        }
        Ok(self.store.run::<(_, _, _)>(call.arg(player.as_str())).await?.into())
    }

    pub async fn rename(&self, caller: &Caller, name: &Name) -> Result<()> {
        self.actions.count(&caller.id)?;
        self.must_be_decent(name).await?;
        self.set_field(&caller.id, "name", name.as_str()).await?;
        self.rooms.rename_in_rooms(&caller.id, name, Some(caller)).await
    }

    /// Claims the daily top-up, and returns the new balance. Coins in rooms count towards its limit.
    pub async fn top_up(&self, caller: &Caller, key: &ActionId) -> Result<Coins> {
        self.actions.count(&caller.id)?;
        // Read the balance before the seats, so that coins which move into a room in between are
        // not missed by both reads.
        let (balance, limit) = (self.ledger.balance(&caller.id).await?, self.options.top_up_below);
        let in_rooms: Coins =
            self.rooms.seats(&caller.id).await?.iter().map(|seat| seat.coins).sum();
        let wallet_limit = if balance + in_rooms < limit { limit - in_rooms } else { 0 };
        self.ledger.credit_top_up(&caller.id, key, wallet_limit).await
    }

    /// Eight hex digits that tell this hall from others. They are the same on all its nodes.
    pub fn fingerprint(&self) -> String {
        self.fingerprint.clone()
    }

    /// Whether `token` is of the kind that halls issue, but this hall did not sign it.
    pub fn is_another_halls_token(&self, token: &str) -> bool {
        let checked = self.tokens.check(token, self.issuer().is_some());
        Tokens::may_have_issued(token) && checked.is_err_and(|error| error.is(Code::InvalidToken))
    }

    pub(crate) fn forget_old_signups(&self) {
        self.signups.forget_idle(self.clock.now_ms());
    }

    /// The outside issuer whose players this hall serves, if it keeps no accounts of its own.
    pub fn issuer(&self) -> Option<&Issuer> {
        self.issuer.get().map(Arc::as_ref)
    }

    fn must_keep_own_accounts(&self) -> Result<(), Refusal> {
        let message = "Sign in through the site that brought you here. It keeps your account.";
        self.issuer().map_or(Ok(()), |_| Err(Refusal::forbidden("outside_accounts", message)))
    }

    /// Creates an account with the starting coins, unless it exists already.
    async fn open_account(&self, player: &PlayerId, name: Option<Name>) -> Result<Name> {
        static SIGN_UP: Script = script!("sign_up", "now", "wallet");
        let name = name.map_or_else(random_name, Ok)?;
        let change = WalletChange::new(self.options.starting_coins as i64, "welcome", None);
        let mut call = self.ledger.wallet_call(&SIGN_UP, player, change)?;
        if self.issuer().is_none() {
            call.key(Shard::of_player(player).key("newcomers"));
        }
        self.store.run::<()>(call.arg(name.as_str())).await?;
        Ok(name)
    }

    fn issue_token(&self, player_id: PlayerId, name: Name, session: Session) -> Result<Guest> {
        let token =
            self.tokens.issue(&player_id, session, self.issuer().is_some(), self.clock.now_ms())?;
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
