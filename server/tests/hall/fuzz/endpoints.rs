//! Fuzzes the sockets, every route of the OpenAPI document, and the pages.

use futures_util::SinkExt;
use redis::Commands;
use reqwest::Method;
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio_tungstenite::tungstenite::Message;

use super::Mutator;
use crate::{
    bingo::NUMBERS,
    sample_rooms::{self, SampleRooms},
    support::{Answer, Hall, Socket, TIMEOUT, eventually},
};

const COMMANDS: &[&str] = &[
    "select",
    "arrange",
    "ready",
    "claim",
    "fold",
    "check",
    "call",
    "bet",
    "raise",
    "postBlind",
    "next",
    "sitOut",
    "sitIn",
    "entropy",
    "answer",
    "reveal",
    "add_bot",
    "remove",
    "resume",
    "chat",
    "dance",
];
const PAGES: &[&str] =
    &["/room/{id}", "/room/{id}/tv", "/join/{code}", "/tv/{code}", "/assets/{a}/{b}"];
const SERVER_FUNCTIONS: &[&str] =
    &["/api/page/room/open", "/api/page/room/look_up", "/api/page/room/poll", "/api/page/room/act"];

/// Checks that a refused request changed no moves, coins, accounts or chat in Redis.
struct StateChecker {
    redis: redis::Connection,
    last: Vec<(String, redis::Value)>,
    accepted: usize,
    refused: usize,
}

impl StateChecker {
    fn new(hall: &Hall) -> Self {
        Self { redis: hall.redis(), last: Vec::new(), accepted: 0, refused: 0 }
    }

    fn snapshot(&mut self) -> Vec<(String, redis::Value)> {
        let mut keys: Vec<String> = self.redis.keys("*").unwrap();
        keys.sort();
        let mut reads = redis::pipe();
        keys.retain(|key| {
            match key.split(':').nth(2).unwrap() {
                "actions" | "logins" => reads.hlen(key),
                "balances" | "held" => reads.hvals(key),
                "account" => {
                    reads.hmget(key, &["name", "login", "password", "sessions", "entries"])
                }
                "house" => reads.get(key),
                "chat" => reads.lindex(key, -1),
                _ => return false,
            };
            true
        });
        let mut values: Vec<redis::Value> = reads.query(&mut self.redis).unwrap();
        for value in &mut values {
            if let redis::Value::Array(items) = value {
                items.sort_by_cached_key(|item| format!("{item:?}"));
            }
        }
        keys.into_iter().zip(values).collect()
    }

    async fn remember(&mut self) {
        let delivered = async || {
            self.redis.keys::<_, Vec<String>>("*:outbox").unwrap().is_empty().then_some(())
        };
        eventually("the outboxes are empty", delivered).await;
        self.last = self.snapshot();
    }

    async fn check(&mut self, status: u64, case: &str) {
        assert!(status < 500, "{status} from {case}");
        if status < 400 {
            self.accepted += 1;
            return self.remember().await;
        }
        self.refused += 1;
        let changes: Vec<_> =
            self.snapshot().into_iter().filter(|key| !self.last.contains(key)).collect();
        assert!(changes.is_empty(), "{status} from {case} changed {changes:?}");
    }

    /// Guards against a weak run in which nearly every case is refused, or nearly none.
    fn assert_both_were_common(&self) {
        let Self { accepted, refused, .. } = self;
        assert!(*accepted >= 30 && *refused >= 30, "{accepted} accepted, {refused} refused");
    }
}

/// A hall whose timers never fire, so that only a request can change what is in Redis.
fn hall_without_timers() -> Hall {
    Hall::start(&sample_rooms::CONFIG.replace("call_interval_ms = 5", "call_interval_ms = 3600000"))
}

/// A body with a valid value for every field that some route or command reads.
fn valid_body(sample: &SampleRooms, mutator: &mut Mutator) -> Value {
    let grid: Vec<_> = NUMBERS.chunks(3).collect();
    let question = format!("{}0001", &sample.rooms[2][..32]);
    let groups = [
        json!({ "type": mutator.pick(COMMANDS), "playerId": sample.ann.id, "player": sample.bob.id }),
        json!({ "numbers": NUMBERS, "grid": grid, "entropy": "ab".repeat(32), "buy_in_amount": 3500 }),
        json!({ "amount": 20, "stake": 500, "buyIn": 400, "smallBlind": 5, "bigBlind": 10, "seats": 2 }),
        json!({ "sequence": 1, "species_id": 1, "question_id": question, "answer_id": 1, "length": 3 }),
        json!({ "room": sample.rooms[1], "tv": false, "code": "BCDFG", "key": "k", "command": "{}" }),
        json!({ "name": "Ann", "text": "Hello", "login": "ann", "password": "correct horse" }),
    ];
    Value::Object(groups.iter().flat_map(|group| group.as_object().unwrap().clone()).collect())
}

/// A valid body for `POST /api/rooms`, whose `settings` must match its `game`.
fn new_room_body(mutator: &mut Mutator) -> Value {
    let bodies = [
        json!({ "game": "bingo", "settings": { "stake": 500 } }),
        json!({ "game": "poker", "settings": { "big_blind": 10, "ante": 1, "seats": 2 } }),
        json!({ "game": "quiz", "settings": { "length": 3, "country": "NL" } }),
    ];
    mutator.pick(&bodies).clone()
}

/// A value for a path parameter. It is usually a real id, so that the request reaches the handler's
/// logic.
fn path_part(sample: &SampleRooms, template: &str, mutator: &mut Mutator) -> String {
    let fitting = match template.split('/').nth(2) {
        Some("game") => 0,
        Some("tables" | "hands") => 1,
        Some("games" | "questions") => 2,
        _ => mutator.below(3),
    };
    let is_part = template.contains("/hands/{") || template.contains("/questions/");
    match mutator.below(8) {
        0 => mutator.pick(&sample.rooms).clone(),
        1 => mutator
            .corrupt(&sample.rooms[fitting])
            .iter()
            .map(|byte| format!("%{byte:02x}"))
            .collect(),
        2 => mutator
            .pick(&["0", "3", "-1", "65536", "18446744073709551616", "bingo", "BCDFG"])
            .to_string(),
        _ => format!("{}000{}", &sample.rooms[fitting][..32], u8::from(is_part)),
    }
}

#[tokio::test]
async fn no_request_breaks_a_route() {
    let hall = hall_without_timers();
    let (mut mutator, mut checker) = (Mutator::new("routes"), StateChecker::new(&hall));
    let api = hall.node.visitor().get("/api/openapi.json").await.ok();
    let mut routes: Vec<_> = PAGES.iter().map(|page| (Method::GET, *page)).collect();
    routes.extend(SERVER_FUNCTIONS.iter().map(|path| (Method::POST, *path)));
    for (path, methods) in api["paths"].as_object().unwrap() {
        let methods = methods.as_object().unwrap().keys();
        routes.extend(methods.map(|method| (method.to_uppercase().parse().unwrap(), &**path)));
    }
    for _ in 0..4 {
        let sample = SampleRooms::open(&hall, json!({})).await;
        checker.remember().await;
        // Routes that end a seat or a session come last, so that the others are called by a seated
        // player.
        mutator.0.shuffle(&mut routes);
        routes.sort_by_key(|(_, path)| {
            ["/leave", "/auth/", "/me/"].map(|end| path.contains(end)).iter().rposition(|it| *it)
        });
        for (method, template) in routes.iter().flat_map(|route| [route; 3]) {
            let fill = |part: &str| match part.starts_with('{') {
                true => path_part(&sample, template, &mut mutator),
                false => part.to_owned(),
            };
            let path = template.split('/').map(fill).collect::<Vec<_>>().join("/");
            let mut request = sample.ann.request(method.clone(), &path);
            if mutator.below(4) == 0 {
                let name = mutator.pick(&["before", "token", "period", "limit", "page"]);
                request = request.query(&[(name, mutator.odd_value().to_string())]);
            }
            let body = match *template {
                "/api/rooms" => new_room_body(&mut mutator),
                _ => valid_body(&sample, &mut mutator),
            };
            let body = mutator.mutate(&body);
            let case = format!("{method} {path} {}", String::from_utf8_lossy(&body));
            let answer = Answer::to(request.body(body)).await;
            checker.check(answer.status.into(), &case).await;
            if answer.status >= 400 && path.starts_with("/api/") {
                assert!(answer.body["error"].is_string(), "{case} got {}", answer.body);
            }
        }
    }
    checker.assert_both_were_common();
    hall.assert_books_balance();
}

#[tokio::test]
async fn no_command_breaks_a_rooms_socket() {
    let hall = hall_without_timers();
    let (mut mutator, mut checker) = (Mutator::new("sockets"), StateChecker::new(&hall));
    for _ in 0..4 {
        let sample = SampleRooms::open(&hall, json!({})).await;
        checker.remember().await;
        for room in &sample.rooms {
            let mut socket = sample.ann.socket(room).await;
            for _ in 0..60 {
                let command = valid_body(&sample, &mut mutator);
                let command = String::from_utf8_lossy(&mutator.mutate(&command)).into_owned();
                socket.0.send(Message::text(&command)).await.unwrap();
                let answer = socket.until(|it| it["type"] == "ack" || it["type"] == "error").await;
                checker.check(answer["status"].as_u64().unwrap_or(200), &command).await;
            }
        }
    }
    checker.assert_both_were_common();
    hall.assert_books_balance();
}

#[tokio::test]
async fn no_bytes_break_either_kind_of_socket() {
    let hall = Hall::start(sample_rooms::CONFIG);
    let (mut mutator, mut checker) = (Mutator::new("frames"), StateChecker::new(&hall));
    let sample = SampleRooms::open(&hall, json!({})).await;
    checker.remember().await;
    let paths =
        [format!("/api/rooms/{}/socket", sample.rooms[1]), format!("/mpg/{}", sample.rooms[2])];
    for path in paths.iter().cycle().take(60) {
        let mut socket = Socket::open(&sample.ann, path).await.unwrap();
        let nonsense =
            mutator.mutate(&json!({ "action": "dance", "type": "dance", "answer_id": 1 }));
        socket.0.send(Message::text(&*String::from_utf8_lossy(&nonsense))).await.unwrap();
        let noise: Vec<u8> = (0..64).map(|_| mutator.below(256) as u8).collect();
        let stream = socket.0.get_mut();
        stream.write_all(&noise).await.and(stream.shutdown().await).ok();
        let mut rest = Vec::new();
        let hung_up = tokio::time::timeout(TIMEOUT, stream.read_to_end(&mut rest));
        assert!(hung_up.await.is_ok(), "{noise:?} left {path} open");
        checker.check(400, &format!("{nonsense:?} and {noise:?} on {path}")).await;
    }
    sample.finish().await;
}
