//! The WASM entry point.
#![cfg(target_arch = "wasm32")]
#![recursion_limit = "512"]

/// `part` names the game that the page shows, if any.
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn hydrate(part: Option<String>) {
    console_error_panic_hook::set_once();
    wasm_bindgen_futures::spawn_local(async {
        if parlour_app::load_shown(part).await {
            leptos::mount::hydrate_body(parlour_app::App);
        }
    });
}
