//! The invariants that are checked after the players have stopped.

use std::collections::{BTreeMap, BTreeSet};

use parlour_engine::Games;
use parlour_rules::{
    Game, bingo::Bingo, classic_bingo::ClassicBingo, party::Party, poker::Poker, quiz::Quiz,
    tournament::Tournament,
};

use super::{
    STARTING_COINS,
    crowd::Crowd,
    history::{Ack, Finding, History, Violation},
    logs::Log,
    player::Player,
    report::Report,
};
use crate::cluster::TestCluster;

/// The games that `parlour verify` checks a record against.
pub fn games() -> Games {
    let games = Games::default().with::<Bingo>().with::<Poker>().with::<Quiz>();
    games.with::<ClassicBingo>().with::<Tournament>().with::<Party>()
}

/// Stops the crowd and runs every check. Returns the logs that it checked.
pub async fn stop_and_check(crowd: Crowd, cluster: &TestCluster, report: &mut Report) -> Vec<Log> {
    let history = crowd.history.clone();
    let players = crowd.stop().await;
    cluster.wait_for_transfers().await;
    let (logs, mut findings) = (Log::all(&cluster.redis, &report.rooms), Vec::new());
    for log in &logs {
        report.rooms.insert(log.room().into());
        *report.games.entry(log.game().into()).or_default() += 1;
        for (due_ms, at_ms) in log.check(&mut findings) {
            report.deadlines += 1;
            if report.node_dead_ms.iter().any(|dead_ms| dead_ms.contains(&due_ms)) {
                report.delays_ms.push(at_ms.saturating_sub(due_ms));
            }
        }
        check_ending(log, &players, &mut findings).await;
    }
    check_wallets(&logs, &players, &mut findings).await;
    let audit = cluster.audit();
    if !audit.status.success() {
        let output = String::from_utf8_lossy(&[audit.stdout, audit.stderr].concat()).into_owned();
        findings.push((Violation::AuditFailed, output));
    }
    findings.extend(cluster.logged_errors().into_iter().map(|line| (Violation::Fault, line)));

    let mut history = history.lock().unwrap();
    report.moves += check_acks(&logs, &history, &mut findings);
    report.findings.extend(history.findings.drain(..).chain(findings));
    report.resumes_ms.append(&mut history.resumes_ms);
    report.retries += history.retries;
    report.repeats += history.repeats;
    logs
}

/// Checks that each acknowledged move is in its room's log at the acknowledged position. Returns
/// how many there were.
fn check_acks(logs: &[Log], history: &History, findings: &mut Vec<Finding>) -> usize {
    let logs: BTreeMap<_, _> = logs.iter().map(|log| (log.room(), log)).collect();
    let mut moves = BTreeSet::new();
    for Ack { room, player, action, seq } in &history.acks {
        let by = logs.get(&**room).and_then(|log| log.0.get(seq - 1)).map(|entry| &entry["by"]);
        let is_there = by.is_some_and(|by| by["player"] == **player && by["action"] == **action);
        if moves.insert((player, action, seq)) && !is_there {
            findings.push((
                Violation::MoveLost,
                format!("{action} of {player} is not entry {seq} of {room}"),
            ));
        }
    }
    let mut surplus = BTreeMap::<(&str, &str), i32>::new();
    for (room, player) in &history.joins {
        *surplus.entry((room, player)).or_default() -= 1;
    }
    for (room, log) in logs.iter().filter(|(_, log)| !log.is_directed()) {
        for (_, joined) in log.events("joined") {
            *surplus.entry((room, joined["player"].as_str().unwrap())).or_default() += 1;
        }
    }
    for ((room, player), count) in surplus.into_iter().filter(|(_, count)| *count != 0) {
        let violation = if count < 0 { Violation::MoveLost } else { Violation::MoveRepeated };
        findings.push((violation, format!("{room} has {count:+} joins of {player}")));
    }
    moves.len() + history.joins.len()
}

/// The room ended once, paid out what it took in, and left a record that verifies.
async fn check_ending(log: &Log, players: &[Player], findings: &mut Vec<Finding>) {
    let room = log.room();
    if log.times_of("ended").count() != 1 {
        return findings.push((Violation::RoomNotEnded, format!("{} room {room}", log.game())));
    }
    let (staked, paid) = (log.coins("staked", |_| true), log.coins("paid", |_| true));
    let pots = log.events("paid").filter(|(_, paid)| paid["cause"] == "pot").count();
    let shares_pot = [ClassicBingo::KIND, Tournament::KIND].contains(&log.game());
    let most_pots = if shares_pot { log.events("joined").count() } else { 1 };
    if staked != paid || pots > most_pots {
        findings.push((
            Violation::CoinsWrong,
            format!("{room} took {staked}, and paid {paid} in {pots} pots"),
        ));
    }
    let played =
        |player: &&Player| log.events("joined").any(|(_, it)| it["player"] == player.client.id);
    let reader = players.iter().find(played).unwrap_or(&players[0]);
    let record = reader.get(&format!("/api/rooms/{room}/record")).await.body;
    if let Err(cause) = games().verify(&record.to_string()) {
        findings.push((Violation::RecordWrong, format!("{room}: {cause}")));
    }
}

/// Each wallet holds exactly what the logs say, so no stake or payout happened twice or never.
async fn check_wallets(logs: &[Log], players: &[Player], findings: &mut Vec<Finding>) {
    let mut gains = BTreeMap::<&str, i64>::new();
    for (event, side, sign) in [("staked", "from", -1), ("paid", "to", 1)] {
        for (_, fields) in logs.iter().flat_map(|log| log.events(event)) {
            let gain = gains.entry(fields[side].as_str().unwrap_or("the house")).or_default();
            *gain += sign * fields["amount"].as_i64().unwrap();
        }
    }
    for player in players {
        let id = &player.client.id;
        let due = STARTING_COINS + gains.get(&**id).unwrap_or(&0);
        let balance = &player.get("/api/wallet").await.body["balance"];
        if *balance != due {
            findings.push((
                Violation::CoinsWrong,
                format!("{id} has {balance}, and the logs say {due}"),
            ));
        }
    }
}
