//! Bringing coins into a room: joining and rebuying.

use parlour_rules::{Coins, MAX_COINS, Refusal, RoomId, room::Input};

use super::{Accepted, commit::Proposal};
use crate::{
    ActionId, Caller, Error, Hall, Result,
    ledger::{Reservation, StakeRequest, Transfer},
};

const STAKE_TRIES: usize = 6;

#[derive(Clone, Copy)]
pub(super) enum Purpose {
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

    pub(super) async fn bring_stake(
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
