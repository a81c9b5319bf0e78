//! Uploaded files, and the limits on them.
//!
//! A file is a draft's until a saved set uses it, and is retired when no set does any more. Drafts'
//! and retired files are loose: the sweep deletes them when their time is up.

use futures_util::future::try_join_all;
use parlour_rules::{DAY_MS, Millis, PlayerId, Refusal, fair::Digest, sets::FileId};
use redis::{Cmd, cmd};
use serde::Serialize;
use utoipa::ToSchema;

use super::{SetLimits, Sets};
use crate::{
    Caller, Result,
    store::{Call, Script, keys, keys::Shard, script},
};

/// As long as a room can live.
pub(super) const RETIRED_MS: Millis = 2 * DAY_MS;
const DRAFT_MS: Millis = 7 * DAY_MS;
/// Keeps a member from storing a great many tiny files.
const MAX_FILES: usize = 20_000;
const BATCH: isize = 1_000;

/// What a member may store, and how much of it they have used.
#[derive(Serialize, ToSchema)]
#[schema(as = SetAllowance)]
pub struct Allowance {
    /// False if the operator has turned uploads off.
    pub uploads: bool,
    pub sets: u32,
    pub file_bytes: u64,
    pub set_bytes: u64,
    pub member_bytes: u64,
    pub used_bytes: u64,
}

pub(super) fn megabytes(count: u32) -> u64 {
    u64::from(count) << 20
}

pub(super) fn over(code: &'static str, what: &str, limit_mb: u32) -> Refusal {
    Refusal::conflict(code, format!("{what} take at most {limit_mb} MB."))
        .with("limit_mb", limit_mb)
}

pub(super) fn member_full(limits: &SetLimits) -> Refusal {
    over("member_full", "A member's sets and uploads", limits.member_mb)
}

/// Starts a call to a script that uses `lua/lib/uploads.lua`.
pub(super) fn books_call(script: &'static Script, owner: &PlayerId) -> Call {
    let (mut call, shard) = (script.call(), Shard::of_player(owner));
    call.key(keys::player(owner, "uploads"));
    call.key(shard.key("loose_uploads")).key(shard.key("set_bytes")).arg(owner.as_str());
    call
}

fn content_key(file: &FileId) -> String {
    keys::named("file", file.name())
}

impl Sets<'_> {
    pub async fn allowance(&self, player: &PlayerId) -> Result<Allowance> {
        let limits = &self.hall.options().sets;
        let used: Option<u64> =
            self.store.query(&Cmd::hget(keys::player(player, "uploads"), "used")).await?;
        Ok(Allowance {
            uploads: !self.hall.settings().refuses_uploads,
            sets: limits.per_member,
            file_bytes: megabytes(limits.file_mb),
            set_bytes: megabytes(limits.set_mb),
            member_bytes: megabytes(limits.member_mb),
            used_bytes: used.unwrap_or(0),
        })
    }

    /// The refusals that do not depend on the file, so that they can come before it is sent.
    pub async fn may_upload(&self, caller: &Caller) -> Result<()> {
        self.must_be_member(caller).await?;
        let allowance = self.allowance(&caller.id).await?;
        if !allowance.uploads {
            let message = "This hall takes no pictures or sounds.";
            return Err(Refusal::forbidden("uploads_off", message).into());
        }
        if allowance.used_bytes >= allowance.member_bytes {
            return Err(member_full(&self.hall.options().sets).into());
        }
        self.must_have_room(1).await
    }

    /// Stores a file that has been checked and cleaned. The same file again gets the same id.
    pub async fn upload(&self, caller: &Caller, mime: &str, bytes: &[u8]) -> Result<FileId> {
        static ADD: Script = script!("add_upload", "now", "uploads");
        let (limits, content) = (&self.hall.options().sets, Digest::of("upload", &[bytes]));
        let file = FileId::new(&self.id_for(&caller.id, &content.0, FileId::UPLOAD_DIGITS), mime)?;
        self.must_have_room(bytes.len() as u64).await?;
        let mut call = books_call(&ADD, &caller.id);
        call.arg((file.as_str(), bytes.len(), megabytes(limits.member_mb), MAX_FILES, DRAFT_MS));
        if !self.store.run::<bool>(&call).await? {
            return Err(member_full(limits).into());
        }
        self.hall.bundles().put_lasting_file(file.name(), bytes).await?;
        Ok(file)
    }

    /// Gives up a draft's file, so that it no longer counts. A file that a set uses stays as it is.
    pub async fn discard(&self, caller: &Caller, file: &FileId) -> Result<()> {
        static DISCARD: Script = script!("discard_upload", "now", "uploads");
        self.store.run(books_call(&DISCARD, &caller.id).arg((file.as_str(), RETIRED_MS))).await
    }

    pub async fn has_uploaded(&self, player: &PlayerId, file: &FileId) -> Result<bool> {
        self.store.query(&Cmd::hexists(keys::player(player, "uploads"), file.as_str())).await
    }

    /// Whether an upload is still stored.
    pub async fn has_file(&self, file: &FileId) -> Result<bool> {
        self.store.query(&Cmd::exists(content_key(file))).await
    }

    /// `None` for each file that is not the owner's.
    pub async fn upload_sizes(
        &self,
        owner: &PlayerId,
        files: &[&FileId],
    ) -> Result<Vec<Option<u64>>> {
        if files.is_empty() {
            return Ok(Vec::new());
        }
        let names = Vec::from_iter(files.iter().map(|file| file.as_str()));
        let entries: Vec<Option<String>> =
            self.store.query(cmd("HMGET").arg(keys::player(owner, "uploads")).arg(names)).await?;
        Ok(entries.iter().map(|entry| entry.as_ref()?.split(' ').next()?.parse().ok()).collect())
    }

    /// The shards are read one by one, so uploads at the same moment can together pass the limit.
    pub(super) async fn must_have_room(&self, bytes: u64) -> Result<()> {
        let read = async |shard: Shard| self.store.query(&Cmd::get(shard.key("set_bytes"))).await;
        let parts: Vec<Option<u64>> = try_join_all(Shard::all().map(read)).await?;
        let limit_mb = self.hall.options().sets.hall_mb;
        if parts.into_iter().flatten().sum::<u64>() + bytes > megabytes(limit_mb) {
            return Err(over("hall_full", "This hall is full: its sets", limit_mb).into());
        }
        Ok(())
    }

    /// Deletes a batch of the loose files whose time is up.
    pub(crate) async fn drop_loose_files(&self, shard: Shard) -> Result<()> {
        let due =
            Cmd::zrangebyscore_limit(shard.key("loose_uploads"), 0, self.hall.now_ms(), 0, BATCH);
        for entry in self.store.query::<Vec<String>>(&due).await? {
            let (owner, file) = entry.split_once(' ').unwrap_or_default();
            self.drop_if_due(&owner.parse()?, &file.parse()?).await?;
        }
        Ok(())
    }

    pub(super) async fn drop_if_due(&self, owner: &PlayerId, file: &FileId) -> Result<()> {
        static DROP: Script = script!("drop_upload", "now", "uploads");
        self.store.run(books_call(&DROP, owner).key(content_key(file)).arg(file.as_str())).await
    }
}
