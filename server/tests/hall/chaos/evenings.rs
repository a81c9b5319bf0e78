//! Parties under faults: a short evening for the crowd, and `kill -9` just after each write of one.

use futures_util::future::join_all;
use serde_json::{Value, json};

use super::{
    crashes::{crash, send_and_forget},
    games::{Kind, play_seat},
    history::Violation,
    player::Player,
};
use crate::{
    cluster::{Layout, TestCluster},
    support::{Client, TIMEOUT, eventually},
};

const GAMES: [Kind; 2] = [Kind::Quiz, Kind::BingoNight];

fn play_command(kind: Kind) -> Value {
    let (game, settings) = match kind {
        Kind::Quiz => ("quiz", json!({ "length": 2 })),
        _ => ("classic_bingo", json!({ "balls": 30, "calling": "timed" })),
    };
    json!({ "type": "play", "game": game, "settings": settings })
}

/// The first player hosts two games and finishes.
pub async fn play(players: &mut [Player], misses_turns: bool) {
    let opened = players[0].post("/api/rooms", json!({ "game": "party" }), "room").await;
    let (party, count) = (opened.expect("a party"), players.len());
    let join = format!("/api/rooms/{party}/join");
    for player in &mut players[1..] {
        player.post(&join, json!({}), "room").await.expect("a place in the party");
    }
    players.iter_mut().for_each(|player| drop(player.sit(party.clone())));
    for (kind, counted) in GAMES.into_iter().zip(1..) {
        assert!(players[0].follow(party.clone()).send(play_command(kind)).await);
        let view = wait_for(&mut players[0], &party, |view| view["current"].is_string()).await;
        let game = view["current"].as_str().unwrap();
        let plays = players.iter_mut().map(async |player| {
            wait_for(player, game, |view| view["lobby"]["members"][count - 1].is_object()).await;
            play_seat(kind, player.follow(game.into()), misses_turns).await;
        });
        join_all(plays).await;
        let view = wait_for(&mut players[0], &party, |view| view["current"].is_null()).await;
        // A game in which a fault kept everyone from answering or claiming does not count.
        let ended = wait_for(&mut players[0], game, |view| view["lobby"]["ended"] == true).await;
        let is_won = ended["wins"].as_array().is_some_and(|wins| !wins.is_empty());
        let listed = view["games"].as_array().unwrap();
        let times = listed.iter().filter(|it| it["room"] == game).count();
        if listed.len() > counted || times > 1 || (times == 0 && is_won) {
            let finding = (Violation::MoveRepeated, format!("{party} counts {game} {times} times"));
            players[0].history.lock().unwrap().findings.push(finding);
        }
    }
    assert!(players[0].follow(party).send(json!({ "type": "finish" })).await);
}

async fn wait_for(player: &mut Player, room: &str, holds: impl Fn(&Value) -> bool) -> Value {
    let (mut seat, since) = (player.follow(room.into()), std::time::Instant::now());
    loop {
        let view = seat.next_view().await.expect("the room");
        if holds(&view) {
            return view;
        }
        assert!(since.elapsed() < TIMEOUT, "the party is stuck: {view}");
    }
}

/// Each write of an evening: the request that causes it, its script, and a word that only it has.
const STEPS: [(Cause, &str, &str); 9] = [
    (Cause::Play, "open", "classic_bingo"),
    (Cause::Play, "commit", "\"seated\""),
    (Cause::Play, "commit", "\"began\""),
    (Cause::Play, "commit", "\"name\":\"Bob\""),
    (Cause::Latecomer, "commit", "\"arrived\""),
    (Cause::Latecomer, "commit", "\"cards\""),
    (Cause::EndGame, "commit", "\"close_sent\""),
    (Cause::EndGame, "commit", "\"finished\""),
    (Cause::EndGame, "commit", "\"counted\""),
];

#[derive(Clone, Copy, PartialEq)]
enum Cause {
    Play,
    Latecomer,
    EndGame,
}

fn member_ids(view: &Value) -> Vec<&Value> {
    view["lobby"]["members"].as_array().unwrap().iter().map(|it| &it["id"]).collect()
}

/// Plays one game of a new party. The node dies after one write, and that request is sent again.
async fn play_with_a_crash(
    cluster: &mut TestCluster,
    people: &[Client; 3],
    step: (Cause, &str, &str),
) {
    let ([ann, bob, cy], (cause, script, word)) = (people, step);
    let party = ann.post("/api/rooms", json!({ "game": "party" })).await.text("room");
    let (actions, join) =
        (format!("/api/rooms/{party}/actions"), format!("/api/rooms/{party}/join"));
    bob.post(&join, json!({})).await.ok();
    let mut send = async |now: Cause, player: &Client, path: &str, body: Value| {
        if now == cause {
            let fired = cluster.proxies[0].cut_after(script, word);
            send_and_forget(player, path, &body);
            crash(cluster, fired).await;
            player.post_once(path, "once", body).await.ok();
        } else {
            player.post(path, body).await.ok();
        }
        cluster.wait_for_transfers().await;
    };
    let play = json!({ "type": "play", "game": "classic_bingo", "settings": { "balls": 30 } });
    send(Cause::Play, ann, &actions, play).await;
    send(Cause::Latecomer, cy, &join, json!({})).await;
    let in_party = ann.view(&party).await;
    let game = in_party["current"].as_str().unwrap();
    assert_eq!(member_ids(&ann.view(game).await), member_ids(&in_party), "after {word}");

    for command in ["start"].into_iter().chain(["call"; 30]).chain(["claim"]) {
        ann.act(game, json!({ "type": command })).await.ok();
    }
    send(Cause::EndGame, ann, &actions, json!({ "type": "end_game" })).await;
    let view = eventually("the game is counted", async || {
        Some(ann.view(&party).await).filter(|view| view["current"].is_null())
    });
    let lines = view.await["standings"].as_array().unwrap().clone();
    assert_eq!(Vec::from_iter(lines.iter().map(|it| &it["points"])), [100, 50, 50], "after {word}");
    ann.act(&party, json!({ "type": "finish" })).await.ok();
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_partys_game_survives_a_crash_at_each_step() {
    let config = "[limits]\nactions_per_10s = 100000\nsignups_per_minute = 100000\n";
    let mut cluster = TestCluster::start(Layout::SingleRedis, 1, config).await;
    for step in STEPS {
        let people =
            [cluster.guest("Ann").await, cluster.guest("Bob").await, cluster.guest("Cy").await];
        play_with_a_crash(&mut cluster, &people, step).await;
    }
    assert!(cluster.audit().status.success());
    assert_eq!(cluster.logged_errors(), [""; 0]);
}
