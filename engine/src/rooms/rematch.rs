//! Rematches. Each has the code of the game before, and an id that follows from that game's, so
//! the first link leads to the latest game.

use parlour_rules::{
    Game, PlayerId, Refusal, RoomCode, RoomId,
    room::{Access, Amendment, Input},
};
use serde_json::value::{RawValue, to_raw_value};

use super::{Rooms, commit::Proposal};
use crate::{ActionId, Caller, Error, Result, error::Code, store::keys};

/// How many rematches a link is followed through.
const MAX_FOLLOWED: usize = 200;

impl Rooms {
    /// Opens the next game with the same settings and bots, seats the host in it, and invites the
    /// rest, except those whom the host removed. Asking again gives the same room.
    /// `renewed` settings take the place of the old ones.
    pub async fn rematch(
        &self,
        room: RoomId,
        caller: &Caller,
        renewed: Option<Box<RawValue>>,
    ) -> Result<RoomId> {
        let (next, offer) = (self.room_after(room), self.offer(room, caller));
        self.registry.propose(room, &Proposal { dry_run: true, ..offer.clone() }).await?;

        let old = self.look(room, None).await?;
        let settings = renewed.or(old.room.rematch_settings()?);
        let settings =
            settings.ok_or(Refusal::conflict("no_rematch", "This game has no rematch."))?;
        let code = old.lobby().code();
        self.open_next(next, caller, code, old.kind(), &settings).await?;
        let bar = Amendment::Bar { players: old.lobby().removed().cloned().collect() };
        self.registry.propose(next, &Proposal::of(bar)).await?;
        self.join_as_host(next, caller).await?;
        if old.lobby().rematch.is_none() {
            let bots = old.lobby().members.iter().filter(|member| member.bot).count();
            self.add_bots(next, caller, &"rematch".parse()?, bots).await?;
            // The code moves only now, because whoever joins a room first becomes its host.
            if let Some(code) = code {
                self.point_code(code, next, false).await?;
            }
            self.registry.propose(room, &offer).await?;
        }
        Ok(next)
    }

    /// A rematch that is made from a record, and so works for as long as that is kept. The caller
    /// must be known to have hosted `room`. If there has been a rematch, this gives the latest.
    pub async fn revive<G: Game>(
        &self,
        room: RoomId,
        caller: &Caller,
        code: &RoomCode,
        settings: G::Settings,
        removed: Vec<PlayerId>,
    ) -> Result<RoomId> {
        let next = self.room_after(room);
        let latest = self.latest_rematch(room).await?;
        if let Some(later) = latest.filter(|latest| *latest != next) {
            return Ok(later);
        }
        if self.archived_game(next).await?.is_some() {
            return Ok(next);
        }
        self.open_next(next, caller, Some(code), G::KIND, &to_raw_value(&settings)?).await?;
        self.registry.propose(next, &Proposal::of(Amendment::Bar { players: removed })).await?;
        self.join_as_host(next, caller).await?;
        self.point_code(code, next, G::RUNS_GAMES).await?;
        // The old room may be gone. If it is not, this takes its pages to the new one.
        match self.registry.propose(room, &self.offer(room, caller)).await {
            Ok(_) | Err(Error::Refused(_)) => Ok(next),
            Err(error) => Err(error),
        }
    }

    /// The last of the rematches that followed a room, if any has a host or has been played.
    pub async fn latest_rematch(&self, room: RoomId) -> Result<Option<RoomId>> {
        let mut latest = None;
        for _ in 0..MAX_FOLLOWED {
            let next = self.room_after(latest.unwrap_or(room));
            if self.archived_game(next).await?.is_none() {
                let exists: bool =
                    self.store.query(&redis::Cmd::exists(keys::room(next, "room"))).await?;
                let is_hosted = exists && self.look(next, None).await?.lobby().host.is_some();
                return Ok(if is_hosted { Some(next) } else { latest });
            }
            latest = Some(next);
        }
        Ok(latest)
    }

    fn room_after(&self, room: RoomId) -> RoomId {
        self.key.room_id_for(&format!("rematch {room}"))
    }

    fn offer(&self, room: RoomId, caller: &Caller) -> Proposal {
        let offer = Input::OfferRematch { player: caller.id.clone(), room: self.room_after(room) };
        caller.proposes(ActionId::random(), offer)
    }

    async fn open_next(
        &self,
        next: RoomId,
        caller: &Caller,
        code: Option<&RoomCode>,
        game: &str,
        settings: &RawValue,
    ) -> Result<()> {
        self.settings.must_be_open(game)?;
        self.take_seat(&caller.id, next).await?;
        let access = code.cloned().map_or(Access::Solo, |code| Access::Private { code });
        self.create(next, access, game, settings).await
    }

    async fn join_as_host(&self, room: RoomId, caller: &Caller) -> Result<()> {
        match self.join(room, caller, &ActionId::random(), None).await {
            Err(error) if !error.is(Code::AlreadyJoined) => Err(error),
            _ => Ok(()),
        }
    }

    async fn point_code(&self, code: &RoomCode, room: RoomId, runs_games: bool) -> Result<()> {
        let (key, ttl_ms) = (keys::named("code", code.as_str()), self.code_ttl_ms(runs_games));
        self.store.query(&redis::Cmd::pset_ex(key, room.to_string(), ttl_ms)).await
    }
}
