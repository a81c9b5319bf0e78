//! Bringing coins into a room: joining by id, joining by matchmaking, and rebuying.

use parlour_rules::{
    Coins, Game, MAX_COINS, Millis, Refusal, RoomId,
    room::{Access, Input, Lobby},
};
use serde_json::value::to_raw_value;

use super::{Accepted, SEAT_LIFE_MS, commit::Proposal};
use crate::{
    ActionId, Caller, Error, Hall, Result,
    ledger::{Reservation, StakeRequest, Transfer},
    store::{Script, keys, script},
};

/// Each try that fails saw a room fill up, so this many lobbies may fill around one request.
const MATCH_TRIES: usize = 200;
const STAKE_TRIES: usize = 6;
/// A listed room that is missing is still being opened if it is this young; otherwise it expired.
const OPENING_MS: Millis = 30_000;

#[derive(Clone, Copy)]
enum Purpose {
    Join,
    Rebuy,
}

impl Hall {
    /// Takes a seat in a known room, for `stake` or else the room's usual one.
    pub async fn join(
        &self,
        room: RoomId,
        caller: &Caller,
        key: &ActionId,
        stake: Option<Coins>,
    ) -> Result<Accepted> {
        self.count_action(&caller.id)?;
        let amount = match stake {
            Some(amount) => amount,
            None => self.look(room, None).await?.usual_stake(),
        };
        let request = StakeRequest { player: &caller.id, key, room, amount, queue: None };
        self.bring_stake(caller, &request, Purpose::Join).await
    }

    pub async fn rebuy(
        &self,
        room: RoomId,
        caller: &Caller,
        key: &ActionId,
        amount: Coins,
    ) -> Result<Accepted> {
        self.count_action(&caller.id)?;
        let request = StakeRequest { player: &caller.id, key, room, amount, queue: None };
        self.bring_stake(caller, &request, Purpose::Rebuy).await
    }

    /// Takes a seat in the oldest room of `queue` that has one, opening a room if none does.
    pub async fn matchmake<G: Game>(
        &self,
        caller: &Caller,
        key: &ActionId,
        queue: &str,
        settings: G::Settings,
        amount: Coins,
    ) -> Result<Accepted> {
        static PICK_ROOM: Script = script!("pick_room", "now");
        self.count_action(&caller.id)?;
        let (name, settings) = (queue_name(G::KIND, queue), to_raw_value(&settings)?);
        let listing = keys::named("queue", &name);
        for _ in 0..MATCH_TRIES {
            let mut pick = PICK_ROOM.call();
            pick.key(listing.clone()).arg(RoomId::from_bytes(rand::random()).to_string());
            let (room, listed_at_ms): (String, Millis) =
                self.store.run(pick.arg(SEAT_LIFE_MS)).await?;
            let room = room.parse()?;
            if self.now_ms() < listed_at_ms + OPENING_MS {
                self.create(room, Access::Matched { queue: queue.into() }, G::KIND, &settings)
                    .await?;
            }
            let request =
                StakeRequest { player: &caller.id, key, room, amount, queue: Some(&name) };
            let refusal = match self.bring_stake(caller, &request, Purpose::Join).await {
                Err(Error::Refused(refusal)) => refusal,
                done => return done,
            };
            match self.look(room, None).await {
                Ok(snapshot) if snapshot.room.has_vacancy() => return Err(refusal.into()),
                Err(error) if !error.has_code("room_not_found") => return Err(error),
                _ => self.store.query::<()>(&redis::Cmd::zrem(&listing, room.to_string())).await?,
            }
        }
        Err(Error::Unavailable)
    }

    /// Offers a matched room again after a seat in it came free. If that is lost, so be it: the
    /// room plays on with those it has.
    pub(super) fn relist(&self, game: &str, lobby: &Lobby) {
        static TRANSACTION: Script = script!("transaction", "writes");
        let Access::Matched { queue } = &lobby.access else { return };
        let (hall, listing) = (self.clone(), keys::named("queue", &queue_name(game, queue)));
        let mut call = TRANSACTION.call();
        call.write("ZADD", listing.clone(), (lobby.opened_at_ms, lobby.id.to_string()));
        call.write("PEXPIRE", listing, SEAT_LIFE_MS);
        tokio::spawn(async move { hall.store.run::<()>(&call).await.ok() });
    }

    async fn bring_stake(
        &self,
        caller: &Caller,
        request: &StakeRequest<'_>,
        purpose: Purpose,
    ) -> Result<Accepted> {
        if request.amount > MAX_COINS {
            return Err(Refusal::invalid("invalid_amount", "That is more than any stake.").into());
        }
        for _ in 0..STAKE_TRIES {
            let transfer = self.reserve_if_welcome(caller, request, purpose).await?;
            let proposal = Proposal {
                stake: Some(transfer.clone()),
                ..caller.proposes(&transfer.id, purpose.input(caller, transfer.amount))
            };
            match self.propose(transfer.room, &proposal).await {
                Err(Error::Refused(refusal)) => {
                    if !self.withdraw(&transfer, Some(request)).await? {
                        // A twin of this request got in meanwhile; its answer is this one's too.
                        return self.propose(transfer.room, &proposal).await;
                    }
                    if refusal.code != "stake_withdrawn" && transfer.room == request.room {
                        return Err(refusal.into());
                    }
                }
                // If the outcome is unknown, the stake stays pending for a retry or a sweep.
                done => return done,
            }
        }
        Err(Error::Unavailable)
    }

    /// Debits the wallet, unless the room would refuse anyway. A retry gets its earlier stake.
    async fn reserve_if_welcome(
        &self,
        caller: &Caller,
        request: &StakeRequest<'_>,
        purpose: Purpose,
    ) -> Result<Transfer> {
        let trial = Proposal { trial: true, ..Proposal::of(purpose.input(caller, request.amount)) };
        if let Err(error) = self.propose(request.room, &trial).await {
            return self.earlier_stake(request).await?.ok_or(error);
        }
        self.take_seat(&caller.id, request.room).await?;
        let mut vetted = None;
        for _ in 0..STAKE_TRIES {
            match self.reserve(request, vetted.as_ref()).await? {
                Reservation::Reserved(transfer) => return Ok(transfer),
                Reservation::Joining(room) => return Err(Refusal::already_joined(room).into()),
                Reservation::Placed(place) => match self.look(place.room, None).await {
                    Ok(there) if there.room.holds_queue_place(&caller.id) => {
                        return Err(Refusal::already_joined(place.room).into());
                    }
                    Err(Error::Unavailable) => return Err(Error::Unavailable),
                    _ => vetted = Some(place),
                },
            }
        }
        Err(Error::Unavailable)
    }
}

impl Purpose {
    fn input(self, caller: &Caller, stake: Coins) -> Input<String> {
        let player = caller.id.clone();
        match self {
            Self::Join => Input::Join { player, name: caller.name.clone(), stake },
            Self::Rebuy => Input::Rebuy { player, stake },
        }
    }
}

fn queue_name(game: &str, queue: &str) -> String {
    format!("{game}:{queue}")
}
