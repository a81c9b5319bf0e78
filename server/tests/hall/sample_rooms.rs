//! One room of each game in mid-play, for tests that need some of every kind of state.

use serde_json::{Value, json};

use crate::{
    bingo::NUMBERS,
    chaos::deal_heads_up,
    support::{Client, Hall, eventually},
};

/// No timer fires until a game of bingo is started, and that game then ends within a second.
pub const CONFIG: &str = "[bingo]\ncall_interval_ms = 5\n\
    [poker]\naction_ms = 3600000\nreconnect_grace_ms = 3600000\nbetween_hands_ms = 3600000\n\
    [limits]\nactions_per_10s = 100000\nsignups_per_minute = 100000\n";
pub const GAMES: [&str; 3] = ["bingo", "poker", "quiz"];

pub struct SampleRooms {
    /// It is her turn in every room.
    pub ann: Client,
    pub bob: Client,
    /// One for each of [`GAMES`].
    pub rooms: [String; 3],
}

impl SampleRooms {
    /// Opens a bingo room with two cards locked in, a table with a hand dealt, and a quiz at its
    /// first question. `quiz` holds the quiz's settings.
    pub async fn open(hall: &Hall, mut quiz: Value) -> Self {
        let mut players = [hall.guest("Zoë").await, hall.guest("Max").await];
        let table = deal_heads_up(&mut players).await;
        let [ann, bob] = players;

        let bingo = ann.post("/api/game/private", json!({ "stake": 500 })).await.text("room");
        bob.post(&format!("/api/rooms/{bingo}/join"), json!({})).await.ok();
        let grid: Vec<_> = NUMBERS.chunks(3).collect();
        for player in [&ann, &bob] {
            player.act(&bingo, json!({ "type": "select", "numbers": NUMBERS })).await.ok();
            let entropy = "5e".repeat(32);
            player
                .act(&bingo, json!({ "type": "arrange", "grid": grid, "entropy": entropy }))
                .await
                .ok();
        }
        bob.act(&bingo, json!({ "type": "chat", "text": "Good luck 🍀" })).await.ok();

        quiz["length"] = json!(2);
        let quiz = ann.post("/api/games/", quiz).await.text("token");
        ann.get(&format!("/api/games/{quiz}/question")).await.ok();
        Self { ann, bob, rooms: [bingo, table, quiz] }
    }

    /// Plays each room to its end, and returns the records.
    pub async fn finish(&self) -> Vec<Value> {
        let Self { ann, bob, rooms: [bingo, table, quiz] } = self;
        ann.act(bingo, json!({ "type": "start" })).await.ok();
        ann.act(table, json!({ "type": "call" })).await.ok();
        bob.act(table, json!({ "type": "raise", "amount": 30 })).await.ok();
        ann.act(table, json!({ "type": "fold" })).await.ok();
        for player in [ann, bob] {
            player.act(table, json!({ "type": "leave" })).await.ok();
        }
        for sequence in 1..=2 {
            let species = &ann.view(quiz).await["question"]["options"][0]["id"];
            let answer = json!({ "type": "answer", "sequence": sequence, "species_id": species });
            ann.act(quiz, answer).await.ok();
        }
        let mut records = Vec::new();
        for room in &self.rooms {
            let path = format!("/api/rooms/{room}/record");
            let made = async || Some(ann.get(&path).await).filter(|answer| answer.status != 409);
            records.push(eventually("the game has a record", made).await.ok());
        }
        records
    }
}
