//! The bird quiz's pages and operations.

mod menu;
#[cfg(feature = "ssr")]
pub mod ops;
#[cfg(feature = "ssr")]
pub mod pool;

pub use menu::Menu;
