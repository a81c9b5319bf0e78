//! A games night, through the API.

use serde_json::{Value, json};

use crate::support::{Client, Hall, eventually};

const CONFIG: &str = "[limits]\nactions_per_10s = 100000\nsignups_per_minute = 100000\n";

/// Returns the party's id and its code, and the people in it. The first is the host.
async fn party_of(hall: &Hall, count: usize) -> (String, String, Vec<Client>) {
    let host = hall.guest("Host").await;
    let opened = host.post("/api/rooms", json!({ "game": "party" })).await.ok();
    let [party, code] = ["room", "code"].map(|it| opened[it].as_str().unwrap().to_owned());
    let mut people = vec![host];
    for number in 1..count {
        people.push(hall.guest(&format!("Guest {number}")).await);
        join(&people[number], &party).await.ok();
    }
    (party, code, people)
}

async fn join(player: &Client, room: &str) -> crate::support::Answer {
    player.post(&format!("/api/rooms/{room}/join"), json!({})).await
}

fn play(game: &str, settings: Value) -> Value {
    json!({ "type": "play", "game": game, "settings": settings })
}

async fn view_when(player: &Client, room: &str, holds: impl Fn(&Value) -> bool) -> Value {
    eventually("the room catches up", async || Some(player.view(room).await).filter(&holds)).await
}

async fn end_game(host: &Client, party: &str) -> Value {
    host.act(party, json!({ "type": "end_game" })).await.ok();
    view_when(host, party, |view| view["current"].is_null()).await
}

#[tokio::test]
async fn every_game_seats_the_party_for_nothing_and_waits_for_its_host() {
    let hall = Hall::start(CONFIG);
    let (party, code, people) = party_of(&hall, 3).await;
    let (host, balance) = (&people[0], people[0].balance().await);
    for presents in [false, true] {
        host.act(&party, json!({ "type": "sit_out", "out": presents })).await.ok();
        for kind in ["bingo", "classic_bingo", "quiz", "poker", "tournament"] {
            let ack = host.act(&party, json!({ "type": "play", "game": kind })).await.ok();
            let game = ack["reply"]["room"].as_str().unwrap();
            assert_eq!(people[1].view(&party).await["current"], game);
            let view = view_when(host, game, |view| view["lobby"]["members"][2].is_object()).await;
            assert_eq!(
                (&view["lobby"]["host"], &view["lobby"]["code"]),
                (&json!(host.id), &json!(code))
            );
            host.act(game, json!({ "type": "start" })).await.ok();
            let players = match kind {
                "bingo" => view["seats"].as_array().map(Vec::len),
                "quiz" => view["standings"].as_array().map(Vec::len),
                "poker" => view["players"].as_array().map(Vec::len),
                _ => view["players"].as_u64().map(|count| count as usize),
            };
            assert_eq!(players, Some(3 - usize::from(presents)), "{kind}");
            end_game(host, &party).await;
            host.post(&format!("/api/rooms/{game}/rematch"), json!({}))
                .await
                .refused(409, "party_chooses");
        }
    }
    for player in &people {
        assert_eq!(player.balance().await, balance);
    }
    hall.assert_books_balance();
}

#[tokio::test]
async fn a_refused_game_says_why_and_costs_nothing() {
    let hall = Hall::start(CONFIG);
    let (party, _, people) = party_of(&hall, 3).await;
    let (host, stranger) = (&people[0], hall.guest("Stranger").await);
    let balance = host.balance().await;
    let paid = play("bingo", json!({ "stake": 500 }));
    people[1].act(&party, paid.clone()).await.refused(403, "host_only");
    host.act(&party, play("chess", json!({}))).await.refused(400, "unknown_game");
    host.act(&party, play("party", json!({}))).await.refused(400, "not_a_party_game");
    host.act(&party, json!({ "type": "play" })).await.refused(400, "invalid_command");
    host.act(&party, play("bingo", json!({ "stake": 2_000_000 })))
        .await
        .refused(400, "invalid_stake");
    let small = play("poker", json!({ "seats": 2, "for_coins": true }));
    assert_eq!(host.act(&party, small).await.refused(409, "too_few_seats")["seats"], "2");

    // Two taps at once open one game.
    let (first, second) = tokio::join!(host.act(&party, paid.clone()), host.act(&party, paid));
    let (opened, refused) = if first.status == 200 { (first, second) } else { (second, first) };
    refused.refused(409, "game_under_way");
    let game = opened.ok()["reply"]["room"].as_str().unwrap().to_owned();
    assert_eq!(host.balance().await, balance - 500);
    assert_eq!(people[1].balance().await, balance, "a guest pays only by joining");
    join(&people[1], &game).await.ok();
    assert_eq!(people[1].balance().await, balance - 500);

    join(&stranger, &game).await.refused(403, "join_party_first");
    host.act(&party, json!({ "type": "lock", "locked": true })).await.ok();
    join(&stranger, &party).await.refused(403, "door_locked");
    join(&stranger, &game).await.refused(403, "door_locked");
    end_game(host, &party).await;
    hall.assert_books_balance();
}

#[tokio::test]
async fn the_results_and_the_code_outlast_the_room() {
    let hall = Hall::start(CONFIG);
    let (party, code, people) = party_of(&hall, 3).await;
    let (host, guest, unwanted) = (&people[0], &people[1], &people[2]);
    host.act(&party, json!({ "type": "remove", "player": unwanted.id })).await.ok();
    let game = host.act(&party, play("classic_bingo", json!({ "balls": 30 }))).await.ok();
    let game = game["reply"]["room"].as_str().unwrap();
    host.act(game, json!({ "type": "start" })).await.ok();
    for _ in 0..30 {
        host.act(game, json!({ "type": "call" })).await.ok();
    }
    guest.act(game, json!({ "type": "claim" })).await.ok();
    let again = format!("/api/rooms/{party}/rematch");
    host.post(&again, json!({})).await.refused(409, "still_playing");
    host.act(&party, json!({ "type": "finish" })).await.ok();
    view_when(host, &party, |view| view["lobby"]["ended"] == true).await;

    let mut redis = hall.redis();
    let keys = |redis: &mut redis::Connection, pattern: String| -> Vec<String> {
        redis::cmd("KEYS").arg(pattern).query(redis).unwrap()
    };
    let code_key = keys(&mut redis, format!("*:code:{code}")).remove(0);
    assert!(redis::cmd("TTL").arg(code_key).query::<i64>(&mut redis).unwrap() > 30 * 86_400);
    for part in ["room", "log"] {
        let live = keys(&mut redis, format!("*:{part}:{party}"));
        redis::cmd("DEL").arg(live).exec(&mut redis).unwrap();
    }
    let path = format!("/api/rooms/{party}");
    eventually("the room is gone", async || (host.get(&path).await.status == 404).then_some(()))
        .await;
    let csv = hall.node.visitor().get(&format!("{path}/standings.csv")).await.ok();
    assert!(
        csv.as_str().unwrap().ends_with("1,\"Guest 1\",100,100,0,100\r\n2,\"Host\",50,50,0,50\r\n")
    );
    assert!(hall.verify(&guest.get(&format!("{path}/record")).await.ok()).status.success());

    guest.post(&again, json!({})).await.refused(403, "host_only");
    let next = host.post(&again, json!({})).await.ok();
    assert_eq!((&next["code"], &host.post(&again, json!({})).await.ok()), (&json!(code), &next));
    assert_eq!(guest.get(&format!("/api/codes/{code}")).await.ok(), next);
    assert_eq!(join(unwanted, next["room"].as_str().unwrap()).await.status, 403);
    let view = guest.view(next["room"].as_str().unwrap()).await;
    assert_eq!(
        (&view["evening"], &view["running_table"][0]["player"]),
        (&json!(2), &json!(guest.id))
    );
}

#[tokio::test]
async fn a_code_leads_to_the_latest_rematch() {
    let hall = Hall::start(CONFIG);
    let (host, friend) = (hall.guest("Host").await, hall.guest("Friend").await);
    let request = json!({ "game": "quiz", "settings": { "length": 1 } });
    let mut link = host.post("/api/rooms", request).await.ok();
    let code = link["code"].as_str().unwrap().to_owned();
    for _ in 0..2 {
        let room = link["room"].as_str().unwrap().to_owned();
        host.act(&room, json!({ "type": "start" })).await.ok();
        host.act(&room, json!({ "type": "answer", "sequence": 1 })).await.ok();
        link = host.post(&format!("/api/rooms/{room}/rematch"), json!({})).await.ok();
    }
    assert_eq!(friend.get(&format!("/api/codes/{code}")).await.ok(), link);
    join(&friend, link["room"].as_str().unwrap()).await.ok();
}
