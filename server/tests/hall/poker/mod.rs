//! Poker through its REST routes and the socket.

mod commands;
mod hands;
mod night;

use serde_json::{Value, json};

use crate::support::{Answer, Client, Hall, eventually};

/// A config in which no timer fires during a test.
pub const NO_TIMEOUTS: &str = "[limits]\nactions_per_10s = 1000\n\
                       [poker]\naction_ms = 600000\nbetween_hands_ms = 600000\n";

/// A table with its first hand dealt. The first player has the button.
pub struct Table {
    pub id: String,
    pub players: Vec<Client>,
}

impl Table {
    pub async fn deal(hall: &Hall, buy_ins: &[u64]) -> Self {
        let mut players = Vec::new();
        for number in 0..buy_ins.len() {
            players.push(hall.guest(&format!("O'Player \"{number}\"")).await);
        }
        let stakes = json!({ "smallBlind": 5, "bigBlind": 10, "seats": 6 });
        let table =
            Self { id: players[0].post("/api/tables", stakes).await.text("tableId"), players };
        for (number, buy_in) in buy_ins.iter().enumerate() {
            table.post(number, "join", json!({ "buyIn": buy_in })).await.ok();
            if number == 0 {
                // Pause, because on a slow machine the table would deal before everyone has sat
                // down.
                table.act(0, json!({ "type": "pause" })).await.ok();
            }
        }
        table.act(0, json!({ "type": "resume" })).await.ok();
        table.act(0, json!({ "type": "start" })).await.ok();
        table
    }

    pub async fn post(&self, player: usize, route: &str, body: Value) -> Answer {
        self.players[player].post(&format!("/api/tables/{}/{route}", self.id), body).await
    }

    pub async fn act(&self, player: usize, command: Value) -> Answer {
        self.post(player, "actions", command).await
    }

    pub async fn state(&self, client: &Client) -> Value {
        client.get(&format!("/api/tables/{}/state", self.id)).await.ok()
    }

    /// Has everyone check or call to the end of the hand, and returns the last state.
    pub async fn call_down(&self) -> Value {
        loop {
            let state = self.state(&self.players[0]).await;
            match self.players.iter().position(|player| state["toAct"] == player.id) {
                Some(actor) => self.act(actor, json!({ "type": "call" })).await.ok(),
                None => return state,
            };
        }
    }
}

#[tokio::test]
async fn a_hand_with_a_side_pot_survives_a_crash_and_is_paid_in_full() {
    let mut hall = Hall::start(NO_TIMEOUTS);
    let table = Table::deal(&hall, &[200, 1000, 1000]).await;
    let ids: Vec<_> = table.players.iter().map(|player| &player.id).collect();
    let state = table.state(&table.players[0]).await;
    for (key, value) in [
        ("type", json!("table/state")),
        ("tableId", json!(table.id)),
        ("street", json!("preflop")),
        ("pot", json!(15)),
        ("currentBet", json!(10)),
        ("sidePots", json!([])),
        ("toAct", json!(ids[0])),
    ] {
        assert_eq!(state[key], value, "{key}");
    }
    let small_blind =
        json!({ "id": ids[1], "stack": 995, "bet": 5, "folded": false, "allIn": false, "seat": 1 });
    assert_eq!(state["players"][1], small_blind);

    let shove = json!({
        "actionId": "6f1c1a52-7a55-4c3e-9d55-0f6f3f1f2a10",
        "type": "raise", "tableId": table.id, "playerId": ids[0], "amount": 200,
    });
    let ack = table.act(0, shove.clone()).await.ok();
    table.act(1, json!({ "type": "raise", "amount": 500 })).await.ok();
    hall.restart();
    assert_eq!(table.act(0, shove).await.ok(), ack);
    table.act(2, json!({ "type": "call", "amount": 490 })).await.ok();
    let pots = json!([{ "amount": 600, "players": [ids[1], ids[2], ids[0]] },
                      { "amount": 600, "players": [ids[1], ids[2]] }]);
    assert_eq!(table.state(&table.players[0]).await["sidePots"], pots);

    let end = table.call_down().await;
    assert_eq!((&end["street"], &end["pot"]), (&json!("showdown"), &json!(0)));
    let mut total = 0;
    for (number, player) in table.players.iter().enumerate() {
        let before = player.balance().await;
        table.post(number, "leave", json!({})).await.ok();
        assert_eq!(player.balance().await - before, end["players"][number]["stack"]);
        total += player.balance().await;
    }
    assert_eq!(total, 300_000);
    hall.assert_books_balance();
}

#[tokio::test]
async fn wrong_requests_are_refused_and_change_nothing() {
    let hall = Hall::start(NO_TIMEOUTS);
    let table = Table::deal(&hall, &[1000, 1000]).await;
    let (ann, outsider) = (&table.players[0], hall.guest("Cy").await);
    let before = table.state(ann).await["seq"].clone();

    let early = table.act(1, json!({ "type": "check" })).await.refused(409, "out_of_turn");
    assert_eq!(early["toAct"], ann.id);
    for (command, status, code) in [
        (json!({ "type": "call", "amount": 7 }), 409, "wrong_price"),
        (json!({ "type": "raise", "amount": 15 }), 400, "under_minimum"),
        (json!({ "type": "raise", "amount": -20 }), 400, "invalid_command"),
        (json!({ "type": "bet" }), 400, "missing_amount"),
        (json!({ "type": "fold", "playerId": outsider.id }), 403, "not_you"),
    ] {
        table.act(0, command).await.refused(status, code);
    }
    let join = format!("/api/tables/{}/join", table.id);
    for buy_in in [199, 2001, 5_000_000] {
        outsider.post(&join, json!({ "buyIn": buy_in })).await.refused(400, "invalid_buy_in");
    }
    hall.node.visitor().post(&join, json!({})).await.refused(401, "missing_token");
    table.post(0, "join", json!({})).await.refused(409, "already_joined");
    let ten_seats = json!({ "smallBlind": 1, "bigBlind": 2, "seats": 10 });
    ann.post("/api/tables", ten_seats).await.refused(400, "invalid_seats");
    let bingo = outsider.post("/api/game/private", json!({ "stake": 0 })).await.text("room");
    outsider.get(&format!("/api/tables/{bingo}/state")).await.refused(404, "room_not_found");

    assert_eq!(table.state(ann).await["seq"], before);
    assert_eq!((ann.balance().await, outsider.balance().await), (99_000, 100_000));
}

#[tokio::test]
async fn the_socket_acknowledges_a_move_before_showing_it() {
    let hall = Hall::start(&format!("{NO_TIMEOUTS}heartbeat_ms = 200\n"));
    let table = Table::deal(&hall, &[1000, 1000]).await;
    let mut socket = table.players[0].socket(&table.id).await;
    let first = socket.until(|message| message["type"] == "table/state").await;
    assert_eq!(first["holeCards"].as_array().unwrap().len(), 2);
    socket.send(json!({ "actionId": "one", "type": "call" })).await;
    let next = socket.until(|message| message["type"] == "ack" || message["pot"] == 20).await;
    assert_eq!(next["actionId"], "one");
    socket.until(|message| message["pot"] == 20).await;
    socket.until(|message| message["type"] == "heartbeat").await;
}

#[tokio::test]
async fn a_player_gone_past_the_grace_is_cashed_out_and_the_other_wins() {
    let hall =
        Hall::start(&format!("{NO_TIMEOUTS}heartbeat_ms = 500\nreconnect_grace_ms = 3000\n"));
    let table = Table::deal(&hall, &[1000, 1000]).await;
    let state = eventually("the silent player has lost their seat", async || {
        let state = table.state(&table.players[0]).await;
        (state["players"].as_array()?.len() == 1).then_some(state)
    });
    assert_eq!(state.await["players"][0]["stack"], 1010);
    eventually("they are paid", async || {
        (table.players[1].balance().await == 99_990).then_some(())
    })
    .await;
}

#[tokio::test]
async fn strangers_meet_at_a_public_table_and_time_out_in_turn() {
    let hall = Hall::start("[poker]\naction_ms = 50\nbetween_hands_ms = 0\n");
    let (ann, bob) = (hall.guest("Ann").await, hall.guest("Bob").await);
    let seat = async |player: &Client, big_blind: u64| {
        player.post("/api/tables/public", json!({ "bigBlind": big_blind })).await
    };
    seat(&ann, 11).await.refused(400, "invalid_blinds");
    let table = seat(&ann, 50).await.text("tableId");
    assert_eq!(seat(&bob, 50).await.text("tableId"), table);
    let hands = eventually("two hands have timed out", async || {
        let hands = ann.get(&format!("/api/tables/{table}/hands?before=3")).await.ok();
        hands.get(1).is_some().then_some(hands)
    });
    assert_eq!(hands.await[1]["finishingStacks"], json!([5025, 4975]));
}

#[tokio::test]
async fn one_visitor_can_play_bots_at_once() {
    let hall = Hall::start("[limits]\nactions_per_10s = 1000\n[poker]\nbetween_hands_ms = 0\n");
    let ann = hall.guest("Ann").await;
    let id = ann.post("/api/tables/instant", json!({})).await.text("tableId");
    let table = Table { id, players: vec![ann.clone()] };
    for _ in 0..5 {
        eventually("it is her turn", async || {
            (table.state(&ann).await["toAct"] == ann.id).then_some(())
        })
        .await;
        table.act(0, json!({ "type": "fold" })).await.ok();
    }
    table.post(0, "leave", json!({})).await.ok();
    let record = ann.get(&format!("/api/rooms/{}/record", table.id)).await.ok();
    assert!(record["hands"].as_array().unwrap().len() >= 5);
    assert!(hall.verify(&record).status.success());
    hall.assert_books_balance();
}
