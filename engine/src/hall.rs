use std::{net::IpAddr, ops::Deref, sync::Arc};

use parlour_rules::{Coins, Millis, PlayerId, room::CLOCK_JUMP_MS};
use serde::Deserialize;

use crate::{
    Error, Result,
    accounts::{Accounts, Tokens},
    boards::BoardCache,
    clock::Clock,
    move_batch::MoveBatcher,
    random,
    rate::RateLimit,
    rooms::{Games, JoinBatches, Registry},
    store::{self, Endpoint, Store},
    sweep,
};

/// The `[limits]` of the config file.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    pub actions_per_10s: u32,
    pub signups_per_minute: u32,
    /// Wrong passwords in 15 minutes, counted across all nodes.
    pub password_attempts_per_account: u32,
    pub password_attempts_per_address: u32,
    pub rooms_per_player: u32,
    pub sockets_per_player: u32,
    pub sockets_per_room: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            actions_per_10s: 30,
            signups_per_minute: 120,
            password_attempts_per_account: 10,
            password_attempts_per_address: 100,
            rooms_per_player: 100,
            sockets_per_player: 32,
            sockets_per_room: 500,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Options {
    pub heartbeat_ms: Millis,
    pub starting_coins: Coins,
    /// A player with fewer coins than this may claim the daily top-up.
    pub top_up_below: Coins,
    pub top_up_coins: Coins,
    pub limits: Limits,
}

/// One node's handle on the hall. Clones share everything.
#[derive(Clone)]
pub struct Hall(Arc<Node>);

pub struct Node {
    /// New on every start.
    pub(crate) id: String,
    pub(crate) options: Options,
    pub(crate) games: Games,
    pub(crate) store: Store,
    pub(crate) clock: Clock,
    pub(crate) move_batcher: MoveBatcher,
    pub(crate) tokens: Tokens,
    pub(crate) accounts: Accounts,
    pub(crate) boards: BoardCache,
    pub(crate) registry: Registry,
    pub(crate) join_batches: JoinBatches,
    pub(crate) actions: RateLimit<PlayerId>,
    pub(crate) signups: RateLimit<IpAddr>,
}

impl Deref for Hall {
    type Target = Node;

    fn deref(&self) -> &Node {
        &self.0
    }
}

impl Hall {
    /// Connects, and checks that this Redis is fit to hold the books.
    pub async fn connect(redis: &Endpoint, games: Games, options: Options) -> Result<Self> {
        let store = Store::connect(redis).await?;
        store::preflight(&store).await?;
        let hall = Self(Arc::new(Node {
            id: random::token(),
            tokens: Tokens::load(&store).await?,
            actions: RateLimit::new(options.limits.actions_per_10s, 10_000),
            signups: RateLimit::new(options.limits.signups_per_minute, 60_000),
            accounts: Accounts::default(),
            boards: BoardCache::default(),
            clock: Clock::new(),
            move_batcher: MoveBatcher::default(),
            registry: Registry::default(),
            join_batches: JoinBatches::default(),
            options,
            games,
            store,
        }));
        hall.ping().await?;
        Ok(hall)
    }

    /// Starts what a serving node does in the background: hearing other nodes, and sweeping up
    /// after those that died. Commands that only look at the hall leave this out.
    pub fn start_serving(&self) {
        tokio::spawn(store::listen(self.clone()));
        tokio::spawn(sweep::run(self.clone()));
    }

    /// Succeeds if Redis answers.
    pub async fn ping(&self) -> Result<()> {
        let asked = tokio::time::Instant::now();
        let now_ms = self.store.time_ms().await?;
        let set_back_ms = self.clock.observe(now_ms, asked);
        if set_back_ms > CLOCK_JUMP_MS {
            tracing::warn!(
                set_back_ms,
                "Redis's clock was set back, so every game's clocks start afresh"
            );
            self.registry.check(|_| true);
        }
        Ok(())
    }

    /// Why Redis refuses writes although it answers, if it does.
    pub async fn write_refusal(&self) -> Option<&'static str> {
        self.store.write_refusal().await
    }

    /// Whether Redis was answering a moment ago. It costs nothing to ask.
    pub fn is_connected(&self) -> bool {
        self.store.is_connected()
    }

    /// Lets go of Redis for good, so that its stopping is not taken for an outage.
    pub fn disconnect(&self) {
        self.store.disconnect();
    }

    /// The hall's clock, which is Redis's.
    pub fn now_ms(&self) -> Millis {
        self.clock.now_ms()
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Counts one action against the player's limit.
    pub(crate) fn count_action(&self, player: &PlayerId) -> Result<()> {
        self.actions.take(player.clone(), self.now_ms()).map_err(|retry_after_ms| Error::Limited {
            code: "rate_limited",
            message: "Too many actions in ten seconds. Wait a moment.",
            retry_after_ms,
        })
    }
}
