//! Quizzes on a pack as long as a world list.

use std::{collections::BTreeSet, fmt::Write, fs};

use redis::Commands;
use serde_json::json;

use crate::support::{Client, Hall, parlour};

const SPECIES: usize = 10_000;
const CONFIG: &str = "[limits]\nactions_per_10s = 100000";

/// Imports birds that each have three recordings, with credits as long as real ones.
fn import_world_list(hall: &Hall) {
    let folder = hall.folder.path();
    let mut sheet =
        String::from("scientific_name,english_name,family,file,author,licence,source\n");
    for take in 0..3 {
        let header =
            b"RIFF\x28\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1F\0\0\x40\x1F\0\0\x01\0\x08\0";
        let wav = [&header[..], b"data\x04\0\0\0", &[take; 4]].concat();
        fs::write(folder.join(format!("{take}.wav")), wav).unwrap();
        for number in 0..SPECIES {
            let word = [676, 26, 1].map(|unit| char::from(b'a' + (number / unit % 26) as u8));
            let word = String::from_iter(word);
            let names = format!("Phylloscopus {word}ensis,Greater {word} Warbler,Phylloscopidae");
            let credit =
                format!("The club's recordist,CC-BY-4.0,https://example.org/sounds/{number}");
            writeln!(sheet, "{names},{take}.wav,{credit}").unwrap();
        }
    }
    fs::write(folder.join("world.csv"), sheet).unwrap();
    let mut import = parlour();
    import.args(["pack", "import", "--country", "AU"]).arg(folder.join("world.csv"));
    let output = import.arg("--data-dir").arg(hall.data_dir()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

async fn play(host: &Client, room: &str) {
    host.act(room, json!({ "type": "start" })).await.ok();
    for sequence in 1..=10 {
        let options = host.view(room).await["question"]["options"].take();
        let answer =
            json!({ "type": "answer", "sequence": sequence, "species_id": options[0]["id"] });
        host.act(room, answer).await.ok();
        if sequence < 10 {
            host.act(room, json!({ "type": "next", "sequence": sequence })).await.ok();
        }
    }
}

#[tokio::test]
async fn a_game_stores_a_small_sample_and_its_rematch_draws_another() {
    let hall = Hall::start(CONFIG);
    import_world_list(&hall);
    let host = hall.guest("Ann").await;
    let settings = json!({ "country": "AU", "media": "sounds", "level": "advanced" });
    let request = json!({ "game": "quiz", "settings": settings });
    let room = host.post("/api/rooms", request).await.text("room");
    play(&host, &room).await;

    let mut redis = hall.redis();
    let keys: Vec<String> = redis.keys(format!("*:{room}")).unwrap();
    let usage = |key: &String| {
        let mut ask = redis::cmd("MEMORY");
        ask.arg(("USAGE", key, "SAMPLES", 0)).query::<usize>(&mut redis).unwrap()
    };
    let bytes: usize = keys.iter().map(usage).sum();
    assert!((10_000..50 * 1024).contains(&bytes), "{bytes} bytes");

    let rematch = host.post(&format!("/api/rooms/{room}/rematch"), json!({})).await.text("room");
    let names = |room: &str| {
        let log = hall.redis().keys::<_, Vec<String>>(format!("*:log:{room}")).unwrap().remove(0);
        let opening: String = hall.redis().lindex(log, 0).unwrap();
        let words = opening.split('"').filter(|word| word.starts_with("Greater "));
        words.map(str::to_owned).collect::<BTreeSet<_>>()
    };
    let (first, second) = (names(&room), names(&rematch));
    assert_eq!((first.len(), second.len()), (60, 60));
    assert_ne!(first, second);
}
