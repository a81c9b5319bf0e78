//! What an operator can change while the hall runs. Each node keeps a copy and reads it again every
//! second, so that no page or join has to ask Redis for it.

use std::{
    collections::HashMap,
    sync::{Arc, RwLock},
    time::Duration,
};

use parlour_rules::{Millis, Refusal};
use tokio::sync::Mutex;

use crate::{
    Result,
    store::{Call, Store, keys},
};

pub(crate) const READ_SETTINGS_EVERY: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub name: Option<String>,
    /// As `#rrggbb`.
    pub accent: Option<String>,
    /// A hash of the logo, if there is one.
    pub logo: Option<String>,
    /// Whom to ask about a forgotten password.
    pub contact: Option<String>,
    /// The games that open no new rooms.
    pub closed_games: Vec<String>,
    pub allows_any_name: bool,
    pub refuses_uploads: bool,
    notice: Option<String>,
    notice_until_ms: Millis,
}

impl Settings {
    fn from_fields(mut fields: HashMap<String, String>) -> Self {
        let mut take = |field| fields.remove(field).filter(|value| !value.is_empty());
        let words = |list: String| list.split(' ').map(String::from).collect();
        Self {
            name: take("name"),
            accent: take("accent"),
            logo: take("logo"),
            contact: take("contact"),
            closed_games: take("closed_games").map(words).unwrap_or_default(),
            allows_any_name: take("any_name").is_some(),
            refuses_uploads: take("no_uploads").is_some(),
            notice: take("notice"),
            notice_until_ms: take("notice_until_ms").and_then(|ms| ms.parse().ok()).unwrap_or(0),
        }
    }

    /// The notice for every screen, unless its time is up.
    pub fn notice(&self, now_ms: Millis) -> Option<&str> {
        self.notice.as_deref().filter(|_| now_ms < self.notice_until_ms)
    }

    pub fn is_open(&self, game: &str) -> bool {
        !self.closed_games.iter().any(|closed| closed == game)
    }
}

/// This node's copy of the [`Settings`].
pub(crate) struct LiveSettings {
    store: Store,
    latest: RwLock<Arc<Settings>>,
    /// Held during a read, so that a slow one cannot replace the answer of a later one.
    reading: Mutex<()>,
}

impl LiveSettings {
    pub async fn load(store: &Store) -> Result<Arc<Self>> {
        let live =
            Self { store: store.clone(), latest: RwLock::default(), reading: Mutex::default() };
        live.refresh().await?;
        Ok(Arc::new(live))
    }

    pub fn get(&self) -> Arc<Settings> {
        self.latest.read().unwrap().clone()
    }

    pub async fn refresh(&self) -> Result<()> {
        let _reading = self.reading.lock().await;
        let fields = self.store.query(&redis::Cmd::hgetall(keys::hall("settings"))).await?;
        *self.latest.write().unwrap() = Arc::new(Settings::from_fields(fields));
        Ok(())
    }

    /// Stores fields, together with the other writes of `call`. An empty value means the default.
    pub async fn write(&self, mut call: Call, fields: &[(&str, String)]) -> Result<()> {
        for (field, value) in fields {
            call.write("HSET", keys::hall("settings"), (field, value));
        }
        self.store.run::<()>(&call).await?;
        self.refresh().await
    }

    pub fn must_be_open(&self, game: &str) -> Result<(), Refusal> {
        let closed = || Refusal::forbidden("game_closed", "The hall does not offer that game now.");
        self.get().is_open(game).then_some(()).ok_or_else(closed)
    }
}
