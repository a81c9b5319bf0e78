//! The compact socket, and rooms with more people than a view lists.

use futures_util::{StreamExt, future::join_all};
use parlour_rules::wire::apply_change;
use serde_json::{Value, json};
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Message;

use crate::{
    poker::Table,
    support::{Client, Hall, Socket, TIMEOUT},
};

const CONFIG: &str = "[limits]\nsignups_per_minute = 1000\nsockets_per_room = 5\nactions_per_10s = 1000\n\
                      [quiz]\nquestion_ms = 600000\nreveal_ms = 600000\n[poker]\nbetween_hands_ms = 600000\n";

/// A client of `?wire=2`.
struct CompactSocket {
    socket: Socket,
    view: String,
    views: usize,
    bytes: usize,
}

impl CompactSocket {
    async fn open(client: &Client, room: &str) -> Self {
        let socket = Socket::open(client, &format!("/api/rooms/{room}/socket?wire=2")).await;
        let mut compact = Self { socket: socket.unwrap(), view: String::new(), views: 0, bytes: 0 };
        compact.until(|_| true).await;
        Self { views: 0, bytes: 0, ..compact }
    }

    /// Reads until the view is `wanted`.
    async fn until(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(view) = serde_json::from_str(&self.view).ok().filter(&wanted) {
                return view;
            }
            let message = timeout(TIMEOUT, self.socket.0.next()).await.expect("a message");
            let Message::Text(text) = message.unwrap().unwrap() else { continue };
            self.bytes += text.len();
            if text.starts_with('[') {
                self.view = apply_change(&self.view, &text).expect("the change fits");
            } else if text.contains(r#""lobby":"#) {
                self.view = text.to_string();
            } else {
                continue;
            }
            self.views += 1;
        }
    }

    /// Checks that the changes have built the view that the REST route gives.
    async fn assert_current(&mut self, client: &Client, room: &str) -> Value {
        let mut whole = client.view(room).await;
        let built = self.until(|view| view["seq"].as_u64() >= whole["seq"].as_u64()).await;
        whole["now_ms"] = built["now_ms"].clone();
        assert_eq!(built, whole);
        built
    }
}

#[tokio::test]
async fn a_poker_move_costs_a_seat_under_250_bytes_and_gives_it_the_whole_view() {
    let hall = Hall::start(CONFIG);
    let table = Table::deal(&hall, &[1000; 6]).await;
    let (seat, room) = (&table.players[0], &table.id);
    let mut socket = CompactSocket::open(seat, room).await;
    let mut moves = 0;
    while moves < 100 {
        let state = seat.view(room).await;
        let Some(player) = table.players.iter().find(|it| it.id == state["toAct"]) else {
            if state["toAct"].is_null() {
                // It is refused while the last hand's cards are still being turned over.
                seat.act(room, json!({ "type": "start" })).await;
            }
            continue;
        };
        let is_free = player.view(room).await["options"]["call"] == 0;
        player.act(room, json!({ "type": if is_free { "check" } else { "call" } })).await.ok();
        moves += 1;
    }
    assert!(seat.view(room).await["toAct"].is_string(), "100 moves end in the middle of a hand");
    seat.act(room, json!({ "type": "pause" })).await.ok();
    socket.until(|view| view["lobby"]["paused"] == true).await;
    assert!(socket.bytes < 250 * moves, "{} bytes", socket.bytes);

    let whole = seat.view(room).await;
    let built = socket.until(|view| view["seq"] == whole["seq"]).await;
    assert_eq!((&built["players"], &built["holeCards"]), (&whole["players"], &whole["holeCards"]));
    assert!(Socket::open(seat, &format!("/api/rooms/{room}/socket?wire=3")).await.is_err());
}

/// A quiz in which everyone has joined at once, through two nodes, and has a socket.
async fn quiz(hall: &Hall, other: &str, size: usize) -> (String, Vec<Client>, Vec<CompactSocket>) {
    let guest = async |number: usize| {
        let guest = hall.guest(&format!("Zoë van der Berg {number}")).await;
        if number % 4 == 3 { guest.via(other) } else { guest }
    };
    let players = join_all((0..size).map(guest)).await;
    let request = json!({ "game": "quiz", "settings": { "length": 2 } });
    let room = players[0].post("/api/rooms", request).await.text("room");
    let arrive = async |player: &Client| {
        if player.id != players[0].id {
            player.post(&format!("/api/rooms/{room}/join"), json!({})).await.ok();
        }
        CompactSocket::open(player, &room).await
    };
    let sockets = join_all(players.iter().map(arrive)).await;
    players[0].act(&room, json!({ "type": "start" })).await.ok();
    (room, players, sockets)
}

/// Each player sends their answer twice at once. All must be stored, and each only once.
async fn answer(room: &str, players: &[Client], sequence: u16) {
    let options = players[0].view(room).await["question"]["options"].take();
    let send = async |(number, player): (usize, &Client)| {
        let (id, key) = (&options[number % 4]["id"], format!("answer {sequence}"));
        let answer =
            json!({ "actionId": key, "type": "answer", "sequence": sequence, "species_id": id });
        let (first, second) =
            tokio::join!(player.act(room, answer.clone()), player.act(room, answer));
        assert_eq!(first.ok(), second.ok());
    };
    join_all(players.iter().enumerate().map(send)).await;
}

#[tokio::test]
async fn a_question_costs_each_of_a_hundred_under_20_kb() {
    let hall = Hall::start(CONFIG);
    let other = hall.another_node();
    let (room, players, mut sockets) = quiz(&hall, &other.url, 100).await;
    let socket = &mut sockets[40];
    socket.until(|view| view["stage"] == "question").await;
    (socket.views, socket.bytes) = (0, 0);

    answer(&room, &players, 1).await;
    let revealed = socket.until(|view| view["stage"] == "reveal").await;
    players[0].act(&room, json!({ "type": "next", "sequence": 1 })).await.ok();
    socket.until(|view| view["question"]["sequence"] == 2).await;
    assert!(socket.bytes < 20_000, "{} bytes in {} views", socket.bytes, socket.views);
    assert_eq!(revealed["reveals"][0]["votes"], json!([25, 25, 25, 25]));
    assert_eq!(revealed["standings"].as_array().unwrap().len(), 100);
    assert_eq!(revealed["lobby"]["members"].as_array().unwrap().len(), 100);
}

#[tokio::test]
async fn a_big_room_has_counts_leaders_and_a_paged_roster() {
    let hall = Hall::start(CONFIG);
    let other = hall.another_node();
    let (room, players, mut sockets) = quiz(&hall, &other.url, 120).await;
    // Its players do not use up the spectators' sockets.
    let mut tv = CompactSocket::open(&hall.node.visitor(), &room).await;

    answer(&room, &players[..119], 1).await;
    let waiting = tv.until(|view| view["crowd"]["answered"] == 119).await;
    assert_eq!((&waiting["crowd"]["awaited"], &waiting["member_count"]), (&json!(1), &json!(120)));
    answer(&room, &players[119..], 1).await;
    players[0].act(&room, json!({ "type": "next", "sequence": 1 })).await.ok();
    answer(&room, &players, 2).await;

    let record = players[0].get(&format!("/api/rooms/{room}/record")).await.ok();
    assert!(hall.verify(&record).status.success());
    for number in [0, 3, 77, 119] {
        let view = sockets[number].assert_current(&players[number], &room).await;
        let place = view["your_rank"]["place"].as_u64().unwrap() as usize;
        assert_eq!(record["standings"][place - 1]["player"], players[number].id);
        assert_eq!(view["your_member"]["id"], players[number].id);
        assert_eq!(
            view["standings"].as_array().unwrap()[..],
            record["standings"].as_array().unwrap()[..20]
        );
    }

    let page = async |query: &str| {
        players[0].get(&format!("/api/rooms/{room}/members?{query}")).await.ok()
    };
    let (first, last) = (page("").await, page("skip=100").await);
    assert_eq!(
        (&first["total"], &first["next"], &last["next"]),
        (&json!(120), &json!(20), &json!(null))
    );
    let found = page("name=ZO%C3%8B+VAN+DER+BERG+77").await;
    assert_eq!((&found["total"], &found["members"][0]["id"]), (&json!(1), &json!(players[77].id)));
    hall.assert_books_balance();
}
