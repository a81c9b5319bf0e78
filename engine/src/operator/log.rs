//! The log of what operators have done.

use parlour_rules::{Millis, fair::Digest};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Operator, PAGE_SIZE, Page, Person, parse_skip};
use crate::{
    Result,
    store::{Script, keys, script},
};

const KEPT_ENTRIES: usize = 2_000;

#[derive(Clone, Copy, Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = OperatorAction)]
pub enum Action {
    Appoint,
    Revoke,
    Rename,
    Ban,
    LiftBan,
    Grant,
    Reset,
    Void,
    Audit,
    Backup,
    ReadCollusion,
    Notice,
    Settings,
    Logo,
    DismissReport,
    RemoveSet,
}

/// A stored format.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = OperatorLogEntry)]
pub struct LogEntry {
    pub at_ms: Millis,
    /// `null` for a command line.
    pub by: Option<Person>,
    pub action: Action,
    /// Whom it was done to, under the name that they had before.
    pub player: Option<Person>,
    /// The new name, the coins, the room, the notice, the settings or a set's title. It may be empty.
    pub detail: String,
}

impl Operator {
    /// Newest first.
    pub async fn log(&self, after: Option<&str>) -> Result<Page<LogEntry>> {
        let skip = parse_skip(after)?;
        let (first, last) = (skip as isize, (skip + PAGE_SIZE) as isize);
        let read = redis::Cmd::lrange(keys::hall("operator_log"), first, last);
        let lines: Vec<String> = self.hall.store().query(&read).await?;
        let Page { items, next } = Page::starting_at(skip, lines);
        // A newer node may have logged an action that this one does not know.
        let parse = |line: &String| serde_json::from_str(line.split_once(' ')?.1).ok();
        Ok(Page { items: items.iter().filter_map(parse).collect(), next })
    }

    pub(super) async fn note(
        &self,
        action: Action,
        player: Option<&Person>,
        detail: impl ToString,
    ) -> Result<()> {
        static LOG_ACTION: Script = script!("log_action");
        let (by, on) = (self.id(), player.map_or("", |player| player.player_id.as_str()));
        if self.by.is_some() {
            tracing::info!(operator = by, ?action, player = on, "an operator acted");
        }
        let (at_ms, detail) = (self.hall.now_ms(), detail.to_string());
        let request = format!("{by} {action:?} {on} {} {detail}", self.request);
        let tag = hex::encode(&Digest::of("operator", &[request.as_bytes()]).0[..8]);
        let entry =
            LogEntry { at_ms, by: self.by.clone(), action, player: player.cloned(), detail };
        let mut call = LOG_ACTION.call();
        call.key(keys::hall("operator_log"));
        self.hall.store().run(call.arg((tag, serde_json::to_string(&entry)?, KEPT_ENTRIES))).await
    }

    /// Empty at a command line.
    pub(super) fn id(&self) -> &str {
        self.by.as_ref().map_or("", |by| by.player_id.as_str())
    }
}
