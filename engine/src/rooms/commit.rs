//! Turns a decision into the one script call that stores it.

use parlour_rules::{
    Millis, RoomId,
    room::{Input, RoomEvent},
};

use super::{
    ENDED_ROOM_TTL_MS, PostedLetter, Snapshot,
    any_room::{AnyInput, AnyRoom, Decision},
    log::{Author, Entry, Head, LOG_FORMAT, RoomLogs},
};
use crate::{
    Error, Result,
    boards::GameResult,
    ledger::{Delivery, Direction, Transfer},
    store::{Call, Script, keys, keys::Shard, script, zlib},
};

/// The entries between two snapshots. A big room's snapshot is large, so it has more for each member.
const SNAPSHOT_EVERY: u64 = 128;
const SNAPSHOT_EVERY_PER_MEMBER: u64 = 4;
/// A snapshot that is larger than the entries before it would cost memory and save no time.
const MAX_SNAPSHOT_BYTES_PER_ENTRY: u64 = 512;
static COMMIT: Script = script!("commit", "now", "outage", "writes", "publish");

/// An input on its way to a room's log.
#[derive(Clone)]
pub(super) struct Proposal {
    pub input: AnyInput,
    /// Who asked. The room's own inputs, such as deadlines, have no author.
    pub author: Option<Author>,
    /// The coins that come with a join or a rebuy.
    pub stake: Option<Transfer>,
    /// The game that the sender thinks this room plays.
    pub game: Option<&'static str>,
    /// Find out whether the room would accept the input, but store nothing.
    pub dry_run: bool,
    /// Whether this is a join through a queue, which needs to know if it was refused for lack of room.
    pub is_matched: bool,
}

impl Proposal {
    pub fn of(input: impl Into<AnyInput>) -> Self {
        Self {
            input: input.into(),
            author: None,
            stake: None,
            game: None,
            dry_run: false,
            is_matched: false,
        }
    }
}

/// The reply of `lua/commit.lua`.
pub(super) enum CommitStatus {
    Done,
    /// The log has moved on since the decision was made.
    Stale,
    /// This action is in the log already, and this was its answer.
    Repeat {
        seq: u64,
        reply: String,
    },
    /// The deadline passed during an outage, when players could not move, so it must not fire.
    Outage,
    /// The stake was refunded, or expired, before the commit reached Redis.
    Withdrawn,
    /// The room has ended, and its log must be expanded before it takes a commit.
    Compressed,
}

pub(super) struct Commit {
    pub call: Call,
    pub head: Head,
    /// The payouts and results that the call puts in the outbox. A stake's receipt is not among
    /// them, because the request that brought the stake sends it.
    pub deliveries: Vec<String>,
    /// The letters that it puts there.
    pub letters: Vec<String>,
}

impl RoomLogs {
    /// A call that writes nothing, and tells whether `before` is still the room's latest state.
    pub(super) fn check_call(&self, before: &Snapshot, proposal: &Proposal) -> Call {
        let mut call = self.begin_call(before, proposal);
        call.arg(("", 0, ""));
        call
    }

    pub(super) fn commit_call(
        &self,
        before: &Snapshot,
        proposal: &Proposal,
        decision: &Decision,
    ) -> Result<Commit> {
        let (old, new) = (before.lobby(), decision.room.lobby());
        let mut by = proposal.author.clone();
        if let Some(author) = by.as_mut().filter(|_| !decision.room.tracks_origin()) {
            author.origin = None;
        }
        let entry = match &decision.events {
            Some(events) => serde_json::to_string(&Entry { at_ms: decision.at_ms, by, events })?,
            // An action without events is logged too, so that a late retry of it is recognised and
            // cannot take effect then.
            None => serde_json::to_string(&Entry { at_ms: decision.at_ms, by, events: [(); 0] })?,
        };
        let head = before.head.then(&entry);

        let mut call = self.begin_call(before, proposal);
        match (&proposal.stake, &proposal.input) {
            (Some(stake), _) => call.key(stake.refusal_key()).arg(("stake", stake.expires_at_ms())),
            (_, AnyInput::Input(Input::Deadline)) => call
                .key(Shard::of_room(new.id).key("liveness"))
                .arg(("deadline", old.clocks_restarted_at_ms)),
            _ => call.arg(("", 0)),
        };
        call.arg(entry).arg(head.to_string()).arg(format!("{} {}", head.seq, decision.reply));
        call.arg(decision.room.deadline().map(|at_ms| at_ms.to_string()).unwrap_or_default());

        let deliveries = write_books(&mut call, before, proposal, decision)?;
        let letters = write_letters(&mut call, head, decision)?;
        write_pages(&mut call, new.id, decision, self.record_ttl_ms);
        self.write_snapshot(&mut call, head, &*decision.room)?;
        self.write_expiries(&mut call, &*decision.room);
        Ok(Commit { call, head, deliveries, letters })
    }

    pub(super) async fn send_commit(&self, call: &Call) -> Result<CommitStatus> {
        let (verdict, answer): (String, String) = self.store.run(call).await?;
        match (verdict.as_str(), answer.split_once(' ')) {
            ("done", _) => Ok(CommitStatus::Done),
            ("stale", _) => Ok(CommitStatus::Stale),
            ("outage", _) => Ok(CommitStatus::Outage),
            ("withdrawn", _) => Ok(CommitStatus::Withdrawn),
            ("compressed", _) => Ok(CommitStatus::Compressed),
            ("repeat", Some((seq, reply))) => {
                Ok(CommitStatus::Repeat { seq: seq.parse().unwrap_or(0), reply: reply.into() })
            }
            _ => Err(Error::room_not_found()),
        }
    }

    fn write_snapshot(&self, call: &mut Call, head: Head, room: &dyn AnyRoom) -> Result<()> {
        let lobby = room.lobby();
        let every = (SNAPSHOT_EVERY_PER_MEMBER * lobby.members.len() as u64).next_power_of_two();
        if !head.seq.is_multiple_of(every.max(SNAPSHOT_EVERY)) {
            return Ok(());
        }
        let state = room.to_snapshot()?;
        if state.len() as u64 <= head.seq * MAX_SNAPSHOT_BYTES_PER_ENTRY {
            let label = [("tag", self.games().snapshot_tag()), ("game", room.kind())];
            let state = [("head", head.to_string()), ("room", state)];
            call.write("HSET", keys::room(lobby.id, "snapshot"), (&label, &state));
        }
        Ok(())
    }

    fn write_expiries(&self, call: &mut Call, room: &dyn AnyRoom) {
        let (id, Some(ended_at_ms)) = (room.lobby().id, room.lobby().ended_at_ms) else { return };
        for part in ["room", "log", "actions", "snapshot", "chat"] {
            call.write("PEXPIREAT", keys::room(id, part), ended_at_ms + ENDED_ROOM_TTL_MS);
        }
        let ttl_ms = if room.archives_settings() { self.record_ttl_ms } else { ENDED_ROOM_TTL_MS };
        call.write("PEXPIREAT", keys::room(id, "opening"), ended_at_ms + ttl_ms);
    }

    fn begin_call(&self, before: &Snapshot, proposal: &Proposal) -> Call {
        let room = before.lobby().id;
        let mut call = COMMIT.call();
        for part in ["room", "log", "actions"] {
            call.key(keys::room(room, part));
        }
        let action = proposal.author.as_ref().map(|by| format!("{} {}", by.player, by.action));
        call.key(Shard::of_room(room).key("deadlines"))
            .arg(room.to_string())
            .arg(self.store.node_id());
        call.arg(before.head.to_string()).arg(action.unwrap_or_default());
        call
    }
}

/// Adds the decision's coin movements and results to `call`, and returns the outbox entries to
/// deliver once it has run.
fn write_books(
    call: &mut Call,
    before: &Snapshot,
    proposal: &Proposal,
    decision: &Decision,
) -> Result<Vec<String>> {
    let (old, new) = (before.lobby(), decision.room.lobby());
    let (room, shard, at_ms) = (new.id, Shard::of_room(new.id), decision.at_ms);
    let (mut deliveries, mut house_gain, mut payments) = (Vec::new(), 0, old.payments);
    for event in &decision.coin_events {
        payments += u32::from(matches!(event, RoomEvent::Paid { .. }));
        match event.clone() {
            RoomEvent::Staked { from: None, amount } => house_gain -= amount as i64,
            RoomEvent::Paid { to: None, amount, .. } => house_gain += amount as i64,
            RoomEvent::Paid { to: Some(player), amount, cause } => {
                let (direction, id) = (Direction::Payout, payments.to_string());
                let transfer = Transfer { direction, room, id, amount, player };
                deliveries.push(Delivery::Payout { transfer, cause });
            }
            _ => {}
        }
    }
    deliveries.extend(decision.outcomes.iter().map(|(outcome, result)| {
        Delivery::Result(GameResult {
            player: outcome.player.clone(),
            room,
            game: decision.room.kind().into(),
            score: outcome.score,
            summary: if result.is_some() { String::new() } else { outcome.summary.clone() },
            result: result.clone(),
            // Go by the lobby before this move. Seating a first bot makes a room unranked, but the
            // results that this reports were played without it.
            ranked: old.is_ranked(),
            at_ms,
        })
    }));

    if house_gain != 0 {
        call.write("INCRBY", shard.key("house"), house_gain);
    }
    if new.held != old.held {
        match new.held {
            0 => call.write("HDEL", shard.key("held"), room.to_string()),
            held => call.write("HSET", shard.key("held"), (room.to_string(), held)),
        };
    }
    let mut write_delivery = |delivery: &Delivery| {
        if let Some(transfer) = delivery.transfer() {
            call.write("ZADD", shard.key("room_journal"), (at_ms, transfer.to_string()));
        }
        let line = serde_json::to_string(delivery)?;
        call.write("ZADD", shard.key("outbox"), (at_ms, &line));
        Ok(line)
    };
    if let Some(stake) = &proposal.stake {
        write_delivery(&Delivery::Receipt(stake.clone()))?;
    }
    deliveries.iter().map(write_delivery).collect()
}

fn write_letters(call: &mut Call, head: Head, decision: &Decision) -> Result<Vec<String>> {
    let (from, mut lines) = (decision.room.lobby().id, Vec::new());
    for (index, letter) in decision.letters.iter().cloned().enumerate() {
        let posted = PostedLetter { from, id: format!("{head}/{index}"), letter };
        let line = serde_json::to_string(&Delivery::Letter(posted))?;
        call.write("ZADD", Shard::of_room(from).key("outbox"), (decision.at_ms, &line));
        lines.push(line);
    }
    Ok(lines)
}

fn write_pages(call: &mut Call, room: RoomId, decision: &Decision, ttl_ms: Millis) {
    for (number, page) in &decision.pages {
        let label = ("game", decision.room.kind(), "format", LOG_FORMAT);
        call.write("HSET", keys::room(room, "pages"), (label, number, zlib::compress(page)));
        call.write("PEXPIRE", keys::room(room, "pages"), ttl_ms);
    }
}
