//! The outbox: receipts, payouts and results on their way from a room's shard to a player's. An
//! entry is written by the same script as the move that caused it and removed only once delivered,
//! so a crash cannot lose it.

use std::{sync::Arc, time::Duration};

use futures_util::future::{join_all, try_join_all};
use parlour_rules::Millis;
use serde::{Deserialize, Serialize};

use super::{Ledger, Transfer, WalletChange};
use crate::{
    Error, Result,
    boards::GameResult,
    rooms::PostedLetter,
    store::{Call, Script, keys::Shard, script},
};

/// How long both sides remember a finished transfer, for the audit.
pub(super) const JOURNAL_TTL_MS: Millis = 2 * 3_600_000;
/// How long a move waits for its deliveries, so that players normally see the new balance with it.
pub(crate) const DELIVERY_TIMEOUT: Duration = Duration::from_millis(500);
/// The longest that a node may take from reading a payout to crediting it. After that the credit is
/// refused, because the journal may no longer show that another node has made it.
const MAX_DELIVERY_DELAY_MS: Millis = 60_000;
/// A big room ends with a result for every player, and each takes memory while it is under way.
const DELIVERIES_AT_ONCE: usize = 128;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Delivery {
    /// The room has taken this stake.
    Receipt(Transfer),
    Payout {
        transfer: Transfer,
        cause: String,
    },
    Result(GameResult),
    /// For another room. `rooms/letters.rs` delivers these.
    Letter(PostedLetter),
}

impl Delivery {
    pub fn transfer(&self) -> Option<&Transfer> {
        match self {
            Self::Receipt(transfer) | Self::Payout { transfer, .. } => Some(transfer),
            Self::Result(_) | Self::Letter(_) => None,
        }
    }

    pub fn is_letter(line: &str) -> bool {
        line.starts_with(r#"{"letter":"#)
    }
}

impl Ledger {
    /// Delivers entries that were in `shard`'s outbox at `read_at_ms`. Delivering twice is
    /// harmless, and one failure does not stop the others.
    pub(crate) async fn deliver(
        &self,
        shard: Shard,
        lines: &[String],
        read_at_ms: Millis,
    ) -> Result<()> {
        let mut results = Vec::with_capacity(lines.len());
        for lines in lines.chunks(DELIVERIES_AT_ONCE) {
            results.extend(join_all(lines.iter().map(|it| self.deliver_one(it, read_at_ms))).await);
        }
        let mut call = Call::transaction();
        for (line, result) in lines.iter().zip(&results) {
            let Ok(delivery) = result else { continue };
            call.write("ZREM", shard.key("outbox"), line);
            if let Some(transfer) = delivery.transfer() {
                // Restamp the room's journal entry, so that both journals drop it at about the same
                // time however late the delivery was.
                let entry = ("XX", self.clock.now_ms(), transfer.to_string());
                call.write("ZADD", shard.key("room_journal"), entry);
            }
        }
        if results.iter().any(Result::is_ok) {
            self.store.run::<()>(&call).await?;
        }
        results.into_iter().try_for_each(|result| result.map(drop))
    }

    async fn deliver_one(&self, line: &str, read_at_ms: Millis) -> Result<Delivery> {
        let delivery: Delivery = serde_json::from_str(line)?;
        match &delivery {
            Delivery::Receipt(transfer) => self.settle(transfer).await?,
            Delivery::Payout { transfer, cause } => {
                self.credit(transfer, cause, read_at_ms).await?
            }
            Delivery::Result(result) => {
                self.boards.add_result(&self.notes.take_from(result).await?).await?
            }
            Delivery::Letter(_) => {
                return Err(Error::Internal("a letter is not for a wallet".into()));
            }
        }
        Ok(delivery)
    }

    /// Starts to deliver the receipt for a stake that its room has taken. The player need not wait,
    /// because it changes no balance, and a sweep delivers it if this fails.
    pub(crate) fn send_receipt(self: &Arc<Self>, stake: Transfer) {
        let (ledger, shard) = (self.clone(), Shard::of_room(stake.room));
        tokio::spawn(async move {
            let line = serde_json::to_string(&Delivery::Receipt(stake))?;
            ledger.deliver(shard, &[line], ledger.clock.now_ms()).await
        });
    }

    async fn credit(&self, transfer: &Transfer, cause: &str, read_at_ms: Millis) -> Result<()> {
        static CREDIT: Script = script!("credit", "now", "wallet");
        let change = WalletChange::new(transfer.amount as i64, cause, Some(transfer.room));
        let mut call = self.wallet_call(&CREDIT, &transfer.player, change)?;
        call.key(Shard::of_player(&transfer.player).key("wallet_journal"));
        call.arg(transfer.to_string()).arg(read_at_ms + MAX_DELIVERY_DELAY_MS);
        if self.store.run(&call).await? { Ok(()) } else { Err(Error::Unavailable) }
    }

    /// Drops old transfers from the journals. Any that an outbox could still deliver are kept,
    /// because the journal is what prevents a second credit.
    pub(crate) async fn trim_journals(&self) -> Result<()> {
        let mut horizon_ms = self.clock.now_ms().saturating_sub(JOURNAL_TTL_MS);
        let oldest = async |shard: Shard| {
            let read = redis::Cmd::zrange_withscores(shard.key("outbox"), 0, 0);
            self.store.query::<Vec<(String, f64)>>(&read).await
        };
        for (_, at_ms) in try_join_all(Shard::all().map(oldest)).await?.into_iter().flatten() {
            horizon_ms = horizon_ms.min((at_ms as Millis).saturating_sub(MAX_DELIVERY_DELAY_MS));
        }
        for shard in Shard::all() {
            for journal in ["wallet_journal", "room_journal"] {
                let trim = redis::Cmd::zrembyscore(shard.key(journal), 0, horizon_ms);
                self.store.query::<()>(&trim).await?;
            }
        }
        Ok(())
    }
}
