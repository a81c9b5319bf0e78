//! Opening rooms: private and solo ones, and rematches.

use parlour_rules::{
    Game, Millis, Refusal, RoomCode, RoomId,
    fair::Digest,
    room::{Access, Amendment, Input, Opening},
};
use serde_json::value::{RawValue, to_raw_value};

use super::{
    RoomLogs, Rooms, SEAT_TTL_MS,
    commit::Proposal,
    log::{FirstEntry, Head, LOG_FORMAT},
};
use crate::{
    ActionId, Caller, Error, Result,
    error::Code,
    random,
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
        self.open_listed(room, caller, listing, G::KIND, &to_raw_value(&settings)?).await?;
        Ok(room)
    }

    /// Opens the next game with the same settings and bots, seats the host in it, and invites the
    /// rest, except those whom the host removed. Asking again gives the same room.
    /// `renewed` settings take the place of the old ones.
    pub async fn rematch(
        &self,
        room: RoomId,
        caller: &Caller,
        renewed: Option<Box<RawValue>>,
    ) -> Result<RoomId> {
        let next = self.key.room_id_for(&format!("rematch {room}"));
        let key = ActionId::random();
        let offer =
            caller.proposes(&key, Input::OfferRematch { player: caller.id.clone(), room: next });
        self.registry.propose(room, &Proposal { dry_run: true, ..offer.clone() }).await?;

        let old = self.look(room, None).await?;
        self.settings.must_be_open(old.kind())?;
        let settings = renewed.or(old.room.rematch_settings()?);
        let settings =
            settings.ok_or(Refusal::conflict("no_rematch", "This game has no rematch."))?;
        let listing = if old.lobby().code().is_some() { Listing::Private } else { Listing::Solo };
        let kept_code = old.lobby().code().filter(|_| old.room.rematch_keeps_code());
        if let Some(code) = kept_code.cloned() {
            self.take_seat(&caller.id, next).await?;
            self.create(next, Access::Private { code }, old.kind(), &settings).await?;
        } else {
            self.open_listed(next, caller, listing, old.kind(), &settings).await?;
        }
        let bar = Amendment::Bar { players: old.lobby().removed().cloned().collect() };
        self.registry.propose(next, &Proposal::of(bar)).await?;
        match self.join(next, caller, &key, None).await {
            Err(error) if !error.is(Code::AlreadyJoined) => return Err(error),
            _ => {}
        }
        if old.lobby().rematch.is_none() {
            let bots = old.lobby().members.iter().filter(|member| member.bot).count();
            self.add_bots(next, caller, &"rematch".parse()?, bots).await?;
            // The code moves only now, because whoever joins a room first becomes its host.
            if let Some(code) = kept_code {
                let key = keys::named("code", code.as_str());
                let point = redis::Cmd::pset_ex(key, next.to_string(), SEAT_TTL_MS);
                self.store.query::<()>(&point).await?;
            }
            self.registry.propose(room, &offer).await?;
        }
        Ok(next)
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

    async fn open_listed(
        &self,
        room: RoomId,
        caller: &Caller,
        listing: Listing,
        game: &str,
        settings: &RawValue,
    ) -> Result<()> {
        self.take_seat(&caller.id, room).await?;
        let access = match listing {
            Listing::Private => Access::Private { code: self.claim_code(room).await? },
            Listing::Solo => Access::Solo,
        };
        self.create(room, access, game, settings).await
    }

    /// Claims a free room code. The candidates are derived from the room's id, so that a retry
    /// finds the code that it claimed before.
    async fn claim_code(&self, room: RoomId) -> Result<RoomCode> {
        for attempt in 0..CODE_TRIES {
            let digest = Digest::of("code", &[room.as_bytes(), &[attempt]]);
            let code =
                RoomCode::from_number(u64::from_be_bytes(std::array::from_fn(|i| digest.0[i])));
            let mut claim = redis::cmd("SET");
            claim.arg(keys::named("code", code.as_str())).arg(room.to_string());
            claim.arg(("NX", "GET", "PX", SEAT_TTL_MS));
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
        self.logs.create(id, access, game, settings, self.clock.now_ms()).await
    }
}

impl RoomLogs {
    /// Writes the first entry of a room's log. It does nothing if the room exists.
    pub(super) async fn create(
        &self,
        id: RoomId,
        access: Access,
        game: &str,
        settings: &RawValue,
        now_ms: Millis,
    ) -> Result<()> {
        static OPEN: Script = script!("open", "writes");
        let opening = Opening { id, access, settings, seed: random::seed(), at_ms: now_ms };
        let entry = FirstEntry { format: LOG_FORMAT, game: game.into(), opening };
        let entry = serde_json::to_string(&entry)?;
        let deadline_ms = (self.games().get(game)?.open)(&entry)?.deadline().unwrap_or(0);
        let (shard, head) = (Shard::of_room(id), Head::default().then(&entry));
        let mut call = OPEN.call();
        call.key(keys::room(id, "room")).key(keys::room(id, "pages"));
        call.write("RPUSH", keys::room(id, "log"), entry);
        call.write("HSET", keys::room(id, "room"), ("head", head.to_string()));
        call.write("ZADD", shard.key("deadlines"), (deadline_ms, id.to_string()));
        call.write("HSETNX", shard.key("liveness"), ("alive", now_ms));
        self.store.run(&call).await
    }
}
