//! The WASM entry point.
#![cfg(target_arch = "wasm32")]
#![recursion_limit = "512"]

/// `texts` is the hall's own texts as JSON, and `chunk` names the game that the page shows, if any.
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn hydrate(texts: &str, chunk: Option<String>) {
    console_error_panic_hook::set_once();
    // Without its texts, the page is more use as the server drew it.
    if parlour_app::install_texts(parlour_app::language(), texts).is_err() {
        return;
    }
    wasm_bindgen_futures::spawn_local(async {
        if parlour_app::load_shown(chunk).await {
            leptos::mount::hydrate_body(parlour_app::App);
        }
    });
}
