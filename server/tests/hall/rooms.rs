//! What every room can do, shown with bingo: codes, hosts, sockets, presence and chat.

use serde_json::{Value, json};

use crate::{
    bingo::{NUMBERS, config, post},
    support::{Client, Hall, eventually},
};

async fn private_room(host: &Client, guests: &[&Client], stake: u64) -> String {
    let room = host.post("/api/game/private", json!({ "stake": stake })).await.text("room");
    for guest in guests {
        guest.post(&format!("/api/rooms/{room}/join"), json!({})).await.ok();
    }
    room
}

fn is_present(view: &Value, player: &Client) -> Option<bool> {
    let members = view["lobby"]["members"].as_array()?;
    members.iter().find(|member| member["id"] == player.id)?["present"].as_bool()
}

#[tokio::test]
async fn a_host_runs_a_private_room() {
    let hall = Hall::start(&config(60_000));
    let (ann, bob, cy) = (hall.guest("Ann").await, hall.guest("Bob").await, hall.guest("Cy").await);
    let room = private_room(&ann, &[&bob, &cy], 500).await;
    let code = ann.view(&room).await["lobby"]["code"].as_str().unwrap().to_lowercase();
    assert_eq!(bob.get(&format!("/api/codes/{code}")).await.text("room"), room);

    bob.act(&room, json!({ "type": "start" })).await.refused(403, "host_only");
    ann.act(&room, json!({ "type": "remove", "player": cy.id })).await.ok();
    cy.post(&format!("/api/rooms/{room}/join"), json!({})).await.refused(403, "removed");
    ann.act(&room, json!({ "type": "add_bot" })).await.ok();
    ann.act(&room, json!({ "type": "leave" })).await.ok();
    let view = bob.view(&room).await;
    assert_eq!((&view["lobby"]["host"], &view["pot"]), (&json!(bob.id), &json!(1000)));
    assert_eq!((ann.balance().await, cy.balance().await), (100_000, 100_000));
    assert_eq!(bob.get("/api/me").await.ok()["seats"], json!([{ "room": room, "game": "bingo" }]));
    assert_eq!(ann.get("/api/me").await.ok()["seats"], json!([]));
    hall.assert_books_balance();
}

#[tokio::test]
async fn a_rematch_keeps_the_stake_and_is_opened_once() {
    let hall = Hall::start("[bingo]\narrangement_ms = 50\ncall_interval_ms = 5\n");
    let (ann, bob) = (hall.guest("Ann").await, hall.guest("Bob").await);
    let room = private_room(&ann, &[&bob], 500).await;
    let path = format!("/api/rooms/{room}/rematch");
    ann.post(&path, json!({})).await.refused(409, "still_playing");
    ann.act(&room, json!({ "type": "start" })).await.ok();
    let mut socket = bob.socket(&room).await;
    socket.until(|message| message["status"] == "finished").await;

    bob.post(&path, json!({})).await.refused(403, "host_only");
    let next = ann.post(&path, json!({})).await.text("room");
    assert_eq!(ann.post(&path, json!({})).await.text("room"), next);
    socket.until(|message| message["lobby"]["rematch"] == next).await;
    let view = ann.view(&next).await;
    assert_eq!((&view["status"], &view["pot"]), (&json!("forming"), &json!(500)));
    assert_eq!(ann.balance().await, 99_000);
    hall.assert_books_balance();
}

#[tokio::test]
async fn a_socket_acks_first_and_reaches_players_on_other_nodes() {
    let hall = Hall::start("");
    let other = hall.another_node();
    let (ann, bob) = (hall.guest("Ann").await, other.guest("Bob").await);
    let room = private_room(&ann, &[&bob], 0).await;
    let (mut anns, mut bobs) = (ann.socket(&room).await, bob.socket(&room).await);
    let mut spectators = other.visitor().socket(&room).await;
    assert_eq!(anns.next().await.unwrap()["type"], "hello");
    assert_eq!(anns.next().await.unwrap()["you"], ann.id);

    let select = json!({ "actionId": "a1", "type": "select", "numbers": NUMBERS });
    anns.send(select.clone()).await;
    let picked = |message: &Value| message["seats"][0]["numbers"].is_array();
    let ack = anns.until(|message| message["type"] == "ack" || picked(message)).await;
    assert_eq!(ack["actionId"], "a1");
    anns.until(picked).await;
    for socket in [&mut bobs, &mut spectators] {
        let view = socket.until(|m| m["type"] == "bingo/state" && m["seq"] == ack["seq"]).await;
        assert!(!picked(&view), "Ann's numbers are hers alone");
    }
    assert_eq!(ann.via(&other.url).act(&room, select).await.ok(), ack);

    let error = |message: &Value| message["type"] == "error";
    anns.send(json!({ "actionId": "a2", "type": "dance" })).await;
    assert_eq!(anns.until(error).await["error"], "invalid_command");
    anns.send(json!({ "type": "leave", "playerId": bob.id })).await;
    assert_eq!(anns.until(error).await["error"], "not_you");
    spectators.send(json!({ "type": "start" })).await;
    assert_eq!(spectators.until(error).await["status"], 401);

    for _ in 0..2 {
        anns.send(json!({ "actionId": "c1", "type": "chat", "text": " <b>hi</b>\nthere " })).await;
        anns.until(|message| message["actionId"] == "c1").await;
    }
    let chat = bobs.until(|message| message["type"] == "chat").await;
    assert_eq!(chat["lines"][0]["text"], "<b>hi</b> there");
    assert_eq!(bob.get(&format!("/api/rooms/{room}/chat")).await.ok()["lines"], chat["lines"]);
}

#[tokio::test]
async fn sockets_and_polls_both_count_as_presence() {
    let hall = Hall::start("");
    let other = hall.another_node();
    let (ann, bob, cy) =
        (hall.guest("Ann").await, other.guest("Bob").await, other.guest("Cy").await);
    let room = private_room(&ann, &[&bob, &cy], 0).await;
    let _anns = ann.socket(&room).await;

    let view = eventually("Cy is missed", async || {
        Some(bob.view(&room).await).filter(|view| is_present(view, &cy) == Some(false))
    })
    .await;
    assert_eq!((is_present(&view, &ann), is_present(&view, &bob)), (Some(true), Some(true)));
    assert_eq!(is_present(&cy.view(&room).await, &cy), Some(true));
}

#[tokio::test]
async fn the_thirty_first_action_in_ten_seconds_is_refused() {
    let hall = Hall::start("");
    let ann = hall.guest("Ann").await;
    let room = "00000000-0000-4000-8000-000000000000";
    let claims = (0..31).map(|_| post(&ann, room, "claim", json!({})));
    let mut answers = futures_util::future::join_all(claims).await;
    answers.retain(|answer| answer.status != 404);
    assert_eq!(answers.len(), 1);
    let limited = answers.remove(0);
    assert!(limited.headers.contains_key("retry-after"));
    limited.refused(429, "rate_limited");
    assert_eq!(ann.balance().await, 100_000, "reading is not an action");
}

#[tokio::test]
async fn a_removed_player_is_told_and_stays_out_of_every_rematch() {
    let hall = Hall::start("[bingo]\narrangement_ms = 50\ncall_interval_ms = 5\n");
    let (ann, bob, cy) = (hall.guest("Ann").await, hall.guest("Bob").await, hall.guest("Cy").await);
    let mut room = private_room(&ann, &[&bob, &cy], 500).await;
    ann.act(&room, json!({ "type": "remove", "player": cy.id })).await.ok();
    for _ in 0..2 {
        assert_eq!(cy.view(&room).await["you_were_removed"], true);
        assert_eq!(bob.view(&room).await["you_were_removed"], Value::Null);
        ann.act(&room, json!({ "type": "start" })).await.ok();
        let finished = ann.socket(&room).await.until(|view| view["status"] == "finished").await;
        assert_eq!(finished["rematch_stake"], 500);
        room = ann.post(&format!("/api/rooms/{room}/rematch"), json!({})).await.text("room");
        cy.post(&format!("/api/rooms/{room}/join"), json!({})).await.refused(403, "removed");
        bob.post(&format!("/api/rooms/{room}/join"), json!({})).await.ok();
    }
    assert_eq!(cy.balance().await, 100_000);
    hall.assert_books_balance();
}

#[tokio::test]
async fn namesakes_are_told_apart_and_a_rename_reaches_the_room() {
    let hall = Hall::start(&config(60_000));
    let (first, second) = (hall.guest("Ann").await, hall.guest("ann").await);
    let room = private_room(&first, &[&second], 0).await;
    let names = |view: Value| {
        [&view["lobby"]["members"], &view["seats"]]
            .map(|list| json!([list[0]["name"], list[1]["name"]]))
    };
    assert_eq!(names(first.view(&room).await), [(); 2].map(|()| json!(["Ann", "ann (2)"])));
    let chat = second.post(&format!("/api/rooms/{room}/chat"), json!({ "text": "Hi" })).await.ok();
    assert_eq!(chat["lines"][0]["name"], "ann (2)");

    second.post("/api/me/name", json!({ "name": "Bea" })).await.ok();
    // Another node has to replay the log to learn the name.
    let other = hall.another_node();
    let view = first.via(&other.url).view(&room).await;
    assert_eq!(names(view), [(); 2].map(|()| json!(["Ann", "Bea"])));
}
