//! Opening rooms: private and solo ones.

use parlour_rules::{
    Game, Millis, Refusal, RoomCode, RoomId,
    fair::Digest,
    room::{Access, Opening, PartyLink},
};
use serde_json::value::{RawValue, to_raw_value};

use super::{
    RoomLogs, Rooms, SEAT_TTL_MS,
    log::{FirstEntry, Head, LOG_FORMAT},
    opening,
};
use crate::{
    ActionId, Caller, Error, Result, random,
    store::{Script, keys, keys::Shard, script},
};

const CODE_TRIES: u8 = 20;

/// Who can find a room that a player opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listing {
    /// Anyone with its code or link.
    Private,
    /// Nobody: it has no code.
    Solo,
}

impl Rooms {
    /// Opens an empty room. The first player to join becomes its host.
    pub async fn open<G: Game>(
        &self,
        caller: &Caller,
        key: &ActionId,
        listing: Listing,
        settings: G::Settings,
    ) -> Result<RoomId> {
        self.actions.count(&caller.id)?;
        self.settings.must_be_open(G::KIND)?;
        let room = self.key.room_id_for(&format!("{} {} {key}", G::KIND, caller.id));
        if let Some(link) = caller.party.clone() {
            self.open_in_party::<G>(room, link, caller, key, &settings).await?;
            return Ok(room);
        }
        self.take_seat(&caller.id, room).await?;
        let access = match listing {
            Listing::Private => {
                let ttl_ms = self.code_ttl_ms(G::RUNS_GAMES);
                Access::Private { code: self.claim_code(room, ttl_ms).await? }
            }
            Listing::Solo => Access::Solo,
        };
        self.create(room, access, G::KIND, &to_raw_value(&settings)?).await?;
        Ok(room)
    }

    pub async fn room_by_code(&self, code: &RoomCode) -> Result<RoomId> {
        let read = redis::Cmd::get(keys::named("code", code.as_str()));
        let room: Option<String> = self.store.query(&read).await?;
        let unknown = || {
            Refusal::not_found("unknown_code", format!("No room has the code {code}."))
                .with("code", code)
        };
        Ok(room.ok_or_else(unknown)?.parse()?)
    }

    /// A party's code lasts as long as its record, so that it can be used again next week.
    pub(super) fn code_ttl_ms(&self, runs_games: bool) -> Millis {
        SEAT_TTL_MS + if runs_games { self.options.record_ttl_ms } else { 0 }
    }

    /// Claims a free room code. The candidates are derived from the room's id, so that a retry
    /// finds the code that it claimed before.
    async fn claim_code(&self, room: RoomId, ttl_ms: Millis) -> Result<RoomCode> {
        for attempt in 0..CODE_TRIES {
            let digest = Digest::of("code", &[room.as_bytes(), &[attempt]]);
            let code =
                RoomCode::from_number(u64::from_be_bytes(std::array::from_fn(|i| digest.0[i])));
            let mut claim = redis::cmd("SET");
            claim.arg(keys::named("code", code.as_str())).arg(room.to_string());
            claim.arg(("NX", "GET", "PX", ttl_ms));
            let owner: Option<String> = self.store.query(&claim).await?;
            if owner.is_none_or(|owner| owner == room.to_string()) {
                return Ok(code);
            }
        }
        Err(Error::Internal("the hall has run out of room codes".into()))
    }

    pub(super) async fn create(
        &self,
        id: RoomId,
        access: Access,
        game: &str,
        settings: &RawValue,
    ) -> Result<()> {
        self.logs.create(id, access, None, game, settings, self.clock.now_ms()).await
    }
}

impl RoomLogs {
    /// Writes the first entry of a room's log. It does nothing if the room exists.
    pub(super) async fn create(
        &self,
        id: RoomId,
        access: Access,
        party: Option<PartyLink>,
        game: &str,
        settings: &RawValue,
        now_ms: Millis,
    ) -> Result<()> {
        static OPEN: Script = script!("open", "writes");
        let opening = Opening { id, access, settings, seed: random::seed(), at_ms: now_ms };
        let entry = FirstEntry { format: LOG_FORMAT, game: game.into(), opening, party };
        let entry = serde_json::to_string(&entry)?;
        let room = (self.games().get(game)?.open)(&entry)?;
        let (shard, head) = (Shard::of_room(id), Head::default().then(&entry));
        let mut call = OPEN.call();
        call.key(keys::room(id, "room")).key(keys::room(id, "pages"));
        opening::write(&mut call, &*room, entry).await?;
        call.write("HSET", keys::room(id, "room"), ("head", head.to_string()));
        call.write("ZADD", shard.key("deadlines"), (room.deadline().unwrap_or(0), id.to_string()));
        call.write("HSETNX", shard.key("liveness"), ("alive", now_ms));
        self.store.run(&call).await
    }
}
