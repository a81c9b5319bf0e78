//! Bringing coins into a room: joining and rebuying.

use parlour_rules::{Coins, MAX_COINS, PlayerId, Refusal, RoomId, room::Input};

use super::{Accepted, Rooms, Snapshot, commit::Proposal};
use crate::{
    ActionId, Caller, Error, Result,
    error::Code,
    ledger::{Reservation, StakeRequest, Transfer},
};

const STAKE_TRIES: usize = 6;

#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Join,
    Rebuy,
}

impl Rooms {
    /// Takes a seat in a known room, for `stake` or else the room's usual one.
    pub async fn join(
        &self,
        room: RoomId,
        caller: &Caller,
        key: &ActionId,
        stake: Option<Coins>,
    ) -> Result<Accepted> {
        self.actions.count(&caller.id)?;
        let before = self.look(room, None).await?;
        let amount = own_coins(&before, caller, stake.unwrap_or(before.usual_stake()));
        let request = StakeRequest { player: &caller.id, key, room, amount, queue: None };
        let Some(link) = before.lobby().party() else {
            // A crowd that joins at once would otherwise keep many old states of its room in memory.
            drop(before);
            return self.bring_stake(caller, &request, Purpose::Join).await;
        };
        Box::pin(self.must_be_in_party(link, caller)).await?;
        let accepted = self.bring_stake(caller, &request, Purpose::Join).await?;
        if caller.party.is_some() && !before.lobby().has_ended() {
            Box::pin(self.hand_to_party(&before, link, caller, key)).await?;
        }
        Ok(accepted)
    }

    pub async fn rebuy(
        &self,
        room: RoomId,
        caller: &Caller,
        key: &ActionId,
        amount: Coins,
    ) -> Result<Accepted> {
        self.actions.count(&caller.id)?;
        let amount = own_coins(&*self.look(room, None).await?, caller, amount);
        let request = StakeRequest { player: &caller.id, key, room, amount, queue: None };
        self.bring_stake(caller, &request, Purpose::Rebuy).await
    }

    async fn bring_stake(
        &self,
        caller: &Caller,
        request: &StakeRequest<'_>,
        purpose: Purpose,
    ) -> Result<Accepted> {
        self.place_stake(caller, request, purpose, &mut None, &mut || {}).await
    }

    /// Moves a stake into its room. `finished_stake` is the player's last stake in the request's
    /// queue, if they are known to be no longer waiting in its room. `on_debit` is not called for the
    /// stake of an earlier try.
    pub(super) async fn place_stake(
        &self,
        caller: &Caller,
        request: &StakeRequest<'_>,
        purpose: Purpose,
        finished_stake: &mut Option<Transfer>,
        on_debit: &mut (dyn FnMut() + Send),
    ) -> Result<Accepted> {
        if request.amount > MAX_COINS {
            return Err(Refusal::invalid("invalid_amount", "That is more than any stake.").into());
        }
        for _ in 0..STAKE_TRIES {
            let transfer =
                self.reserve_if_allowed(caller, request, purpose, finished_stake, on_debit).await?;
            let proposal = Proposal {
                stake: Some(transfer.clone()),
                is_matched: request.queue.is_some(),
                ..caller.proposes(&transfer.id, purpose.input(caller, transfer.amount))
            };
            let accepted = match self.registry.propose(transfer.room, &proposal).await {
                Err(refusal @ Error::Refused(_)) => {
                    if self.ledger.withdraw(&transfer, Some(request)).await? {
                        if refusal.is(Code::StakeWithdrawn) || transfer.room != request.room {
                            continue;
                        }
                        return Err(refusal);
                    }
                    // A retry of the same request was accepted meanwhile, so return its answer.
                    self.registry.propose(transfer.room, &proposal).await?
                }
                // If the outcome is unknown, the stake stays pending for a retry or a sweep.
                done => done?,
            };
            if let Some(queue) = request.queue {
                self.recent_stakes.note(queue, &transfer);
            }
            self.ledger.send_receipt(transfer);
            return Ok(accepted);
        }
        Err(Error::Unavailable)
    }

    /// The player's last stake in a queue, unless they are still waiting in its room.
    pub(super) async fn finished_queue_stake(
        &self,
        player: &PlayerId,
        queue: &str,
    ) -> Result<Option<Transfer>> {
        let last = match self.recent_stakes.take(player, queue) {
            None => self.ledger.last_queue_stake(player, queue).await?,
            known => known,
        };
        let Some(stake) = last else { return Ok(None) };
        Ok((!self.is_still_queued(&stake).await?).then_some(stake))
    }

    async fn is_still_queued(&self, stake: &Transfer) -> Result<bool> {
        match self.registry.look_unless(stake.room, |cached| cached.lobby().has_ended()).await {
            Ok(snapshot) => Ok(snapshot.room.holds_queue_place(&stake.player)),
            Err(Error::Unavailable) => Err(Error::Unavailable),
            Err(_) => Ok(false),
        }
    }

    /// Debits the wallet, unless a dry run shows that the room would refuse. A retry gets the stake
    /// that its first try made.
    async fn reserve_if_allowed(
        &self,
        caller: &Caller,
        request: &StakeRequest<'_>,
        purpose: Purpose,
        finished_stake: &mut Option<Transfer>,
        on_debit: &mut (dyn FnMut() + Send),
    ) -> Result<Transfer> {
        let dry_run = Proposal {
            dry_run: true,
            is_matched: request.queue.is_some(),
            ..Proposal::of(purpose.input(caller, request.amount))
        };
        if let Err(error) = self.registry.propose(request.room, &dry_run).await {
            return self.ledger.earlier_stake(request).await?.ok_or(error);
        }
        for _ in 0..STAKE_TRIES {
            match self.ledger.reserve(request, finished_stake.as_ref()).await? {
                Reservation::Reserved(transfer) => {
                    on_debit();
                    return Ok(transfer);
                }
                Reservation::Repeated(transfer) => return Ok(transfer),
                Reservation::Joining(room) => return Err(Refusal::already_joined(room).into()),
                Reservation::Placed(stake) if self.is_still_queued(&stake).await? => {
                    return Err(Refusal::already_joined(stake.room).into());
                }
                Reservation::Placed(stake) => *finished_stake = Some(stake),
                Reservation::TooManyRooms => self.take_seat(&caller.id, request.room).await?,
            }
        }
        Err(Error::Unavailable)
    }
}

/// How much of a stake comes from the caller's wallet.
fn own_coins(room: &Snapshot, caller: &Caller, stake: Coins) -> Coins {
    if room.lobby().party().is_some_and(|link| link.is_free_for(&caller.id)) { 0 } else { stake }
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
