//! What is in Redis: that it is bounded, and that this release opens what earlier ones wrote.

mod compression;
mod fixture;
mod keys;

use std::{fs, path::PathBuf};

use serde_json::{Value, json};

use crate::{
    long_lists::import_list,
    sample_rooms::{self, SampleRooms},
    support::{Hall, eventually},
};

const LOGIN: &str = "fixture";
const PASSWORD: &str = "correct horse battery";

pub fn fixture_folder(format: u32) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(format!("tests/stored/format-{format}"))
}

fn keys_like(hall: &Hall, pattern: &str) -> Vec<String> {
    redis::cmd("KEYS").arg(pattern).query(&mut hall.redis()).unwrap()
}

pub async fn wait_until_compressed(hall: &Hall, rooms: &[String]) {
    let is_compressed =
        |room: &String| !keys_like(hall, &format!("*:compressed:{room}")).is_empty();
    eventually("the logs are compressed", async || rooms.iter().all(is_compressed).then_some(()))
        .await;
}

/// A hall with a pack, an account, a finished and a live room of each game, and a quiz whose
/// opening has a key of its own.
struct PopulatedHall {
    hall: Hall,
    finished: SampleRooms,
    records: Vec<Value>,
    live: SampleRooms,
    long_quiz: String,
}

impl PopulatedHall {
    async fn play() -> Self {
        let hall = Hall::start(sample_rooms::CONFIG);
        import_list(&hall, 301);
        let sheet = hall.folder.path().join("colony.csv");
        let photo = concat!(env!("CARGO_MANIFEST_DIR"), "/../packs/fixtures/plain.png");
        fs::copy(photo, hall.folder.path().join("plain.png")).unwrap();
        let birds = [
            "Aptenodytes forsteri,Emperor Penguin",
            "Pygoscelis adeliae,Adélie Penguin",
            "Pygoscelis antarcticus,Chinstrap Penguin",
            "Pygoscelis papua,Gentoo Penguin",
        ];
        let rows = birds.map(|bird| format!("{bird},plain.png,Parlour,CC0\n")).concat();
        fs::write(&sheet, format!("scientific_name,english_name,file,author,licence\n{rows}"))
            .unwrap();
        let import = hall.command(&["pack", "import", sheet.to_str().unwrap(), "--country", "AQ"]);
        assert!(import.status.success(), "{import:?}");
        let (penguins, ann) = (json!({ "country": "AQ", "length": 2 }), hall.guest("Ann").await);
        let offered =
            async || (ann.post("/api/games/", penguins.clone()).await.status < 300).then_some(());
        eventually("the pack is in use", offered).await;

        let finished = SampleRooms::open(&hall, penguins.clone()).await;
        let records = finished.finish().await;
        finished
            .ann
            .post("/api/auth/register", json!({ "login": LOGIN, "password": PASSWORD }))
            .await
            .ok();
        wait_until_compressed(&hall, &finished.rooms).await;
        let live = SampleRooms::open(&hall, penguins).await;
        crate::bingo::join(&live.bob, 3500).await.ok();
        let typed = json!({ "country": "AU", "media": "sounds", "level": "intermediate" });
        let long_quiz = ann.post("/api/games/", typed).await.text("token");
        Self { hall, finished, records, live, long_quiz }
    }
}
