//! One node's handle on the hall. It connects to Redis and puts the engine's parts together.

use std::sync::Arc;

use parlour_rules::{Millis, room::CLOCK_JUMP_MS};

use crate::{
    Accounts, Boards, Bundles, Games, Ledger, Options, Result, Rooms, Sets, Settings, accounts,
    clock::Clock,
    operator::Reports,
    pubsub,
    rate::ActionLimit,
    rooms::RoomLogs,
    settings::LiveSettings,
    signing_key::SigningKey,
    store::{self, Endpoint, Store},
    sweep,
};

/// One node's handle on the hall. Clones share everything.
#[derive(Clone)]
pub struct Hall(Arc<Parts>);

struct Parts {
    store: Store,
    clock: Clock,
    options: Arc<Options>,
    actions: Arc<ActionLimit>,
    accounts: Arc<Accounts>,
    rooms: Arc<Rooms>,
    ledger: Arc<Ledger>,
    boards: Arc<Boards>,
    bundles: Bundles,
    settings: Arc<LiveSettings>,
    reports: Reports,
    key: SigningKey,
    endpoint: Endpoint,
}

impl Hall {
    /// Connects, and checks that this Redis is set up to keep games and coins safely.
    pub async fn connect(redis: &Endpoint, games: Games, options: Options) -> Result<Self> {
        let store = Store::connect(redis).await?;
        store::preflight(&store).await?;
        let key = SigningKey::load(&store).await?;
        let settings = LiveSettings::load(&store).await?;
        let (clock, options) = (Clock::new(), Arc::new(options));
        let actions = Arc::new(ActionLimit::new(options.limits.actions_per_10s, clock.clone()));

        let boards =
            Arc::new(Boards::new(&store, &clock, games.kinds().collect(), options.record_ttl_ms));
        let logs = Arc::new(RoomLogs::new(&store, games, options.record_ttl_ms));
        let ledger = Arc::new(Ledger::new(&store, &clock, &options, &logs, &boards));
        let rooms =
            Arc::new(Rooms::new(&settings, &clock, &options, &actions, &key, &logs, &ledger));
        let accounts = Arc::new(Accounts::new(accounts::Dependencies {
            store: store.clone(),
            clock: clock.clone(),
            options: options.clone(),
            actions: actions.clone(),
            key: key.clone(),
            rooms: rooms.clone(),
            ledger: ledger.clone(),
            boards: boards.clone(),
            settings: settings.clone(),
        })?);
        let (bundles, reports) = (Bundles::new(&store), Reports::new(&store));

        let parts = Parts {
            store,
            clock,
            options,
            actions,
            accounts,
            rooms,
            ledger,
            boards,
            bundles,
            settings,
            reports,
            key,
            endpoint: redis.clone(),
        };
        let hall = Self(Arc::new(parts));
        hall.ping().await?;
        Ok(hall)
    }

    pub fn accounts(&self) -> &Accounts {
        &self.0.accounts
    }

    pub fn rooms(&self) -> &Rooms {
        &self.0.rooms
    }

    pub fn ledger(&self) -> &Ledger {
        &self.0.ledger
    }

    pub fn boards(&self) -> &Boards {
        &self.0.boards
    }

    pub fn bundles(&self) -> &Bundles {
        &self.0.bundles
    }

    pub fn sets(&self) -> Sets<'_> {
        let Parts { store, key, actions, .. } = &*self.0;
        Sets { hall: self, store, key, actions }
    }

    /// The operator's settings, at most a second old.
    pub fn settings(&self) -> Arc<Settings> {
        self.0.settings.get()
    }

    pub(crate) fn live_settings(&self) -> &LiveSettings {
        &self.0.settings
    }

    pub(crate) fn reports(&self) -> &Reports {
        &self.0.reports
    }

    pub(crate) fn store(&self) -> &Store {
        &self.0.store
    }

    pub(crate) fn endpoint(&self) -> &Endpoint {
        &self.0.endpoint
    }

    /// Starts a serving node's background jobs: listening to other nodes, and finishing the work of
    /// those that died. Commands that only inspect the hall do not call this.
    pub fn start_serving(&self) {
        let Parts { store, actions, accounts, rooms, .. } = &*self.0;
        tokio::spawn(pubsub::listen(store.clone(), rooms.registry().clone(), accounts.clone()));
        sweep::start(self, store, actions);
    }

    /// Succeeds if Redis answers, and sets this node's clock by the answer.
    pub async fn ping(&self) -> Result<()> {
        let asked = tokio::time::Instant::now();
        let now_ms = self.0.store.time_ms().await?;
        let set_back_ms = self.0.clock.observe(now_ms, asked);
        if set_back_ms > CLOCK_JUMP_MS {
            tracing::warn!(
                set_back_ms,
                "Redis's clock was set back, so every game's clocks start afresh"
            );
            self.rooms().registry().check(|_| true);
        }
        Ok(())
    }

    /// Why Redis refuses writes although it answers, if it does.
    pub async fn write_refusal(&self) -> Option<&'static str> {
        self.0.store.write_refusal().await
    }

    /// Whether Redis was answering a moment ago. This makes no call to Redis.
    pub fn is_connected(&self) -> bool {
        self.0.store.is_connected()
    }

    /// Disconnects for good, so that stopping Redis afterwards is not logged as an outage.
    pub fn disconnect(&self) {
        self.0.store.disconnect();
    }

    /// The time by Redis's clock, which all nodes go by.
    pub fn now_ms(&self) -> Millis {
        self.0.clock.now_ms()
    }

    pub fn options(&self) -> &Options {
        &self.0.options
    }
}
