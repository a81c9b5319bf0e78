//! Room chat. It is not part of the room's log: only the last lines are kept, and they expire with
//! the room.

use parlour_rules::{Refusal, RoomId, fair::Digest, wire::ChatLine};

use super::{Rooms, SEAT_TTL_MS, registry::Request};
use crate::{
    ActionId, Caller, Result,
    store::{Script, Store, keys, script},
};

const KEPT_LINES: usize = 50;

impl Rooms {
    /// Says something in a room that the caller is a member of.
    pub async fn say(
        &self,
        room: RoomId,
        caller: &Caller,
        key: &ActionId,
        text: &str,
    ) -> Result<()> {
        static SAY: Script = script!("say", "publish");
        self.actions.count(&caller.id)?;
        let text = ChatLine::clean(text)?;
        let snapshot = self.look(room, Some(&caller.id)).await?;
        let member = snapshot.lobby().member(&caller.id);
        let member = member.ok_or(Refusal::forbidden("not_in_room", "Only players can chat."))?;
        let (player, name) = (member.id.clone(), member.name.clone());
        let tag = Digest::of("chat", &[format!("{player} {key}").as_bytes()]);
        let line = ChatLine { number: 0, player, name, text, at_ms: self.clock.now_ms() };
        let mut call = SAY.call();
        call.key(keys::room(room, "room")).key(keys::room(room, "chat"));
        call.arg((room.to_string(), self.store.node_id(), hex::encode(&tag.0[..8])));
        call.arg((serde_json::to_string(&line)?, KEPT_LINES, SEAT_TTL_MS));
        self.store.run::<()>(&call).await?;
        self.registry.notify(room, Request::Check);
        Ok(())
    }

    /// The room's recent lines, oldest first.
    pub async fn chat(&self, room: RoomId) -> Result<Vec<ChatLine>> {
        read(&self.store, room).await
    }
}

pub(super) async fn read(store: &Store, room: RoomId) -> Result<Vec<ChatLine>> {
    let read = redis::Cmd::lrange(keys::room(room, "chat"), 0, -1);
    let lines: Vec<String> = store.query(&read).await?;
    let parse = |line: &String| {
        let mut parts = line.splitn(3, ' ');
        let number = parts.next()?.parse().ok()?;
        Some(ChatLine { number, ..serde_json::from_str(parts.nth(1)?).ok()? })
    };
    Ok(lines.iter().filter_map(parse).collect())
}
