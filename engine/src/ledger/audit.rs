//! Checks that every coin is accounted for, without stopping play.
//!
//! The shards cannot all be read at the same instant. But each is read atomically, and its journals
//! say which transfers it had seen by then, so the total is exact however many coins moved during
//! the reading.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    time::Duration,
};

use parlour_rules::{Coins, Millis, RoomId};

use super::{Delivery, Direction, Ledger, Transfer, outbox::JOURNAL_TTL_MS};
use crate::{
    Result,
    store::{Script, keys::Shard, script},
};

const READINGS: usize = 3;
const BETWEEN_READINGS: Duration = Duration::from_millis(300);

#[derive(Debug, Default, serde::Serialize, utoipa::ToSchema)]
pub struct Audit {
    pub wallets: usize,
    pub in_wallets: i64,
    pub rooms: usize,
    pub in_rooms: i64,
    pub in_transit: i64,
    /// Negative: the house issued all the other coins.
    pub house: i64,
    /// A sentence for each thing that does not add up.
    pub differences: BTreeSet<String>,
}

/// What the wallet's shard and the room's shard have recorded about one transfer.
#[derive(Default)]
struct Sides {
    pending: bool,
    in_outbox: bool,
    wallet_at_ms: Option<Millis>,
    room_at_ms: Option<Millis>,
}

type Amounts = HashMap<String, i64>;
type Journal = HashMap<String, f64>;

impl Ledger {
    pub async fn audit(&self) -> Result<Audit> {
        let mut audit = self.read_books().await?;
        // A transfer that crossed between the reads of its two shards looks one-sided, so report
        // only the differences that show in every reading.
        for _ in 1..READINGS {
            if audit.differences.is_empty() {
                break;
            }
            tokio::time::sleep(BETWEEN_READINGS).await;
            let earlier = std::mem::replace(&mut audit, self.read_books().await?).differences;
            audit.differences.retain(|difference| earlier.contains(difference));
        }
        match audit.in_wallets + audit.in_rooms + audit.in_transit + audit.house {
            0 => {}
            excess => {
                let word = if excess > 0 { "more" } else { "fewer" };
                let sentence =
                    format!("there are {} {word} coins than the house issued", excess.abs());
                audit.differences.insert(sentence);
            }
        }
        Ok(audit)
    }

    async fn read_books(&self) -> Result<Audit> {
        static READ_BOOKS: Script = script!("read_books");
        let mut audit = Audit::default();
        let mut transfers = BTreeMap::<Transfer, Sides>::new();
        let mut rooms = Vec::new();
        for shard in Shard::all() {
            let mut call = READ_BOOKS.call();
            for name in
                ["balances", "house", "held", "pending", "outbox", "wallet_journal", "room_journal"]
            {
                call.key(shard.key(name));
            }
            type Books = (Amounts, i64, Amounts, Vec<String>, Vec<String>, Journal, Journal);
            let (balances, house, held, pending, outbox, wallet_journal, room_journal): Books =
                self.store.run(&call).await?;

            audit.wallets += balances.len();
            audit.in_wallets += balances.values().sum::<i64>();
            audit.house += house;
            for (player, balance) in balances.iter().filter(|(_, balance)| **balance < 0) {
                audit.differences.insert(format!("the wallet of {player} is overdrawn: {balance}"));
            }
            rooms.extend(held);
            for line in pending {
                transfers.entry(line.parse()?).or_default().pending = true;
            }
            for line in outbox {
                if let Some(transfer) = serde_json::from_str::<Delivery>(&line)?.transfer() {
                    transfers.entry(transfer.clone()).or_default().in_outbox = true;
                }
            }
            for (line, at_ms) in wallet_journal {
                transfers.entry(line.parse()?).or_default().wallet_at_ms = Some(at_ms as Millis);
            }
            for (line, at_ms) in room_journal {
                transfers.entry(line.parse()?).or_default().room_at_ms = Some(at_ms as Millis);
            }
        }

        let recent_ms = self.clock.now_ms().saturating_sub(JOURNAL_TTL_MS / 2);
        for (transfer, sides) in &transfers {
            let (in_transit, difference) = reconcile(transfer, sides, recent_ms);
            audit.in_transit += in_transit;
            audit.differences.extend(difference);
        }
        for (room, held) in rooms {
            audit.rooms += 1;
            audit.in_rooms += held;
            audit.differences.extend(self.check_room(room.parse()?, held).await?);
        }
        Ok(audit)
    }

    /// Replays a room's log to see whether it agrees with the books.
    async fn check_room(&self, room: RoomId, booked: i64) -> Result<Option<String>> {
        let logged = match self.logs.load(room, false).await {
            Ok(snapshot) => snapshot.lobby().held,
            Err(crate::Error::Unavailable) => return Err(crate::Error::Unavailable),
            Err(error) => return Ok(Some(format!("room {room} holds {booked} coins: {error}"))),
        };
        if Coins::try_from(booked) != Ok(logged) {
            let sentence = format!("room {room} holds {booked} coins, but its log says {logged}");
            return Ok(Some(sentence));
        }
        let read = redis::Cmd::zscore(Shard::of_room(room).key("deadlines"), room.to_string());
        let deadline: Option<f64> = self.store.query(&read).await?;
        Ok(deadline.is_none().then(|| format!("room {room} holds coins but has no deadline")))
    }
}

/// How many coins of a transfer are between its two sides, and what is wrong with it.
fn reconcile(transfer: &Transfer, sides: &Sides, recent_ms: Millis) -> (i64, Option<String>) {
    let Transfer { room, id, amount, player, .. } = transfer;
    let coins = *amount as i64;
    let in_wallet = sides.pending || sides.wallet_at_ms.is_some();
    let under_way = sides.pending || sides.in_outbox;
    // Skip old finished transfers, because one side's journal may have been trimmed before the
    // other's.
    let old = !under_way && sides.wallet_at_ms.max(sides.room_at_ms) < Some(recent_ms);
    if old || in_wallet == sides.room_at_ms.is_some() {
        return (0, None);
    }
    let (name, in_transit, fault) = match (transfer.direction, in_wallet) {
        (Direction::Stake, true) if sides.pending => return (coins, None),
        (Direction::Payout, false) if sides.in_outbox => return (coins, None),
        (Direction::Stake, true) => ("stake", coins, "left the wallet, but the room lacks it"),
        (Direction::Stake, false) => ("stake", -coins, "is in the room, but never left the wallet"),
        (Direction::Payout, true) => {
            ("payout", -coins, "is in the wallet, but never left the room")
        }
        (Direction::Payout, false) => ("payout", coins, "left the room, but the wallet lacks it"),
    };
    let sentence = format!("{name} {id} of {amount} coins (room {room}, player {player}) {fault}");
    (in_transit, Some(sentence))
}
