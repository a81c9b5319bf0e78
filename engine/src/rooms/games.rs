//! The list of games that a hall offers, by which the engine finds a game's rules from its name.

use std::{collections::HashMap, sync::Arc};

use parlour_rules::{
    Game, PlayerId, ReportsResults, SplitView,
    room::{Opening, Room},
    wire::check_commands,
};

use super::{any_room::AnyRoom, log::FirstEntry};
use crate::{Error, NoteTaker, Result};

/// The games that a hall offers.
pub struct Games {
    kinds: Vec<Kind>,
    snapshot_tag: String,
    pub(crate) note_takers: HashMap<&'static str, NoteTaker>,
}

impl Default for Games {
    fn default() -> Self {
        Self {
            kinds: Vec::new(),
            snapshot_tag: env!("RULES_HASH").into(),
            note_takers: HashMap::new(),
        }
    }
}

/// The functions of one game that do not need a loaded room.
#[derive(Clone, Copy)]
pub(super) struct Kind {
    name: &'static str,
    pub open: fn(first_entry: &str) -> Result<Arc<dyn AnyRoom>>,
    pub restore: fn(snapshot: &str) -> Result<Arc<dyn AnyRoom>>,
    pub record: fn(pages: &[&str], viewer: Option<&PlayerId>) -> Result<String>,
    verify: fn(record: &str) -> Result<Vec<String>, String>,
}

impl Games {
    /// Panics if one of the game's commands would be taken for the room's, so that such a game
    /// fails its first test.
    pub fn with<G: SplitView + ReportsResults>(mut self) -> Self {
        check_commands::<G>().unwrap_or_else(|clash| panic!("{clash}"));
        self.kinds.push(Kind {
            name: G::KIND,
            open: |first_entry| {
                let entry: FirstEntry<Opening<G::Settings>> = serde_json::from_str(first_entry)?;
                Ok(Arc::new(match entry.party {
                    Some(link) => Room::<G>::open_in_party(&entry.opening, link),
                    None => Room::open(&entry.opening),
                }))
            },
            restore: |snapshot| Ok(Arc::new(serde_json::from_str::<Room<G>>(snapshot)?)),
            record: |pages, viewer| {
                let pages = pages.iter().map(|page| serde_json::from_str(page));
                let record = G::record(&pages.collect::<Result<Vec<_>, _>>()?, viewer)?;
                Ok(serde_json::to_string(&record)?)
            },
            verify: |record| match serde_json::from_str(record) {
                Ok(record) => G::verify(&record),
                Err(error) => Err(format!("not a {} record: {error}", G::KIND)),
            },
        });
        self
    }

    pub fn with_note_taker<G: Game>(mut self, taker: NoteTaker) -> Self {
        self.note_takers.insert(G::KIND, taker);
        self
    }

    /// Names the build of game code that lives outside `parlour-rules`, such as by a hash of its
    /// source. Each call adds to the earlier ones.
    ///
    /// A room's stored snapshot is used only by a build with the same rules and the same ids. Any
    /// other replays the log, so a game's state is free to change shape between releases.
    pub fn with_build_id(mut self, id: &str) -> Self {
        self.snapshot_tag = format!("{} {id}", self.snapshot_tag);
        self
    }

    pub(super) fn snapshot_tag(&self) -> &str {
        &self.snapshot_tag
    }

    pub fn kinds(&self) -> impl Iterator<Item = &'static str> {
        self.kinds.iter().map(|kind| kind.name)
    }

    /// Checks a downloaded record of any of the games. Returns what it proved.
    pub fn verify(&self, record: &str) -> Result<Vec<String>, String> {
        #[derive(serde::Deserialize)]
        struct Label {
            game: String,
        }
        let label: Label =
            serde_json::from_str(record).map_err(|error| format!("not a game record: {error}"))?;
        (self.get(&label.game).map_err(|error| error.to_string())?.verify)(record)
    }

    pub(super) fn get(&self, name: &str) -> Result<Kind> {
        let kind = self.kinds.iter().find(|kind| kind.name == name).copied();
        kind.ok_or_else(|| Error::Internal(format!("this release has no game called {name:?}")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_snapshot_tag_depends_on_the_rules_and_every_build_id() {
        let tag = |ids: &[&str]| {
            ids.iter().fold(Games::default(), |games, id| games.with_build_id(id)).snapshot_tag
        };
        assert_eq!(tag(&[]), env!("RULES_HASH"));
        assert!(tag(&["a"]).contains(env!("RULES_HASH")));
        assert_ne!(tag(&["a"]), tag(&[]));
        assert_ne!(tag(&["a", "c"]), tag(&["b", "c"]));
        assert_ne!(tag(&["a", "b"]), tag(&["a", "c"]));
    }
}
