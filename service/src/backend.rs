use std::{any::type_name, sync::Arc};

use axum::http::Extensions;
use parlour_engine::Hall;

use crate::game::ConfiguredGames;

/// One node's state. Routes get it as Axum's state, and pages from Leptos's context.
#[derive(Clone)]
pub struct Backend {
    pub hall: Hall,
    pub games: Arc<ConfiguredGames>,
    /// Values that the binary provides to games, looked up by type, such as the quiz's packs.
    pub resources: Arc<Extensions>,
    /// A hash of the WASM, the CSS, the texts and `public/`. It changes with any of them.
    pub build: &'static str,
    /// The WASM files that each game's pages need, as a JSON object.
    pub chunks: &'static str,
    /// Where players reach the hall, without a trailing slash, if that is known.
    pub public_url: Option<Arc<str>>,
    /// Where others on the local network reach it, under `--lan`.
    pub lan_url: Option<Arc<str>>,
}

impl Backend {
    /// The resource of this type. Panics if the binary did not provide one, which is a bug that no
    /// request can cause.
    pub fn resource<T: Send + Sync + 'static>(&self) -> &T {
        self.resources.get().unwrap_or_else(|| panic!("the backend has no {}", type_name::<T>()))
    }

    /// The games that the config file offers and the operator has not closed.
    pub fn open_games(&self) -> Vec<&'static str> {
        let settings = self.hall.settings();
        self.games.offered().map(|game| game.kind).filter(|kind| settings.is_open(kind)).collect()
    }

    /// The path of the operator's logo. It changes with the picture, so browsers may cache it.
    pub fn logo_url(&self) -> Option<String> {
        self.hall.settings().logo.as_ref().map(|hash| format!("/api/hall/logo?v={hash}"))
    }

    /// The URL of a file of `public/`, or of a stylesheet. Browsers may cache it for ever.
    pub fn asset_url(&self, name: &str) -> String {
        format!("/assets/{}/{name}", self.build)
    }
}
