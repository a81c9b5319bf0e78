//! Members' own sets, and the files that they upload for them.
//!
//! The id of a set or a file is chosen to fall in its owner's shard. One script can therefore check
//! a member's limits and change a set, and yet the id alone leads to the keys.

mod save;
mod uploads;

use futures_util::future::try_join_all;
use parlour_rules::{
    Name, PlayerId, Refusal,
    fair::Digest,
    sets::{Item, Needs, SetId, Summary},
};
use redis::{Cmd, cmd};
pub(crate) use save::delete_all;
use serde::Deserialize;
pub use uploads::Allowance;

use crate::{
    Caller, Hall, Result,
    rate::ActionLimit,
    signing_key::SigningKey,
    store::{Store, keys, keys::Shard},
};

/// The keys that are deleted with a set.
const PARTS: &[&str] = &["set", "set_items", "set_pictures", "set_sounds", "set_files"];

/// The `[sets]` of the config file.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SetLimits {
    pub per_member: u32,
    /// A file as it is sent. A photo is stored much smaller.
    pub file_mb: u32,
    pub set_mb: u32,
    pub member_mb: u32,
    pub hall_mb: u32,
}

impl Default for SetLimits {
    fn default() -> Self {
        Self { per_member: 50, file_mb: 16, set_mb: 100, member_mb: 200, hall_mb: 1024 }
    }
}

/// Making, reading and deleting sets.
pub struct Sets<'a> {
    pub(crate) hall: &'a Hall,
    pub(crate) store: &'a Store,
    pub(crate) key: &'a SigningKey,
    pub(crate) actions: &'a ActionLimit,
}

fn key(part: &str, set: &SetId) -> String {
    keys::named(part, set.as_str())
}

impl Sets<'_> {
    pub async fn summary(&self, set: &SetId) -> Result<Summary> {
        let stored: Option<String> =
            self.store.query(&Cmd::hget(key("set", set), "summary")).await?;
        Ok(serde_json::from_str(&stored.ok_or_else(SetId::not_found)?)?)
    }

    /// The summary, if the set is the caller's.
    pub async fn owned(&self, caller: &Caller, set: &SetId) -> Result<Summary> {
        let summary = self.summary(set).await?;
        if summary.owner != caller.id {
            return Err(
                Refusal::forbidden("not_your_set", "Only a set's owner can do that.").into()
            );
        }
        Ok(summary)
    }

    pub async fn owner_name(&self, set: &Summary) -> Result<Option<Name>> {
        let read = Cmd::hget(keys::player(&set.owner, "account"), "name");
        let name: Option<String> = self.store.query(&read).await?;
        Ok(name.as_deref().map(Name::stored).transpose()?)
    }

    /// A player's sets, the last changed first.
    pub async fn list(&self, owner: &PlayerId) -> Result<Vec<Summary>> {
        let ids = self.store.query(&Cmd::smembers(keys::player(owner, "sets"))).await?;
        let mut sets = self.summaries(ids).await?;
        sets.sort_by_key(|set| std::cmp::Reverse(set.changed_ms));
        Ok(sets)
    }

    /// Leaves out the sets that have been deleted meanwhile.
    pub(crate) async fn summaries(&self, ids: Vec<String>) -> Result<Vec<Summary>> {
        let read = async |id: String| match self.summary(&id.parse()?).await {
            Err(error) if error.has_code("set_not_found") => Ok(None),
            summary => summary.map(Some),
        };
        Ok(try_join_all(ids.into_iter().map(read)).await?.into_iter().flatten().collect())
    }

    /// Every item, in the owner's order.
    pub async fn items(&self, set: &SetId) -> Result<Vec<Item>> {
        let stored: Vec<String> = self.store.query(&Cmd::hvals(key("set_items", set))).await?;
        let mut placed = stored.iter().map(|it| parse(it)).collect::<Result<Vec<_>>>()?;
        placed.sort_by_key(|(place, _)| *place);
        Ok(placed.into_iter().map(|(_, item)| item).collect())
    }

    /// The items with these ids that the set still has.
    pub async fn some_items(&self, set: &SetId, ids: &[String]) -> Result<Vec<Item>> {
        if ids.is_empty() {
            return Ok(Vec::new());
        }
        let stored: Vec<Option<String>> =
            self.store.query(cmd("HMGET").arg(key("set_items", set)).arg(ids)).await?;
        stored.iter().flatten().map(|it| Ok(parse(it)?.1)).collect()
    }

    /// Up to `count` items in random order. Only those are read, however large the set is.
    pub async fn sample(&self, set: &SetId, needs: Needs, count: usize) -> Result<Vec<Item>> {
        let (command, part) = match needs {
            Needs::Label => ("HRANDFIELD", "set_items"),
            Needs::Picture => ("SRANDMEMBER", "set_pictures"),
            Needs::Sound => ("SRANDMEMBER", "set_sounds"),
        };
        let mut ids: Vec<String> =
            self.store.query(cmd(command).arg(key(part, set)).arg(count)).await?;
        // Redis gives a small set in its stored order.
        crate::random::seed().dice("sets/sample", &[]).shuffle(&mut ids);
        let mut items = self.some_items(set, &ids).await?;
        // An edit may have come between the two reads.
        items.retain(|item| item.has(needs));
        Ok(items)
    }

    /// Fails for a guest, whose account is deleted when they stay away.
    pub async fn must_be_member(&self, caller: &Caller) -> Result<()> {
        let accounts = self.hall.accounts();
        if accounts.issuer().is_none() && accounts.login_of(&caller.id).await?.is_none() {
            let message = "Only a member with a password can make a set. Add a password first.";
            return Err(Refusal::forbidden("members_only", message).into());
        }
        Ok(())
    }

    /// Counts a costly request that stores nothing against the caller's actions.
    pub fn count_action(&self, caller: &Caller) -> Result<()> {
        self.actions.count(&caller.id)
    }

    /// An id in the owner's shard that follows from `request`, and that only the hall can work out.
    fn id_for(&self, owner: &PlayerId, request: &[u8], digits: usize) -> String {
        let parts = [self.key.as_bytes(), owner.as_str().as_bytes(), b" ", request];
        let mut digest = Digest::of("sets", &parts);
        loop {
            let id = String::from(digest)[..digits].to_owned();
            if Shard::of(id.as_bytes()) == Shard::of_player(owner) {
                return id;
            }
            digest = Digest::of("sets", &[&digest.0]);
        }
    }
}

/// An item is stored with its place in the set.
fn parse(stored: &str) -> Result<(usize, Item)> {
    Ok(serde_json::from_str(stored)?)
}
