//! What server functions use to read their request and answer it.

pub mod form;
mod qr;
pub(crate) mod queues;
pub mod session;

use parlour_service::Backend;
pub use qr::qr_svg;

/// Panics outside a page's rendering or a server function.
pub fn backend() -> Backend {
    leptos::prelude::expect_context()
}
