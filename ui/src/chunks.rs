//! Each game's pages are a chunk of the WASM that a browser fetches when it first needs them.
//! `server/build/bundle.rs` splits the WASM into these chunks.

use std::{pin::Pin, sync::OnceLock};

use futures_util::future::join3;
use leptos::{prelude::*, task::spawn_local, wasm_split::SplitLoaderError};
use leptos_meta::{Meta, Title};
use web_sys::RequestInit;

use crate::{browser, game::Screen, locale, text};

const RETRY_MS: [u32; 4] = [500, 1_000, 3_000, 10_000];
/// How often to look whether a stylesheet has been applied, before going on without it.
const STYLE_CHECKS: usize = 100;

pub type Pages = fn(Screen) -> AnyView;
pub type Fetched = Result<Pages, SplitLoaderError>;

type Fetch = fn() -> Pin<Box<dyn Future<Output = Fetched>>>;

pub struct Chunk {
    name: &'static str,
    pages: &'static OnceLock<Pages>,
    fetch: Fetch,
    #[cfg(not(feature = "hydrate"))]
    built_in: Pages,
}

/// Makes the chunk `$name`, which takes `$pages` and all the code that nothing else uses.
#[macro_export]
macro_rules! chunk {
    ($name:ident, $pages:expr) => {{
        use $crate::chunks::{Chunk, Fetched, Pages};

        static PAGES: std::sync::OnceLock<Pages> = std::sync::OnceLock::new();

        #[leptos::wasm_split::wasm_split($name, fallible, wasm_split_path = leptos::wasm_split)]
        fn $name() -> Fetched {
            Ok($pages)
        }

        Chunk::new(stringify!($name), &PAGES, || Box::pin($name()), $pages)
    }};
}

impl Chunk {
    /// For [`chunk!`](crate::chunk!). Only the server keeps `_built_in`. The browser's build ignores
    /// it, because a reference to the pages would pull their code into the main WASM file.
    pub const fn new(
        name: &'static str,
        pages: &'static OnceLock<Pages>,
        fetch: Fetch,
        _built_in: Pages,
    ) -> Self {
        Self {
            name,
            pages,
            fetch,
            #[cfg(not(feature = "hydrate"))]
            built_in: _built_in,
        }
    }

    pub fn show(&'static self, screen: Screen) -> AnyView {
        let shown = match self.loaded() {
            Some(pages) => pages(screen),
            None => self.show_when_fetched(screen),
        };
        view! { <Meta name="chunk" content=self.name /> {shown} }.into_any()
    }

    fn show_when_fetched(&'static self, screen: Screen) -> AnyView {
        let fetched = RwSignal::new(None::<Pages>);
        spawn_local(async move {
            match self.load().await {
                Some(pages) => _ = fetched.try_set(Some(pages)),
                // After an upgrade the server no longer has this build's chunks, so load the new one.
                None if !fetched.is_disposed() => browser::reload(),
                None => {}
            }
        });
        let shown = move || {
            match fetched.get() {
            Some(pages) => untrack(|| pages(screen.clone())),
            None => view! {
                <Title text=text!("widgets.loading.title") />
                <div class="page arriving" role="status"><h1>{text!("widgets.loading.heading")}</h1></div>
            }
            .into_any(),
        }
        };
        shown.into_any()
    }

    /// Fetches the chunk ahead of need, at the visitor's first touch or key.
    pub fn prefetch(&'static self) {
        let asked = StoredValue::new(false);
        for touch in ["pointerdown", "keydown"] {
            browser::listen(touch, move |_| {
                if !std::mem::replace(&mut asked.write_value(), true) {
                    spawn_local(async { _ = self.load().await });
                }
            });
        }
    }

    fn loaded(&self) -> Option<Pages> {
        #[cfg(not(feature = "hydrate"))]
        self.pages.get_or_init(|| self.built_in);
        self.pages.get().copied()
    }

    async fn load(&self) -> Option<Pages> {
        if let Some(pages) = self.pages.get() {
            return Some(*pages);
        }
        let (build, language) = (browser::page_data("build")?, locale::language());
        let path = format!("/assets/{build}/texts/{}/{}.json", language.code(), self.name);
        let request = RequestInit::new();
        let (pages, texts, styles) =
            join3((self.fetch)(), browser::fetch(&path, &request), load_styles()).await;
        styles?;
        let (pages, (_, texts)) = (pages.ok()?, texts.filter(|(is_ok, _)| *is_ok)?);
        text::install(language, &texts).ok()?;
        Some(*self.pages.get_or_init(|| pages))
    }
}

/// Turns on the games' stylesheet, which a visit that began on the front page has not fetched.
async fn load_styles() -> Option<()> {
    let link = browser::window()?.document()?.get_element_by_id("game-styles")?;
    if link.has_attribute("disabled") {
        // A link that fails never tries again, so the file goes into the browser's cache first.
        let fetched = browser::fetch(&link.get_attribute("href")?, &RequestInit::new()).await;
        fetched.filter(|(is_ok, _)| *is_ok)?;
    }
    link.remove_attribute("disabled").ok()?;
    for _ in 0..STYLE_CHECKS {
        if js_sys::Reflect::get(&link, &"sheet".into()).is_ok_and(|sheet| sheet.is_object()) {
            break;
        }
        browser::sleep(20).await;
    }
    Some(())
}

/// Fetches the chunk that the server's page was drawn with, as hydration cannot wait for it.
/// Returns whether the page can now be hydrated.
pub async fn load_shown(mut chunks: impl Iterator<Item = &Chunk>, name: Option<String>) -> bool {
    let Some(chunk) = chunks.find(|chunk| Some(chunk.name) == name.as_deref()) else {
        return true;
    };
    let mut waits_ms = RETRY_MS.into_iter();
    while chunk.load().await.is_none() {
        let Some(wait_ms) = waits_ms.next() else { return false };
        browser::sleep(wait_ms).await;
    }
    true
}
