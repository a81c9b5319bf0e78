//! Balances, statements, and the coins that the house gives out.

use parlour_rules::{Coins, DAY_MS, MAX_COINS, Millis, PlayerId, Refusal, RoomId, format_coins};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Ledger;
use crate::{
    ActionId, Error, Result,
    store::{Call, Script, keys, keys::Shard, script},
};

const PAGE_ENTRIES: usize = 50;
const GRANT_KEY_TTL_MS: Millis = 3_600_000;

/// A change to a wallet, as its statement stores it.
#[derive(Serialize, Deserialize)]
pub(crate) struct WalletChange {
    amount: i64,
    cause: String,
    room: Option<RoomId>,
    at_ms: Millis,
}

impl WalletChange {
    pub fn new(amount: i64, cause: &str, room: Option<RoomId>) -> Self {
        Self { amount, cause: cause.into(), room, at_ms: 0 }
    }
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Statement {
    pub balance: Coins,
    /// Newest first. A wallet keeps its last 1,000.
    pub entries: Vec<StatementEntry>,
    /// Pass it as `before` for the next page.
    pub next: Option<u32>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct StatementEntry {
    pub number: u32,
    /// Negative for coins that left the wallet.
    pub amount: i64,
    /// The balance after this entry.
    pub balance: Coins,
    /// Such as `welcome`, `stake`, `refund`, `pot` or `top_up`.
    pub cause: String,
    pub room: Option<RoomId>,
    pub at_ms: Millis,
}

impl Ledger {
    pub async fn balance(&self, player: &PlayerId) -> Result<Coins> {
        let read = redis::Cmd::hget(Shard::of_player(player).key("balances"), player.as_str());
        Ok(self.store.query::<Option<Coins>>(&read).await?.unwrap_or(0))
    }

    /// A page of the entries numbered below `before`, or the newest.
    pub async fn statement(&self, player: &PlayerId, before: Option<u32>) -> Result<Statement> {
        static STATEMENT: Script = script!("statement");
        let mut call = STATEMENT.call();
        call.key(Shard::of_player(player).key("balances")).key(keys::player(player, "account"));
        call.key(keys::player(player, "statement")).arg(player.as_str());
        call.arg(before.unwrap_or(u32::MAX)).arg(PAGE_ENTRIES + 1);
        let (balance, lines): (Coins, Vec<String>) = self.store.run(&call).await?;
        let entries = lines.iter().take(PAGE_ENTRIES).map(|line| parse_entry(line));
        let entries: Vec<_> = entries.collect::<Option<_>>().ok_or_else(|| {
            Error::Internal(format!("the statement of {player} has an unreadable entry"))
        })?;
        let next = entries.last().filter(|_| lines.len() > PAGE_ENTRIES).map(|entry| entry.number);
        Ok(Statement { balance, entries, next })
    }

    /// How long until the player may have another top-up. It is 0 if they have had none today.
    pub async fn next_top_up_ms(&self, player: &PlayerId) -> Result<Millis> {
        let left_ms: i64 =
            self.store.query(&redis::Cmd::pttl(keys::player(player, "topped_up"))).await?;
        Ok(left_ms.try_into().unwrap_or(0))
    }

    /// Credits the daily top-up if the wallet has fewer than `wallet_limit` coins, and returns the
    /// new balance.
    pub(crate) async fn credit_top_up(
        &self,
        player: &PlayerId,
        key: &ActionId,
        wallet_limit: Coins,
    ) -> Result<Coins> {
        static TOP_UP: Script = script!("top_up", "wallet");
        let change = WalletChange::new(self.options.top_up_coins as i64, "top_up", None);
        let mut call = self.wallet_call(&TOP_UP, player, change)?;
        call.key(keys::player(player, "topped_up"));
        call.arg(key.to_string()).arg(wallet_limit).arg(DAY_MS);
        let (verdict, number): (String, u64) = self.store.run(&call).await?;
        let refusal = match verdict.as_str() {
            "done" => return Ok(number),
            "enough_coins" => {
                let message = format!(
                    "The top-up is for players with fewer than {} coins, counting those at tables.",
                    format_coins(self.options.top_up_below)
                );
                Refusal::conflict("enough_coins", message).with("below", self.options.top_up_below)
            }
            _ => {
                let hours = number.div_ceil(3_600_000);
                let message = format!("You have had today's top-up. The next is in {hours} h.");
                Refusal::conflict("already_topped_up", message).with("hours", hours)
            }
        };
        Err(refusal.into())
    }

    /// Gives coins from the house, and returns the new balance.
    pub(crate) async fn grant(
        &self,
        player: &PlayerId,
        key: &ActionId,
        amount: Coins,
    ) -> Result<Coins> {
        static GRANT: Script = script!("grant", "wallet");
        if !(1..=MAX_COINS).contains(&amount) {
            let message = format!("A grant is 1 to {} coins.", format_coins(MAX_COINS));
            return Err(Refusal::invalid("invalid_amount", message).with("most", MAX_COINS).into());
        }
        let mut call =
            self.wallet_call(&GRANT, player, WalletChange::new(amount as i64, "grant", None))?;
        call.key(keys::player(player, &format!("granted:{key}"))).arg(GRANT_KEY_TTL_MS);
        self.store.run::<Option<Coins>>(&call).await?.ok_or_else(Error::no_such_player)
    }

    /// Starts a call to a script that is built on `lua/lib/wallet.lua`.
    pub(crate) fn wallet_call(
        &self,
        script: &'static Script,
        player: &PlayerId,
        change: WalletChange,
    ) -> Result<Call> {
        let (shard, change) =
            (Shard::of_player(player), WalletChange { at_ms: self.clock.now_ms(), ..change });
        let mut call = script.call();
        call.key(shard.key("balances")).key(shard.key("house"));
        call.key(keys::player(player, "account")).key(keys::player(player, "statement"));
        call.arg(player.as_str()).arg(change.amount).arg(serde_json::to_string(&change)?);
        Ok(call)
    }
}

fn parse_entry(line: &str) -> Option<StatementEntry> {
    let mut parts = line.splitn(3, ' ');
    let (number, balance) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
    let WalletChange { amount, cause, room, at_ms } = serde_json::from_str(parts.next()?).ok()?;
    Some(StatementEntry { number, amount, balance, cause, room, at_ms })
}
