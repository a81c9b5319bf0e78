//! What server functions use to read their request and answer it.

pub mod form;
pub mod session;

use parlour_service::Backend;

/// Panics outside a page's rendering or a server function.
pub fn backend() -> Backend {
    leptos::prelude::expect_context()
}
