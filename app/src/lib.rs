//! The router, the front page, accounts, and the list of games.
#![recursion_limit = "512"]

mod account;
mod console;
mod front_page;
mod games;
mod masthead;
mod router;
mod sets;
#[cfg(feature = "ssr")]
mod shell;
mod tv;

#[cfg(feature = "ssr")]
pub use games::SERVICES;
pub use games::load_shown;
pub use parlour_ui::{locale::language, text::install as install_texts};
pub use router::App;
#[cfg(feature = "ssr")]
pub use shell::shell;
