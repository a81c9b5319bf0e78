//! The compact socket's side of a view: whole at first, and then as changes.

use std::sync::Arc;

use super::{OwnPart, SharedView};

/// Remembers what one socket was last sent.
///
/// A change is worked out from two views of the same viewer and from nothing else, so it cannot hold
/// a secret that their view does not.
#[derive(Default)]
pub struct ViewFeed {
    sent: Option<(Arc<SharedView>, OwnPart)>,
}

impl ViewFeed {
    /// The message that brings the client to this view: a change for
    /// [`apply_change`](super::apply_change), or the whole view if it is the first or is shorter.
    /// The views of one feed must all come from one log.
    pub fn next(&mut self, shared: &Arc<SharedView>, own: OwnPart) -> serde_json::Result<String> {
        let change = self.sent.as_ref().map(|(old_shared, old_own)| {
            let mut change = shared.change_from(old_shared);
            // In the message, one comma stands for the two braces where the parts meet.
            change.keep -= 1;
            change.add(&old_own.json, &own.json);
            change.finish()
        });
        let message = match change {
            Some(change) if change.len() < shared.json.len() + own.json.len() => change,
            _ => shared.with(&own)?.into_json(),
        };
        self.sent = Some((shared.clone(), own));
        Ok(message)
    }
}
