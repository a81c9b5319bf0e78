//! The server's side of the app: what server functions and REST routes share.

mod cookies;
pub mod form;
mod response;
pub mod session;

use std::sync::Arc;

use parlour_engine::Hall;
use parlour_packs::Packs;
use parlour_rules::{bingo, poker, quiz};

/// In Leptos's context while a page renders or a server function runs, and Axum's state otherwise.
#[derive(Clone)]
pub struct Backend {
    pub hall: Hall,
    /// The quiz's birds and their media.
    pub packs: Packs,
    pub bingo: bingo::Clocks,
    pub poker: poker::Clocks,
    pub quiz: quiz::Clocks,
    /// A hash of the WASM, the CSS and `public/`. It changes with any of them.
    pub build: &'static str,
    /// The WASM files that each game's pages need, as a JSON object.
    pub parts: &'static str,
    /// Where players reach the hall, without a trailing slash, if that is known.
    pub public_url: Option<Arc<str>>,
    /// Where others on the local network reach it, under `--lan`.
    pub lan_url: Option<Arc<str>>,
}

impl Backend {
    pub fn current() -> Self {
        leptos::prelude::expect_context()
    }

    /// The URL of a file of `public/`, or of `parlour.css`. Browsers may cache it for ever.
    pub fn asset_url(&self, name: &str) -> String {
        format!("/assets/{}/{name}", self.build)
    }
}
