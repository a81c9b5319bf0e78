//! What is kept after a room ends. A game archives numbered pages as it goes, and its record is
//! built from them.

use std::collections::{BTreeMap, HashMap};

use parlour_rules::{Game, PlayerId, Refusal, RoomId};

use super::Rooms;
use crate::{
    Result,
    store::{keys, zlib},
};

impl Rooms {
    /// One archived page, secrets included: pass it through the game's rules before showing it.
    pub async fn page<G: Game>(&self, room: RoomId, number: u16) -> Result<Option<G::Page>> {
        let mut read = redis::cmd("HMGET");
        read.arg(keys::room(room, "pages")).arg("game").arg(number);
        let (game, page): (Option<String>, Option<Vec<u8>>) = self.store.query(&read).await?;
        let page = page.filter(|_| game.as_deref() == Some(G::KIND));
        page.map(|page| Ok(serde_json::from_str(&zlib::expand(&page)?)?)).transpose()
    }

    /// The game that a room played, if it has ended and its archive is still kept.
    pub async fn archived_game(&self, room: RoomId) -> Result<Option<String>> {
        let key = keys::room(room, "pages");
        // Page 0 is written when the game ends.
        if !self.store.query::<bool>(&redis::Cmd::hexists(&key, 0)).await? {
            return Ok(None);
        }
        self.store.query(&redis::Cmd::hget(key, "game")).await
    }

    /// A finished game's record as JSON, holding only what `viewer` may see.
    pub async fn record(&self, room: RoomId, viewer: Option<&PlayerId>) -> Result<String> {
        let mut game = self.archived_game(room).await?;
        if game.is_none()
            && let Err(missing) = self.look(room, None).await
        {
            // The room may have ended, and gone, since the archive was read.
            game = Some(self.archived_game(room).await?.ok_or(missing)?);
        }
        let Some(game) = game else {
            let message = "The record is made when the game ends.";
            return Err(Refusal::conflict("still_playing", message).into());
        };
        let (game, viewer) = (self.logs.games().get(&game)?, viewer.cloned());
        self.with_page_texts(room, move |pages| (game.record)(pages, viewer.as_ref())).await
    }

    /// Makes something of all the pages that a room of this game has archived so far, in order.
    /// They hold secrets, as for [`Rooms::page`].
    pub async fn with_pages<G: Game, T: Send + 'static>(
        &self,
        room: RoomId,
        work: impl FnOnce(Vec<G::Page>) -> T + Send + 'static,
    ) -> Result<T> {
        self.with_page_texts(room, |pages| {
            Ok(work(pages.iter().map(|page| serde_json::from_str(page)).collect::<Result<_, _>>()?))
        })
        .await
    }

    async fn with_page_texts<T: Send + 'static>(
        &self,
        room: RoomId,
        work: impl FnOnce(&[&str]) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let read = redis::Cmd::hgetall(keys::room(room, "pages"));
        // A long table's record has 1,000 proofs.
        crate::background::run_with(
            self.store.query(&read),
            move |fields: HashMap<String, Vec<u8>>| {
                let pages: BTreeMap<u16, String> = fields
                    .iter()
                    .filter_map(|(name, page)| Some((name.parse().ok()?, page)))
                    .map(|(number, page)| Ok((number, zlib::expand(page)?)))
                    .collect::<Result<_>>()?;
                work(&pages.values().map(String::as_str).collect::<Vec<_>>())
            },
        )
        .await
    }
}
