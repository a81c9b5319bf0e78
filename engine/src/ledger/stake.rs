//! The wallet's side of coins going into a room: reserve, then settle or refund.

use parlour_rules::{Coins, Millis, PlayerId, RoomId};

use super::{Direction, Ledger, Transfer, WalletChange};
use crate::{
    ActionId, Error, Result,
    rooms::SEAT_TTL_MS,
    store::{Script, keys, keys::Shard, script},
};

/// How long after its debit a room may still accept a stake.
const STAKE_TTL_MS: Millis = 60_000;
/// How long a refunded stake stays barred from its room. This must be longer than `STAKE_TTL_MS`,
/// or the room could accept it after all.
const REFUSAL_TTL_MS: Millis = 10 * STAKE_TTL_MS;
/// How long a retry of a request finds the stake that its first try made.
const IDEMPOTENCY_TTL_MS: Millis = 3_600_000;

pub(crate) struct StakeRequest<'a> {
    pub player: &'a PlayerId,
    pub key: &'a ActionId,
    pub room: RoomId,
    pub amount: Coins,
    /// Set when matchmaking chose the room. A retry may then be sent to another.
    pub queue: Option<&'a str>,
}

pub(crate) enum Reservation {
    /// The wallet has been debited.
    Reserved(Transfer),
    /// An earlier try of this request debited it.
    Repeated(Transfer),
    /// Another of the player's requests is joining this queue right now.
    Joining(RoomId),
    /// Nothing was debited, because the player may still be waiting in the room of this earlier
    /// stake in the same queue.
    Placed(Transfer),
    /// The player is at their limit of rooms, though some of those games may be over.
    TooManyRooms,
}

impl StakeRequest<'_> {
    fn idempotency_key(&self) -> String {
        let target = self.queue.map_or_else(|| self.room.to_string(), String::from);
        format!("{} {target} {}", keys::player(self.player, "intent"), self.key)
    }
}

impl Transfer {
    /// The last moment at which a room may accept this stake.
    pub fn expires_at_ms(&self) -> Millis {
        let made_at_ms = self.id.split('-').next().and_then(|text| text.parse::<Millis>().ok());
        made_at_ms.unwrap_or(0) + STAKE_TTL_MS
    }

    pub fn refusal_key(&self) -> String {
        Shard::of_room(self.room).key(format_args!("refused:{}", self.id))
    }
}

impl Ledger {
    /// The stake that an earlier try of this request made.
    pub(crate) async fn earlier_stake(
        &self,
        request: &StakeRequest<'_>,
    ) -> Result<Option<Transfer>> {
        let line: Option<String> =
            self.store.query(&redis::Cmd::get(request.idempotency_key())).await?;
        line.map(|line| line.parse()).transpose()
    }

    /// The player's last stake in a matchmaking queue, unless it is still on its way to its room.
    pub(crate) async fn last_queue_stake(
        &self,
        player: &PlayerId,
        queue: &str,
    ) -> Result<Option<Transfer>> {
        static LAST_QUEUE_STAKE: Script = script!("last_queue_stake");
        let mut call = LAST_QUEUE_STAKE.call();
        call.key(keys::player(player, "places")).key(Shard::of_player(player).key("pending"));
        let line: Option<String> = self.store.run(call.arg(queue)).await?;
        line.map(|line| line.parse()).transpose()
    }

    /// Debits the wallet and marks the stake pending. `finished_stake` is an earlier
    /// [`Reservation::Placed`] whose room the player is known to be no longer waiting in.
    pub(crate) async fn reserve(
        &self,
        request: &StakeRequest<'_>,
        finished_stake: Option<&Transfer>,
    ) -> Result<Reservation> {
        static STAKE: Script = script!("stake", "now", "wallet", "seats");
        let &StakeRequest { player, room, amount, queue, .. } = request;
        // The id is stored four times, and need only be unique within its millisecond.
        let id = format!("{}-{:08x}", self.clock.now_ms(), rand::random::<u32>());
        let transfer =
            Transfer { direction: Direction::Stake, room, id, amount, player: player.clone() };
        let change = WalletChange::new(-(amount as i64), "stake", Some(room));
        let mut call = self.wallet_call(&STAKE, player, change)?;
        call.key(Shard::of_player(player).key("pending")).key(request.idempotency_key());
        call.key(keys::player(player, "places")).key(keys::player(player, "seats"));
        call.arg(transfer.to_string())
            .arg(queue.unwrap_or(""))
            .arg(finished_stake.map(Transfer::to_string).unwrap_or_default());
        call.arg(IDEMPOTENCY_TTL_MS).arg(SEAT_TTL_MS);
        call.arg(room.to_string()).arg(self.options.limits.rooms_per_player);
        let (verdict, detail): (String, String) = self.store.run(&call).await?;
        match verdict.as_str() {
            "reserved" => Ok(Reservation::Reserved(detail.parse()?)),
            "repeated" => Ok(Reservation::Repeated(detail.parse()?)),
            "joining" => Ok(Reservation::Joining(detail.parse::<Transfer>()?.room)),
            "placed" => Ok(Reservation::Placed(detail.parse()?)),
            "too_many_rooms" => Ok(Reservation::TooManyRooms),
            _ => Err(Error::TooFewCoins { needed: amount, balance: detail.parse().unwrap_or(0) }),
        }
    }

    /// Refunds a pending stake. If its room has taken it after all, settles it and returns false.
    ///
    /// The stake is barred in the room's shard before the refund, so that a slow join cannot
    /// succeed once its coins are back in the wallet.
    pub(crate) async fn withdraw(
        &self,
        transfer: &Transfer,
        request: Option<&StakeRequest<'_>>,
    ) -> Result<bool> {
        static REFUSE: Script = script!("refuse");
        static REFUND: Script = script!("refund", "wallet");
        let mut call = REFUSE.call();
        call.key(Shard::of_room(transfer.room).key("room_journal")).key(transfer.refusal_key());
        if !self.store.run(call.arg(transfer.to_string()).arg(REFUSAL_TTL_MS)).await? {
            self.settle(transfer).await?;
            return Ok(false);
        }
        let change = WalletChange::new(transfer.amount as i64, "refund", Some(transfer.room));
        let mut call = self.wallet_call(&REFUND, &transfer.player, change)?;
        call.key(Shard::of_player(&transfer.player).key("pending")).arg(transfer.to_string());
        if let Some(request) = request {
            call.key(request.idempotency_key());
        }
        self.store.run::<()>(&call).await?;
        Ok(true)
    }

    /// Records in the wallet's shard that the room has taken the stake.
    pub(super) async fn settle(&self, transfer: &Transfer) -> Result<()> {
        static SETTLE: Script = script!("settle", "now");
        let shard = Shard::of_player(&transfer.player);
        let mut call = SETTLE.call();
        call.key(shard.key("pending")).key(shard.key("wallet_journal")).arg(transfer.to_string());
        self.store.run(&call).await
    }
}
