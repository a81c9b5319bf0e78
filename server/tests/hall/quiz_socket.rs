//! The quiz over `/mpg/{token}`, with a client that knows only its actions and events.

use serde_json::{Value, json};

use crate::{
    quiz::{NO_TIMEOUTS, create, option},
    support::{Client, Hall, Socket},
};

struct QuizClient {
    client: Client,
    socket: Socket,
    /// Every event so far.
    heard: Vec<Value>,
}

impl QuizClient {
    async fn connect(client: &Client, game: &str) -> Self {
        let socket = Socket::open(&Client::new(&client.url), &format!("/mpg/{game}")).await;
        Self { client: client.clone(), socket: socket.unwrap(), heard: Vec::new() }
    }

    async fn join(client: &Client, game: &str) -> Self {
        let mut player = Self::connect(client, game).await;
        let join =
            json!({ "action": "join_game", "player_token": client.token, "language_code": "en" });
        player.socket.send(join).await;
        player.event("game_updated").await;
        player
    }

    async fn act(&mut self, action: &str) {
        self.socket.send(json!({ "action": action })).await;
    }

    async fn event(&mut self, action: &str) -> Value {
        loop {
            let event = self.socket.next().await.expect("the socket stays open");
            self.heard.push(event.clone());
            if event["action"] == action {
                return event;
            }
            assert_ne!(event["action"], "error", "{event}");
        }
    }

    /// The latest event of a kind that has been read already.
    fn last(&self, action: &str) -> &Value {
        self.heard.iter().rfind(|event| event["action"] == action).expect(action)
    }

    async fn question(&mut self) -> Value {
        self.event("new_question").await["question"].take()
    }

    /// Returns whether the hall called the answer correct.
    async fn answer(&mut self, question: &Value, right: bool) -> bool {
        let submit = json!({
            "action": "submit_answer", "player_token": self.client.token,
            "question_id": question["id"], "answer_id": option(&self.client, question, right).await,
        });
        self.socket.send(submit).await;
        self.event("answer_checked").await["answer"]["correct"].as_bool().unwrap()
    }
}

fn scores(players: &Value) -> Vec<String> {
    let line = |player: &Value| format!("{} {}", player["name"].as_str().unwrap(), player["score"]);
    players.as_array().unwrap().iter().map(line).collect()
}

#[tokio::test]
async fn two_players_on_two_nodes_play_through_to_a_rematch() {
    let hall = Hall::start("[quiz]\nquestion_ms = 600000\nreveal_ms = 50");
    let other_node = hall.another_node();
    let (host, guest) = (hall.guest("Ann").await, other_node.guest("Bob").await);
    let settings =
        json!({ "multiplayer": true, "country": "US", "level": "advanced", "length": 3 });
    let game = create(&host, settings).await;
    let (mut ann, mut bob) =
        (QuizClient::join(&host, &game).await, QuizClient::join(&guest, &game).await);
    let players = ann.event("update_players").await["players"].take();
    assert_eq!((&players[0]["is_host"], &players[1]["is_host"]), (&json!(true), &json!(false)));

    bob.act("start_game").await;
    assert_eq!(bob.event("error").await["error"], "host_only");
    ann.act("start_game").await;
    bob.event("game_started").await;
    for (sequence, ann_is_right) in (1..).zip([true, false, true]) {
        let question = ann.question().await;
        assert_eq!(bob.question().await, question);
        assert_eq!(
            (&question["sequence"], &question["game"]["token"]),
            (&json!(sequence), &json!(game))
        );
        let before = scores(&bob.last("update_players")["players"]);
        assert_eq!(ann.answer(&question, ann_is_right).await, ann_is_right);
        assert_eq!(ann.answer(&question, !ann_is_right).await, ann_is_right, "the first stands");
        assert_eq!(scores(&bob.event("update_players").await["players"]), before);
        assert!(bob.answer(&question, true).await);
    }
    let ended = ann.event("game_updated").await["game"].take();
    assert_eq!(
        (&ended["ended"], scores(&ended["scores"])),
        (&json!(true), vec!["Bob 3".into(), "Ann 2".into()])
    );
    assert_eq!(scores(&ann.last("update_players")["players"]), ["Bob 3", "Ann 2"]);

    bob.socket.send(json!({ "action": "rematch", "player_token": guest.token })).await;
    assert_eq!(bob.event("error").await["message"], "Only the host can start a rematch");
    ann.socket.send(json!({ "action": "rematch", "player_token": host.token })).await;
    let invitation = bob.event("rematch_invitation").await;
    assert_eq!(invitation["host_name"], "Ann");
    assert_eq!(
        ann.event("rematch_invitation").await["new_game_token"],
        invitation["new_game_token"]
    );
    let heard = json!([ann.heard, bob.heard]).to_string();
    assert!(!heard.contains(&host.token) && !heard.contains(&guest.token));

    let next = invitation["new_game_token"].as_str().unwrap();
    let mut bob = QuizClient::join(&guest, next).await;
    let rematch = &bob.last("game_updated")["game"];
    assert_eq!(
        (scores(&rematch["scores"]), &rematch["progress"]),
        (vec!["Ann 0".into(), "Bob 0".into()], &json!(0))
    );
    for setting in ["country", "level", "length", "media", "language", "multiplayer", "host"] {
        assert_eq!(rematch[setting], ended[setting]);
    }
    let stale = json!({ "action": "submit_answer", "question_id": ann.last("new_question")["question"]["id"] });
    bob.socket.send(stale).await;
    assert_eq!(bob.event("error").await["error"], "question_not_found");
}

#[tokio::test]
async fn the_host_skips_ahead_a_latecomer_joins_and_nobody_waits_for_who_left() {
    let hall = Hall::start(NO_TIMEOUTS);
    let host = hall.guest("Ann").await;
    let game = create(&host, json!({ "multiplayer": true, "length": 3 })).await;
    let mut ann = QuizClient::join(&host, &game).await;
    ann.act("start_game").await;
    ann.question().await;
    ann.act("next_question").await;
    let second = ann.question().await;

    let mut bob = QuizClient::join(&hall.guest("Bob").await, &game).await;
    assert_eq!(bob.last("new_question")["question"], second);
    bob.act("next_question").await;
    assert_eq!(bob.event("error").await["error"], "host_only");
    ann.answer(&second, true).await;
    drop(bob);
    assert_eq!(ann.event("answer_revealed").await["reveal"]["sequence"], 2);

    ann.act("next_question").await;
    assert_eq!(ann.question().await["sequence"], 3);
    for _ in 0..2 {
        ann.act("next_question").await;
        assert_eq!(ann.event("game_updated").await["game"]["ended"], true);
    }
}

#[tokio::test]
async fn the_clock_plays_out_a_game_that_nobody_answers() {
    let hall = Hall::start("[quiz]\nquestion_ms = 50\nloading_ms = 0\nreveal_ms = 50");
    let host = hall.guest("Ann").await;
    let game = create(&host, json!({ "multiplayer": true, "length": 2 })).await;
    let mut ann = QuizClient::join(&host, &game).await;
    ann.act("start_game").await;
    let ended = ann.event("game_updated").await["game"].take();
    assert_eq!((&ended["ended"], &ended["progress"]), (&json!(true), &json!(2)));
}

#[tokio::test]
async fn bad_messages_get_an_error_and_the_socket_lives_on() {
    let hall = Hall::start(NO_TIMEOUTS);
    let (host, other) = (hall.guest("Ann").await, hall.guest("Bob").await);
    let game = create(&host, json!({})).await;
    assert!(Socket::open(&host, "/mpg/nothing").await.is_err());
    let mut ann = QuizClient::connect(&host, &game).await;
    for (message, error) in [
        (json!("hello"), "invalid_json"),
        (json!({ "action": "fly" }), "invalid_action"),
        (json!({ "action": "start_game" }), "missing_token"),
        (json!({ "action": "join_game", "player_token": "forged" }), "invalid_token"),
        (json!({ "action": "join_game", "player_token": other.token }), "solo_game"),
        (json!({ "action": "rematch", "player_token": host.token }), "still_playing"),
    ] {
        ann.socket.send(message).await;
        assert_eq!(ann.event("error").await["error"], error);
    }
    ann.socket.send(json!({ "action": "start_game", "player_token": host.token })).await;
    let first = ann.question().await;
    assert!(ann.answer(&first, true).await);
    assert_eq!(ann.question().await["sequence"], 2);
}
