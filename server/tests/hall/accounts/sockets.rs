//! An ended session must end its sockets, whichever node they are on.

use futures_util::StreamExt;
use serde_json::json;
use tokio_tungstenite::tungstenite::Message;

use super::{PASSWORD, operate, register, sign_in};
use crate::{
    bingo::join,
    support::{Hall, Socket, TIMEOUT},
};

async fn assert_closed_for(socket: &mut Socket, words: &str) {
    let close = async {
        loop {
            if let Message::Close(frame) = socket.0.next().await.unwrap().unwrap() {
                return frame.unwrap();
            }
        }
    };
    let frame = tokio::time::timeout(TIMEOUT, close).await.expect("the socket closes");
    assert!(u16::from(frame.code) == 1008 && frame.reason.contains(words), "{frame:?}");
}

async fn assert_open(socket: &mut Socket) {
    socket.send(json!({ "type": "chat", "text": "Still here" })).await;
    socket.until(|message| message["type"] == "ack").await;
}

/// A node learns of a revocation by pub/sub and by polling. `without` is the ACL rule that disables
/// one of the two.
async fn sessions_end_their_sockets(without: &[&str]) {
    let hall = Hall::start("");
    let (ann, other) = (hall.guest("Ann").await, hall.another_node());
    register(&ann, "ann").await.ok();
    let phone = sign_in(&hall.node.url, "ann").await;
    let room = join(&ann, 3500).await.text("lobby_id");
    let mut desk_socket = ann.via(&other.url).socket(&room).await;
    let mut phone_socket = phone.via(&other.url).socket(&room).await;
    assert_open(&mut phone_socket).await;
    redis::cmd("ACL").arg(&["SETUSER", "default"]).arg(without).exec(&mut hall.redis()).unwrap();

    phone.post("/api/auth/logout", json!({})).await.ok();
    assert_closed_for(&mut phone_socket, "signed out").await;
    assert_open(&mut desk_socket).await;
    ann.post("/api/me/delete", json!({ "password": PASSWORD })).await.ok();
    assert_closed_for(&mut desk_socket, "no longer exists").await;
}

#[tokio::test]
async fn the_message_alone_reaches_another_node() {
    sessions_end_their_sockets(&["-zrangebyscore"]).await;
}

#[tokio::test]
async fn the_periodic_check_makes_up_for_a_lost_message() {
    // Keep publishing allowed on the nodes' own channels, because the Lua scripts need it.
    sessions_end_their_sockets(&["-spublish", "(+spublish ~* &*:node:*)"]).await;
}

#[tokio::test]
async fn a_ban_ends_the_quiz_socket_too() {
    let hall = Hall::start("");
    let ann = hall.guest("Ann").await;
    let quiz = ann.post("/api/games/", json!({ "multiplayer": true })).await.text("token");
    let mut socket = Socket::open(&hall.node.visitor(), &format!("/mpg/{quiz}")).await.unwrap();
    socket.send(json!({ "action": "join_game", "player_token": ann.token })).await;
    socket.until(|message| message["action"] == "update_players").await;
    operate(&hall, &["ban", &ann.id]);
    assert_closed_for(&mut socket, "banned").await;
}
