//! Carries letters between rooms. A letter enters its sender's outbox in the same script as the
//! step that wrote it, and leaves once the other room's log has it, so a crash cannot lose it.

use std::sync::Arc;

use futures_util::future::join_all;
use parlour_rules::{RefusalKind, RoomId, room::Letter};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use tokio::task::JoinHandle;

use super::{Registry, any_room::AnyInput, commit::Proposal, log::Author};
use crate::{
    Error, Result,
    error::Code,
    ledger::Delivery,
    store::{keys, keys::Shard},
};

/// A letter as an outbox holds it.
#[derive(Serialize, Deserialize)]
pub(crate) struct PostedLetter {
    pub from: RoomId,
    /// Unique among the sender's letters. It serves as an action id, so a repeat changes nothing.
    pub id: String,
    pub letter: Letter,
}

impl Registry {
    /// Starts to deliver letters that have just been stored. The sweep retries any that fail.
    pub(super) fn post_letters(
        self: &Arc<Self>,
        shard: Shard,
        lines: Vec<String>,
    ) -> JoinHandle<()> {
        let registry = self.clone();
        tokio::spawn(async move { _ = registry.deliver_letters(shard, &lines).await })
    }

    /// Delivers letters from `shard`'s outbox. One failure does not stop the others.
    pub(crate) async fn deliver_letters(
        self: &Arc<Self>,
        shard: Shard,
        lines: &[String],
    ) -> Result<()> {
        let deliver = async |line: &String| {
            let Delivery::Letter(posted) = serde_json::from_str(line)? else { return Ok(()) };
            match self.hand_over(&posted).await {
                Err(Error::Refused(refusal)) if refusal.kind == RefusalKind::Fault => {
                    tracing::error!(room = %posted.letter.to, %refusal, "a letter was dropped");
                }
                // A refusal means that the room has ended or is gone, so a retry would not help.
                Ok(()) | Err(Error::Refused(_)) => {}
                Err(error) => return Err(error),
            }
            self.context.store.query::<()>(&redis::Cmd::zrem(shard.key("outbox"), line)).await
        };
        join_all(lines.iter().map(deliver)).await.into_iter().collect()
    }

    async fn hand_over(self: &Arc<Self>, posted: &PostedLetter) -> Result<()> {
        let PostedLetter { from, id, letter } = posted;
        let author = Author { player: from.to_string().parse()?, action: id.clone(), origin: None };
        let input = AnyInput::Letter { from: *from, body: letter.body.clone() };
        let proposal = Proposal { author: Some(author), ..Proposal::of(input) };
        match (self.propose(letter.to, &proposal).await, &letter.child) {
            (Err(error), Some(child)) if error.is(Code::RoomNotFound) => {
                let settings = RawValue::from_string(child.settings.clone())?;
                let (access, now_ms) = (child.access.clone(), self.context.clock.now_ms());
                self.context
                    .logs
                    .create(letter.to, access, None, &child.game, &settings, now_ms)
                    .await?;
                match self.propose(letter.to, &proposal).await {
                    // Unless the room has come and gone, an actor that another request started read
                    // Redis too early. The letter must then be kept for another try.
                    Err(error) if error.is(Code::RoomNotFound) => {
                        let is_archived = redis::Cmd::exists(keys::room(letter.to, "pages"));
                        let is_gone = self.context.store.query(&is_archived).await?;
                        Err(if is_gone { error } else { Error::Unavailable })
                    }
                    outcome => outcome.map(drop),
                }
            }
            (outcome, _) => outcome.map(drop),
        }
    }
}
