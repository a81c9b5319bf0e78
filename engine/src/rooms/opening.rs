//! Where a log's first entry is stored. A large one is compressed into a key of its own, and so is
//! one whose game archives its settings, since that key can outlive the log.

use parlour_rules::{Game, RoomId, room::Opening};
use serde_json::{json, value::RawValue};

use super::{Rooms, any_room::AnyRoom, log::FirstEntry};
use crate::{
    Result, background,
    store::{Call, keys, zlib},
};

const MAX_PLAIN_BYTES: usize = 32 * 1024;

/// Makes `call` start the log of `room`, which `first_entry` opened.
pub(super) async fn write(call: &mut Call, room: &dyn AnyRoom, first_entry: String) -> Result<()> {
    let id = room.lobby().id;
    if first_entry.len() <= MAX_PLAIN_BYTES && !room.archives_settings() {
        call.write("RPUSH", keys::room(id, "log"), first_entry);
        return Ok(());
    }
    let compressed = background::run(move || Ok(zlib::compress(&first_entry))).await?;
    call.write("SET", keys::room(id, "opening"), compressed);
    // This keeps the later entries in their places. Its format tells an older node to upgrade.
    let placeholder = json!({ "format": 2, "game": room.kind(), "opening": null });
    call.write("RPUSH", keys::room(id, "log"), placeholder.to_string());
    Ok(())
}

impl Rooms {
    /// Makes something of the settings of a game that [archives them](Game::archives_settings). They
    /// hold secrets, as pages do.
    pub async fn with_archived_settings<G: Game, T: Send + 'static>(
        &self,
        room: RoomId,
        work: fn(G::Settings) -> Option<T>,
    ) -> Result<Option<T>> {
        let read = redis::Cmd::get(keys::room(room, "opening"));
        background::run_with(self.store.query(&read), move |stored: Option<Vec<u8>>| {
            let Some(stored) = stored else { return Ok(None) };
            let json = zlib::expand(&stored)?;
            let entry: FirstEntry<&RawValue> = serde_json::from_str(&json)?;
            if entry.game != G::KIND {
                return Ok(None);
            }
            Ok(work(serde_json::from_str::<Opening<G::Settings>>(entry.opening.get())?.settings))
        })
        .await
    }
}
