//! Reads rooms' logs straight from Redis, and checks what each can show on its own.

use std::{collections::BTreeSet, panic::catch_unwind};

use parlour_rules::{
    Game, Millis,
    bingo::Bingo,
    classic_bingo::ClassicBingo,
    party::Party,
    poker::Poker,
    quiz::Quiz,
    room::{Event, Opening, Room, RoomEvent},
    tournament::Tournament,
};
use serde::Deserialize;
use serde_json::Value;

use super::history::{Finding, Violation};
use crate::cluster::Redis;

pub struct Log(pub Vec<Value>);

/// When a deadline was due, and when it fired.
pub type Firing = (Millis, Millis);

impl Log {
    /// The logs of the rooms that someone has joined, leaving out those in `except`.
    pub fn all(redis: &Redis, except: &BTreeSet<String>) -> Vec<Self> {
        let keys = redis.keys("*:room:*").into_iter();
        let new = keys.filter(|(_, key)| !except.contains(key.rsplit(':').next().unwrap()));
        let logs = new.map(|(server, key)| Self(redis.servers[server].log(&key)));
        logs.filter(|log| log.times_of("joined").next().is_some()).collect()
    }

    pub fn room(&self) -> &str {
        self.0[0]["opening"]["id"].as_str().unwrap()
    }

    pub fn game(&self) -> &str {
        self.0[0]["game"].as_str().unwrap()
    }

    /// Whether a tournament or a party runs this room, and so seats its players.
    pub fn is_directed(&self) -> bool {
        self.times_of("directed").next().is_some() || self.0[0]["party"].is_object()
    }

    /// The room's or the game's events of one name: when each happened, and its fields.
    pub fn events(&self, name: &str) -> impl Iterator<Item = (Millis, &Value)> {
        self.0.iter().skip(1).flat_map(move |entry| {
            entry["events"].as_array().unwrap().iter().filter_map(move |event| {
                let event = event.get("room").or(event.get("game"))?;
                let fields = if event == name { event } else { event.get(name)? };
                Some((entry["at_ms"].as_u64()?, fields))
            })
        })
    }

    pub fn times_of(&self, name: &str) -> impl Iterator<Item = Millis> {
        self.events(name).map(|(at_ms, _)| at_ms)
    }

    /// The coins of the `staked` or `paid` events whose fields pass a test.
    pub fn coins(&self, name: &str, test: impl Fn(&Value) -> bool) -> i64 {
        let events = self.events(name).filter(|(_, fields)| test(fields));
        events.map(|(_, fields)| fields["amount"].as_i64().unwrap()).sum()
    }

    /// Finds moves that are in the log twice, and deadlines that fired when none was due.
    pub fn check(&self, findings: &mut Vec<Finding>) -> Vec<Firing> {
        let (room, mut seen) = (self.room(), BTreeSet::new());
        for by in self.0.iter().filter_map(|entry| entry.get("by")) {
            if !seen.insert((by["player"].as_str(), by["action"].as_str())) {
                findings.push((Violation::MoveRepeated, format!("{by} is twice in {room}")));
            }
        }
        let Ok(firings) = catch_unwind(|| match self.game() {
            Bingo::KIND => self.replay::<Bingo>(),
            ClassicBingo::KIND => self.replay::<ClassicBingo>(),
            Party::KIND => self.replay::<Party>(),
            Poker::KIND => self.replay::<Poker>(),
            Tournament::KIND => self.replay::<Tournament>(),
            _ => self.replay::<Quiz>(),
        }) else {
            findings.push((Violation::Fault, format!("the log of {room} cannot be replayed")));
            return Vec::new();
        };
        for (due_ms, at_ms) in firings.iter().filter(|(due_ms, at_ms)| at_ms < due_ms) {
            let detail = format!("{room} fired at {at_ms}, and nothing was due until {due_ms}");
            findings.push((Violation::DeadlineEarly, detail));
        }
        firings
    }

    fn replay<G: Game>(&self) -> Vec<Firing> {
        let mut room = Room::<G>::open(&Opening::deserialize(&self.0[0]["opening"]).unwrap());
        let mut firings = Vec::new();
        for entry in &self.0[1..] {
            let at_ms = entry["at_ms"].as_u64().unwrap();
            let events = Vec::<Event<G::Event>>::deserialize(&entry["events"]).unwrap();
            // An entry that no player caused comes from a deadline, unless it is one of these
            // events.
            let is_news = matches!(
                events.first(),
                Some(Event::Room(
                    RoomEvent::Away { .. } | RoomEvent::Back { .. } | RoomEvent::ClocksRestarted
                ))
            );
            if entry.get("by").is_none() && !is_news {
                firings.push((room.deadline().unwrap_or(Millis::MAX), at_ms));
            }
            events.iter().for_each(|event| room.apply(event, at_ms));
        }
        firings
    }
}
