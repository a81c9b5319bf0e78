//! How a party of three plays one short game of each kind, from views alone.

use std::collections::BTreeSet;

use futures_util::future::join_all;
use parlour_rules::classic_bingo::{Judge, Settings, Status, View};
use serde_json::{Value, json};
use tokio::time::{Duration, Instant};

use super::{evenings, player::Player, seat::Seat};
use crate::support::TIMEOUT;

/// After this long a player leaves a poker table, or a bingo lobby that nobody else has joined.
const LEAVE_AFTER: Duration = Duration::from_secs(4);
const HANDS: u16 = 2;

#[derive(Clone, Copy)]
pub enum Kind {
    Bingo,
    Poker,
    Quiz,
    BingoNight,
    Tournament,
    Party,
}

/// What a player remembers between views.
struct Strategy {
    id: String,
    since: Instant,
    /// Whether they sometimes let their turn time out.
    misses_turns: bool,
    heard: BTreeSet<u64>,
    /// The turn or question that they have dealt with.
    done: Option<u64>,
}

pub async fn play(kind: Kind, party: &mut [Player], misses_turns: bool) {
    let host = &mut party[0];
    let room = match kind {
        Kind::Party => return evenings::play(party, misses_turns).await,
        Kind::Bingo => None,
        Kind::Poker => {
            let table = json!({ "smallBlind": 5, "bigBlind": 10, "seats": 3 });
            Some(host.post("/api/tables", table, "tableId").await.expect("a table"))
        }
        Kind::Quiz => {
            let setup = json!({ "multiplayer": true, "length": 3 });
            Some(host.post("/api/games/", setup, "token").await.expect("a quiz"))
        }
        Kind::BingoNight => {
            let settings = json!({ "balls": 30, "calling": "timed", "price": 101 });
            let request = json!({ "game": "classic_bingo", "settings": settings });
            Some(host.post("/api/rooms", request, "room").await.expect("a bingo night"))
        }
        Kind::Tournament => {
            let levels = [json!({ "small_blind": 10, "big_blind": 20 })];
            let settings = json!({
                "buy_in": 101, "stack": 40, "seats": 2, "level_ms": 500, "levels": levels,
                "shares": [70, 30],
            });
            let request = json!({ "game": "tournament", "settings": settings });
            Some(host.post("/api/rooms", request, "room").await.expect("a tournament"))
        }
    };
    let joins =
        party.iter_mut().enumerate().map(|(place, player)| join(kind, room.clone(), place, player));
    let seats = join_all(joins).await;
    join_all(seats.into_iter().flatten().map(|seat| play_seat(kind, seat, misses_turns))).await;
}

async fn join(
    kind: Kind,
    room: Option<String>,
    place: usize,
    player: &mut Player,
) -> Option<Seat<'_>> {
    let room = match (kind, room) {
        (_, None) => {
            player.post("/api/game/join", json!({ "buy_in_amount": 3500 }), "lobby_id").await
        }
        (Kind::Quiz | Kind::BingoNight | Kind::Tournament, room) if place == 0 => room,
        (_, Some(room)) => player.post(&format!("/api/rooms/{room}/join"), json!({}), "room").await,
    };
    Some(player.sit(room?))
}

pub async fn play_seat(kind: Kind, mut seat: Seat<'_>, misses_turns: bool) {
    let id = seat.player.client.id.clone();
    let mut strategy =
        Strategy { id, since: Instant::now(), misses_turns, heard: BTreeSet::new(), done: None };
    while let Some(view) = seat.next_view().await {
        let members = view["lobby"]["members"].as_array().unwrap();
        if view["lobby"]["ended"] == true
            || members.iter().all(|member| member["id"] != strategy.id)
        {
            return;
        }
        assert!(strategy.since.elapsed() < 2 * TIMEOUT, "the game is stuck: {view}");
        let command = match kind {
            Kind::Bingo => strategy.bingo(&view, seat.player),
            Kind::Poker => strategy.poker(&view, seat.player),
            Kind::Quiz => strategy.quiz(&view, seat.player),
            Kind::BingoNight => strategy.bingo_night(&view, seat.player),
            Kind::Tournament => strategy.tournament(&view, seat.player).await,
            Kind::Party => unreachable!("a party is played through its games"),
        };
        if let Some(command) = command {
            seat.send(command).await;
        }
    }
}

impl Strategy {
    fn should_leave(&self) -> bool {
        self.since.elapsed() > LEAVE_AFTER
    }

    fn own<'a>(&self, list: &'a Value, field: &str) -> Option<&'a Value> {
        list.as_array()?.iter().find(|item| item[field] == self.id)
    }

    /// Whether to answer this turn or question. Each is decided once.
    fn will_answer(&mut self, number: &Value, player: &mut Player) -> bool {
        let number = number.as_u64();
        std::mem::replace(&mut self.done, number) != number
            && !(self.misses_turns && player.one_in(25))
    }

    fn bingo(&mut self, view: &Value, player: &mut Player) -> Option<Value> {
        let own = self.own(&view["seats"], "player")?;
        let grid: Option<[[u64; 3]; 3]> = serde_json::from_value(own["grid"].clone()).ok();
        if view["status"] == "active" {
            self.heard
                .extend([&view["latest"], &view["previous"]].into_iter().filter_map(Value::as_u64));
            let marked = grid?.map(|row| row.map(|ball| self.heard.contains(&ball)));
            let is_line = |cells: &dyn Fn(usize) -> bool| (0..3).all(cells);
            let line = (0..3).any(|a| is_line(&|b| marked[a][b]) || is_line(&|b| marked[b][a]))
                || is_line(&|a| marked[a][a])
                || is_line(&|a| marked[a][2 - a]);
            let claims = own["standing"] == "playing" && (line || player.one_in(60));
            return claims.then(|| json!({ "type": "claim" }));
        }
        if own["numbers"].is_null() {
            let mut balls: Vec<u8> = (1..=50).collect();
            player.dice.shuffle(&mut balls);
            return Some(json!({ "type": "select", "numbers": balls[..9] }));
        }
        if grid.is_none() {
            let rows: Vec<_> = own["numbers"].as_array()?.chunks(3).collect();
            return Some(json!({ "type": "arrange", "grid": rows }));
        }
        (view["status"] == "forming" && self.should_leave()).then(|| json!({ "type": "leave" }))
    }

    fn bingo_night(&mut self, view: &Value, player: &mut Player) -> Option<Value> {
        let View { public, own } = serde_json::from_value(view.clone()).unwrap();
        if public.status == Status::Waiting {
            return (view["lobby"]["host"] == self.id).then(|| json!({ "type": "start" }));
        }
        let Settings { balls, .. } = public.settings;
        let judge = Judge::new(public.settings.pattern(public.open_prize), balls, &public.called);
        let claims = self.will_answer(&view["turn"], player)
            && (judge.verdict(&own.cards[0].rows).is_win() || player.one_in(20));
        claims.then(|| json!({ "type": "claim" }))
    }

    fn poker(&mut self, view: &Value, player: &mut Player) -> Option<Value> {
        let hand = view["handId"].as_str().and_then(parlour_rules::RoomId::parse_part);
        let enough = hand.is_some_and(|(_, number)| number >= HANDS) && view["toAct"].is_null();
        if enough || self.should_leave() || view["lobby"]["members"][1].is_null() {
            return Some(json!({ "type": "leave" }));
        }
        if view["toAct"] != self.id || !self.will_answer(&view["turn"], player) {
            return None;
        }
        let (turn, range) = (&view["turn"], &view["options"]["raise"]);
        Some(match player.dice.below(12) {
            0..=3 => json!({ "type": "fold", "turn": turn }),
            roll @ (4 | 5) if range.is_array() => {
                json!({ "type": "raise", "turn": turn, "amount": range[roll as usize - 4] })
            }
            _ => json!({ "type": "call", "turn": turn }),
        })
    }

    /// Plays at the table that the view names, for as long as the player is seated there.
    async fn tournament(&mut self, view: &Value, player: &mut Player) -> Option<Value> {
        if view["status"] == "registering" {
            return (view["lobby"]["host"] == self.id).then(|| json!({ "type": "start" }));
        }
        let mut seat = player.follow(view["table"].as_str()?.to_owned());
        while let Some(state) = seat.next_view().await {
            self.own(&state["players"], "id")?;
            assert!(self.since.elapsed() < 2 * TIMEOUT, "the table is stuck: {state}");
            if state["toAct"] == self.id {
                let most = &state["options"]["raise"][1];
                let kind = if most.is_null() { "call" } else { "raise" };
                seat.send(json!({ "type": kind, "amount": most, "turn": state["turn"] })).await;
            }
        }
        None
    }

    fn quiz(&mut self, view: &Value, player: &mut Player) -> Option<Value> {
        if view["stage"] == "lobby" {
            return (view["lobby"]["host"] == self.id).then(|| json!({ "type": "start" }));
        }
        let question = Some(&view["question"]).filter(|question| question.is_object())?;
        let species = &question["options"][player.dice.below(4) as usize]["id"];
        let answer =
            json!({ "type": "answer", "sequence": question["sequence"], "species_id": species });
        self.will_answer(&question["sequence"], player).then_some(answer)
    }
}
