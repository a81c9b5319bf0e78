//! Saving and deleting sets.

use std::collections::BTreeSet;

use parlour_rules::{
    Millis, PlayerId, Refusal,
    sets::{Draft, FileId, Item, Needs, SetId, Summary},
};
use redis::Cmd;

use super::{
    PARTS, Sets, key,
    uploads::{RETIRED_MS, books_call, megabytes, member_full, over},
};
use crate::{
    ActionId, Caller, Error, Result, background,
    store::{Script, Store, keys, keys::Shard, script},
};

/// Lua can pass only so many values to one command.
const VALUES_PER_WRITE: usize = 500;

impl Sets<'_> {
    /// Makes a set. The same `request` again gives the same one.
    pub async fn create(
        &self,
        caller: &Caller,
        request: &ActionId,
        draft: Draft,
    ) -> Result<Summary> {
        self.must_be_member(caller).await?;
        let set = self.id_for(&caller.id, request.to_string().as_bytes(), SetId::DIGITS).parse()?;
        self.save(caller, request, set, Draft { revision: Some(0), ..draft }).await
    }

    /// Replaces a set's title and items.
    pub async fn replace(
        &self,
        caller: &Caller,
        request: &ActionId,
        set: &SetId,
        draft: Draft,
    ) -> Result<Summary> {
        let latest = self.owned(caller, set).await?.revision;
        let revision = Some(draft.revision.unwrap_or(latest).clamp(1, latest + 1));
        self.save(caller, request, set.clone(), Draft { revision, ..draft }).await
    }

    async fn save(
        &self,
        caller: &Caller,
        request: &ActionId,
        set: SetId,
        draft: Draft,
    ) -> Result<Summary> {
        static SAVE: Script = script!("save_set", "now", "uploads", "writes");
        self.actions.count(&caller.id)?;
        let (owner, limits) = (&caller.id, &self.hall.options().sets);
        let draft = background::run(move || Ok(draft.checked()?)).await?;
        let files = Vec::from_iter(BTreeSet::from_iter(draft.items.iter().flat_map(Item::files)));
        let bytes = self.size_of(owner, &draft, &files).await?;
        if bytes > megabytes(limits.set_mb) {
            return Err(over("set_too_large", "A set's pictures and sounds", limits.set_mb).into());
        }
        let summary = draft.summary(set.clone(), owner.clone(), bytes, self.hall.now_ms());
        let stored = |(place, item): (usize, &Item)| {
            Ok((item.id.clone(), serde_json::to_string(&(place, item))?))
        };
        let items = draft.items.iter().enumerate().map(stored).collect::<Result<Vec<_>>>()?;
        let text_bytes: usize = items.iter().map(|(id, item)| id.len() + item.len()).sum();
        self.must_have_room(text_bytes as u64).await?;

        let mut call = books_call(&SAVE, owner);
        call.key(key("set", &set)).key(key("set_files", &set));
        call.key(keys::player(owner, "sets")).key(keys::player(owner, "account"));
        call.arg((set.as_str(), request.to_string(), summary.revision));
        call.arg((serde_json::to_string(&summary)?, serde_json::to_string(&files)?, text_bytes));
        call.arg((limits.per_member, megabytes(limits.member_mb), RETIRED_MS));
        call.write("ZADD", Shard::of_player(owner).key("set_list"), (0, set.as_str()));
        call.write("DEL", key("set_items", &set), None::<&str>);
        for items in items.chunks(VALUES_PER_WRITE) {
            call.write("HSET", key("set_items", &set), items);
        }
        for (part, needs) in [("set_pictures", Needs::Picture), ("set_sounds", Needs::Sound)] {
            call.write("DEL", key(part, &set), None::<&str>);
            let having = draft.items.iter().filter(|item| item.has(needs));
            for ids in Vec::from_iter(having.map(|item| &item.id)).chunks(VALUES_PER_WRITE) {
                call.write("SADD", key(part, &set), ids);
            }
        }
        let refusal = match self.store.run::<String>(&call).await?.as_str() {
            "saved" => return Ok(summary),
            "repeated" => return self.summary(&set).await,
            "no_account" => return Err(Error::no_such_player()),
            "no_file" => FileId::not_found(),
            "full" => member_full(limits),
            "too_many" => {
                let message = format!("A member has at most {} sets.", limits.per_member);
                Refusal::conflict("too_many_sets", message).with("limit", limits.per_member)
            }
            _ if summary.revision == 1 => Refusal::key_reused(),
            _ => Refusal::conflict("set_changed", "The set has been changed since you opened it."),
        };
        Err(refusal.into())
    }

    /// The size of a draft's files, which must all be the owner's uploads.
    async fn size_of(&self, owner: &PlayerId, draft: &Draft, files: &[&FileId]) -> Result<u64> {
        let sizes = self.upload_sizes(owner, files).await?;
        let Some((missing, _)) = files.iter().zip(&sizes).find(|(_, size)| size.is_none()) else {
            return Ok(sizes.into_iter().flatten().sum());
        };
        let place = draft.items.iter().position(|item| item.files().any(|file| file == *missing));
        Err(Item::at_fault(place.unwrap_or(0) + 1, FileId::not_found()).into())
    }

    pub async fn delete(&self, caller: &Caller, set: &SetId) -> Result<()> {
        self.actions.count(&caller.id)?;
        self.owned(caller, set).await?;
        delete(self.store, &caller.id, set, RETIRED_MS).await
    }

    /// Deletes a set, and at once the files that no other set uses, even from live games.
    pub(crate) async fn remove(&self, set: &Summary) -> Result<()> {
        let files: Vec<String> =
            self.store.query(&Cmd::smembers(key("set_files", &set.id))).await?;
        delete(self.store, &set.owner, &set.id, 0).await?;
        for file in files {
            self.drop_if_due(&set.owner, &file.parse()?).await?;
        }
        Ok(())
    }
}

/// Deletes all of a player's sets. Their files stay for as long as a live game may show them.
pub(crate) async fn delete_all(store: &Store, owner: &PlayerId) -> Result<()> {
    for set in store.query::<Vec<String>>(&Cmd::smembers(keys::player(owner, "sets"))).await? {
        delete(store, owner, &set.parse()?, RETIRED_MS).await?;
    }
    Ok(())
}

async fn delete(store: &Store, owner: &PlayerId, set: &SetId, files_stay_ms: Millis) -> Result<()> {
    static DELETE: Script = script!("delete_set", "now", "uploads", "writes");
    let mut call = books_call(&DELETE, owner);
    call.key(key("set", set)).key(key("set_files", set)).arg(files_stay_ms);
    for part in PARTS {
        call.write("DEL", key(part, set), None::<&str>);
    }
    call.write("SREM", keys::player(owner, "sets"), set.as_str());
    store.run(call.write("ZREM", Shard::of_player(owner).key("set_list"), set.as_str())).await
}
