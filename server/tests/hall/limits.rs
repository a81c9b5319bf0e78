//! Each limit in `docs/reliability.md`, at its edge. Sign-ups, actions and idle connections are in
//! `sessions`, `rooms` and `operating`.

use std::time::Duration;

use futures_util::SinkExt;
use reqwest::Method;
use serde_json::{Value, json};
use tokio::{io::AsyncWriteExt, net::TcpStream, time::timeout};
use tokio_tungstenite::tungstenite::{Error, Message, protocol::frame::coding::CloseCode};

use crate::support::{Answer, Client, Hall, Socket, eventually};

const MAX_BYTES: usize = 16 * 1024;
const UNLIMITED_ACTIONS: &str = "[limits]\nactions_per_10s = 100000\n";

async fn open_room(host: &Client) -> Answer {
    host.post("/api/game/private", json!({ "stake": 0 })).await
}

async fn hosted(hall: &Hall) -> (Client, String) {
    let ann = hall.guest("Ann").await;
    let room = open_room(&ann).await.text("room");
    (ann, room)
}

async fn try_socket(client: &Client, room: &str) -> Result<Socket, u16> {
    Socket::open(client, &format!("/api/rooms/{room}/socket")).await.map_err(|error| match error {
        Error::Http(refusal) => refusal.status().as_u16(),
        other => panic!("{other}"),
    })
}

async fn answer_on(socket: &mut Socket, command: String) -> Value {
    socket.0.send(Message::text(command)).await.unwrap();
    socket.until(|message| message["type"] == "ack" || message["type"] == "error").await
}

#[tokio::test]
async fn bodies_and_frames_hold_16_kb_nested_32_deep() {
    let hall = Hall::start("");
    let (ann, room) = hosted(&hall).await;
    let post = async |route: &str, body: String| {
        Answer::to(ann.request(Method::POST, &format!("/api/rooms/{room}/{route}")).body(body))
            .await
    };
    let sized = |bytes: usize| format!("{:bytes$}", r#"{"type":"chat","text":"hi"}"#);
    let nested = |depth: usize| {
        let (open, close) = ("[".repeat(depth - 1), "]".repeat(depth - 1));
        format!(r#"{{"type":"chat","text":"\"{}\\","more":{open}{close}}}"#, "[".repeat(50))
    };
    for route in ["actions", "chat"] {
        post(route, sized(MAX_BYTES)).await.ok();
        post(route, sized(MAX_BYTES + 1)).await.refused(413, "too_large");
        post(route, nested(32)).await.ok();
        post(route, nested(33)).await.refused(400, "too_deep");
    }

    let mut socket = ann.socket(&room).await;
    assert_eq!(answer_on(&mut socket, nested(33)).await["error"], "too_deep");
    assert_eq!(answer_on(&mut socket, nested(32)).await["type"], "ack");
    assert_eq!(answer_on(&mut socket, sized(MAX_BYTES)).await["type"], "ack");
    socket.0.send(Message::text(sized(MAX_BYTES + 1))).await.ok();
    assert_eq!(socket.close_code().await, CloseCode::Size);
    let mut socket = ann.socket(&room).await;
    socket.0.send(Message::binary(vec![1])).await.unwrap();
    assert_eq!(socket.close_code().await, CloseCode::Unsupported);
}

#[tokio::test]
async fn names_chat_and_action_ids_are_counted_in_characters() {
    let hall = Hall::start(UNLIMITED_ACTIONS);
    let (ann, room) = hosted(&hall).await;
    let rename =
        async |length| ann.post("/api/me/name", json!({ "name": "🦉".repeat(length) })).await;
    rename(24).await.ok();
    rename(25).await.refused(400, "invalid_request");

    let say = async |id: String, length| {
        ann.act(&room, json!({ "actionId": id, "type": "chat", "text": "🦉".repeat(length) })).await
    };
    say("x".repeat(128), 200).await.ok();
    say("x".repeat(129), 1).await.refused(400, "invalid_action_id");
    say("long".into(), 201).await.refused(400, "invalid_chat");
    for number in 0..50 {
        say(number.to_string(), 1).await.ok();
    }
    let lines = &ann.get(&format!("/api/rooms/{room}/chat")).await.ok()["lines"];
    assert_eq!((lines.as_array().unwrap().len(), &lines[0]["number"]), (50, &json!(2)));
}

#[tokio::test]
async fn sockets_are_limited_by_player_and_by_room() {
    let hall = Hall::start("[limits]\nsockets_per_player = 2\nsockets_per_room = 1\n");
    let (ann, room) = hosted(&hall).await;
    let visitor = hall.node.visitor();
    let _watching = visitor.socket(&room).await;
    assert_eq!(try_socket(&visitor, &room).await.err(), Some(429));

    // The spectator has filled the room, and its player still gets in.
    let (first, _second) = (ann.socket(&room).await, ann.socket(&room).await);
    assert_eq!(try_socket(&ann, &room).await.err(), Some(429));
    drop(first);
    eventually("the closed socket is free", async || try_socket(&ann, &room).await.ok()).await;
}

#[tokio::test]
async fn rooms_are_limited_by_player() {
    let hall = Hall::start("[limits]\nrooms_per_player = 2\n");
    let (ann, room) = hosted(&hall).await;
    open_room(&ann).await.ok();
    open_room(&ann).await.refused(429, "too_many_rooms");
    crate::bingo::join(&ann, 3500).await.refused(429, "too_many_rooms");
    assert_eq!(ann.balance().await, 100_000);
    ann.act(&room, json!({ "type": "leave" })).await.ok();
    open_room(&ann).await.ok();
}

/// Each player may have one socket, so a second is refused for as long as the hall keeps the first.
#[tokio::test]
async fn slow_and_silent_clients_are_dropped_and_hold_nobody_up() {
    let hall = Hall::start(&format!("{UNLIMITED_ACTIONS}sockets_per_player = 1\n"));
    let (ann, room) = hosted(&hall).await;
    let (slow, silent) = (hall.guest("Slow").await, hall.guest("Silent").await);
    slow.post(&format!("/api/rooms/{room}/join"), json!({})).await.ok();
    let _unanswered = silent.socket(&room).await;

    let _unread = eventually("the room moves on while a socket is blocked", async || {
        let mut socket = try_socket(&slow, &room).await.ok()?;
        // Each error quotes the command. Unread, they fill every buffer until neither side can write.
        let command = json!({ "type": "x".repeat(MAX_BYTES - 100) }).to_string();
        let mut flood =
            async || timeout(Duration::from_secs(1), socket.0.send(Message::text(&command))).await;
        for _ in 0..4_000 {
            if !matches!(flood().await, Ok(Ok(()))) {
                break;
            }
        }
        // Send more updates than a socket may fall behind by.
        for command in ["pause", "resume"].repeat(10) {
            ann.act(&room, json!({ "type": command })).await.ok();
        }
        try_socket(&slow, &room).await.is_err().then_some(socket)
    })
    .await;
    for player in [slow, silent] {
        eventually("the socket is dropped", async || try_socket(&player, &room).await.ok()).await;
    }
}

#[tokio::test]
async fn requests_that_never_finish_do_not_lock_out_new_connections() {
    let hall = Hall::start("[http]\nidle_ms = 600000\n");
    let mut stalled = Vec::new();
    for _ in 0..200 {
        let mut stream = TcpStream::connect(&hall.node.url["http://".len()..]).await.unwrap();
        stream.write_all(b"GET /").await.unwrap();
        stalled.push(stream);
    }
    assert_eq!(hall.guest("Ann").await.balance().await, 100_000);
}
