//! Bird packs for the quiz.
//!
//! A game needs only [`Packs`]: it yields the current [`Catalog`], which merges the built-in
//! birds with every installed pack, and the bytes behind a [`MediaKey`].
//!
//! ```
//! # tokio::runtime::Runtime::new().unwrap().block_on(async {
//! # let data_dir = tempfile::tempdir().unwrap();
//! use parlour_packs::{Packs, Status};
//!
//! let catalog = Packs::new(data_dir.path()).catalog().await;
//! let blackbird = catalog.find("Turdus merula").unwrap();
//! assert_eq!(blackbird.name("nl"), "Merel");
//! assert_eq!(blackbird.status_in("NL"), Some(Status::Common));
//! # });
//! ```

mod builtin;
mod catalog;
mod error;
mod fetch;
mod import;
mod live;
mod locale;
mod media;
mod pack;
mod pack_dir;
mod recent;
pub mod sets;
mod sheet;
mod sync;
mod taxon;
#[cfg(test)]
mod testing;
mod text;

pub use catalog::Catalog;
pub use error::{Error, read_within};
pub use fetch::{Fetch, Services};
pub use import::Import;
pub use live::Packs;
pub use locale::{WORLD, country_name, language_name};
pub use media::{Format, Media, MediaKey, MediaKind};
pub use pack::{Origin, Pack, PackName, Species, Status};
pub use pack_dir::{Installed, PackDir};
pub use recent::RecentFiles;
pub use sync::{PackVersion, SyncStore};
