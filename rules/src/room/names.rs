//! Keeps the names in one room distinct.
//!
//! A name is made distinct before it goes into the log, so every view, record and chat line has it.

use std::{
    collections::{HashMap, HashSet},
    sync::{Arc, Mutex, PoisonError},
};

use super::Lobby;
use crate::{Name, PlayerId};

/// Someone who has left still shows in the chat and the results, so their name stays taken. This
/// bounds the list at a table that people come and go from for hours.
const FORMER_NAMES_KEPT: usize = 32;

/// With fewer names than this, folding them all again is quick enough.
const REMEMBER_FROM: usize = 32;

/// A cache of [`Name::folded`] that all copies of a lobby share. Without it, each join of a room of
/// 1,000 would spend milliseconds on folding the same names.
#[derive(Clone, Debug, Default)]
pub(super) struct FoldedNames(Arc<Mutex<HashMap<Name, Arc<str>>>>);

impl FoldedNames {
    fn of(&self, names: &[&Name]) -> HashSet<Arc<str>> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let fold = |name: &&Name| {
            known.entry(Name::clone(name)).or_insert_with(|| name.folded().into()).clone()
        };
        let folded = names.iter().map(fold).collect();
        if names.len() < REMEMBER_FROM || known.len() > 2 * names.len() {
            *known = HashMap::new();
        }
        folded
    }
}

impl Lobby {
    /// `name`, or if another player here goes by it, the first free one of "name (2)", "name (3)"...
    pub(super) fn distinct_name(&self, player: &PlayerId, name: Name) -> Name {
        let members = self.members.iter().map(|member| (&member.id, &member.name));
        let former = self.former_names.iter().map(|(id, name)| (id, name));
        let others = members.chain(former).filter(|(id, _)| *id != player);
        let taken = self.folded_names.of(&Vec::from_iter(others.map(|(_, name)| name)));
        let is_free = |name: &Name| !taken.contains(name.folded().as_str());
        if is_free(&name) {
            return name;
        }
        (2..taken.len() + 3)
            .filter_map(|number| numbered(&name, number))
            .find(is_free)
            .unwrap_or(name)
    }

    #[cfg(test)]
    pub(crate) fn former_members(&self) -> impl Iterator<Item = &PlayerId> {
        self.former_names.iter().map(|(player, _)| player)
    }

    /// Call it before a member leaves or takes a new name.
    pub(super) fn remember_name(&mut self, player: &PlayerId) {
        let Some(member) = self.member(player).filter(|member| !member.bot) else { return };
        let entry = (player.clone(), member.name.clone());
        self.former_names.retain(|former| *former != entry);
        self.former_names.insert(0, entry);
        self.former_names.truncate(FORMER_NAMES_KEPT);
    }
}

fn numbered(name: &Name, number: usize) -> Option<Name> {
    let suffix = format!(" ({number})");
    let stem: String = name.as_str().chars().take(Name::MAX_CHARS - suffix.len()).collect();
    format!("{}{suffix}", stem.trim_end()).parse().ok()
}
