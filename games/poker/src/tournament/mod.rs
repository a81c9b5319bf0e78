//! Hold'em tournaments. They are a game of their own in the hall's list, and live in this crate
//! because they draw its tables. Their rules are in [`parlour_rules::tournament`].

mod editor;
mod entrance;
mod finish;
mod lobby;
mod pages;
mod panels;
mod playing;
#[cfg(feature = "ssr")]
mod service;
mod tv;

pub use pages::Pages;
#[cfg(feature = "ssr")]
pub use service::Service;

type Room = parlour_ui::room::GameRoom<parlour_rules::tournament::Tournament>;
