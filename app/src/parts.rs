//! Each game's pages are a part of the WASM that a browser fetches when it first needs them.
//! `server/build/bundle.rs` makes the cuts.

use std::{pin::Pin, sync::OnceLock};

use leptos::{prelude::*, task::spawn_local, wasm_split::SplitLoaderError};
use leptos_meta::{Meta, Title};

use crate::{
    browser,
    games::{GAMES, Screen},
};

const RETRY_MS: [u32; 4] = [500, 1_000, 3_000, 10_000];

pub(crate) type Pages = fn(Screen) -> AnyView;
pub(crate) type Fetched = Result<Pages, SplitLoaderError>;

pub(crate) struct Part {
    pub name: &'static str,
    pub pages: &'static OnceLock<Pages>,
    pub fetch: fn() -> Pin<Box<dyn Future<Output = Fetched>>>,
    #[cfg(not(feature = "hydrate"))]
    pub built_in: Pages,
}

/// The part `$name`, which takes `$pages` and all the code that nothing else uses.
macro_rules! part {
    ($name:ident, $pages:expr) => {{
        use $crate::parts::{Fetched, Pages};

        static PAGES: std::sync::OnceLock<Pages> = std::sync::OnceLock::new();

        #[leptos::wasm_split::wasm_split($name, fallible, wasm_split_path = leptos::wasm_split)]
        fn $name() -> Fetched {
            Ok($pages)
        }

        Part {
            name: stringify!($name),
            pages: &PAGES,
            fetch: || Box::pin($name()),
            #[cfg(not(feature = "hydrate"))]
            built_in: $pages,
        }
    }};
}
pub(crate) use part;

impl Part {
    pub fn show(&'static self, screen: Screen) -> AnyView {
        let shown = match self.at_hand() {
            Some(pages) => pages(screen),
            None => self.show_when_fetched(screen),
        };
        view! { <Meta name="part" content=self.name /> {shown} }.into_any()
    }

    fn show_when_fetched(&'static self, screen: Screen) -> AnyView {
        let fetched = RwSignal::new(None::<Pages>);
        spawn_local(async move {
            match self.load().await {
                Some(pages) => _ = fetched.try_set(Some(pages)),
                // An upgrade takes away the parts of the build that this tab began with.
                None if !fetched.is_disposed() => browser::reload(),
                None => {}
            }
        });
        let shown = move || match fetched.get() {
            Some(pages) => untrack(|| pages(screen.clone())),
            None => view! {
                <Title text="Setting up" />
                <div class="page arriving" role="status"><h1>"Setting up the game…"</h1></div>
            }
            .into_any(),
        };
        shown.into_any()
    }

    /// Fetches the part ahead of need, at the visitor's first touch or key.
    pub fn expect(&'static self) {
        let asked = StoredValue::new(false);
        for touch in ["pointerdown", "keydown"] {
            browser::listen(touch, move |_| {
                if !std::mem::replace(&mut asked.write_value(), true) {
                    spawn_local(async { _ = self.load().await });
                }
            });
        }
    }

    fn at_hand(&self) -> Option<Pages> {
        #[cfg(not(feature = "hydrate"))]
        self.pages.get_or_init(|| self.built_in);
        self.pages.get().copied()
    }

    async fn load(&self) -> Option<Pages> {
        let pages = (self.fetch)().await.ok()?;
        Some(*self.pages.get_or_init(|| pages))
    }
}

/// Fetches the part that the server's page was drawn with, as hydration cannot wait for it.
/// Returns whether the page can now be hydrated.
pub async fn load_shown(name: Option<String>) -> bool {
    let Some(game) = GAMES.iter().find(|game| Some(game.part.name) == name.as_deref()) else {
        return true;
    };
    let mut waits_ms = RETRY_MS.into_iter();
    while game.part.load().await.is_none() {
        let Some(wait_ms) = waits_ms.next() else { return false };
        browser::sleep(wait_ms).await;
    }
    true
}
