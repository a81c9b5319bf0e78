//! Quizzes on a pack as long as a world list.

use std::{collections::BTreeSet, fmt::Write, fs};

use parlour_rules::fair::Digest;
use redis::Commands;
use serde_json::json;

use crate::{
    storage::wait_until_compressed,
    support::{Client, Hall, parlour},
};

const SPECIES: usize = 10_000;
const CONFIG: &str = "[limits]\nactions_per_10s = 100000";

/// Made-up words, which compress no better than real birds' names do.
fn word(number: usize, kind: &str) -> String {
    let digest = Digest::of(kind, &[&number.to_be_bytes()]);
    digest.0[..7].iter().map(|byte| char::from(b'a' + byte % 26)).collect()
}

/// Imports Australian birds that each have three recordings, with credits as long as real ones.
pub fn import_list(hall: &Hall, species: usize) {
    let folder = hall.folder.path();
    let mut sheet =
        String::from("scientific_name,english_name,family,file,author,licence,source\n");
    for take in 0..3 {
        let header =
            b"RIFF\x28\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1F\0\0\x40\x1F\0\0\x01\0\x08\0";
        let wav = [&header[..], b"data\x04\0\0\0", &[take; 4]].concat();
        fs::write(folder.join(format!("{take}.wav")), wav).unwrap();
        for number in 0..species {
            let [genus, epithet, name] =
                [(number / 8, "genus"), (number, "epithet"), (number, "name")]
                    .map(|(number, kind)| word(number, kind));
            let names = format!("P{genus} {epithet}ensis,Greater {name} Warbler,Phylloscopidae");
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

/// Where there are no options, the answers step through a checklist of `names`, up to its last.
async fn play(host: &Client, room: &str, names: u64) {
    host.act(room, json!({ "type": "start" })).await.ok();
    for sequence in 1..=10 {
        let view = host.view(room).await;
        let species =
            view["question"]["options"][0]["id"].as_u64().unwrap_or(sequence * names / 10);
        let answer = json!({ "type": "answer", "sequence": sequence, "species_id": species });
        host.act(room, answer).await.ok();
        if sequence < 10 {
            host.act(room, json!({ "type": "next", "sequence": sequence })).await.ok();
        }
    }
}

#[track_caller]
fn assert_is_small(hall: &Hall, room: &str) {
    let mut redis = hall.redis();
    let keys: Vec<String> = redis.keys(format!("*:{room}")).unwrap();
    let usage = |key: &String| {
        let mut ask = redis::cmd("MEMORY");
        ask.arg(("USAGE", key, "SAMPLES", 0)).query::<usize>(&mut redis).unwrap()
    };
    let bytes: usize = keys.iter().map(usage).sum();
    assert!((10_000..50_000).contains(&bytes), "{bytes} bytes");
}

/// Does what the 10 minutes after a room's end would, and names the keys that last 30 days.
fn drop_all_but_the_record(hall: &Hall, room: &str) -> Vec<String> {
    let (mut redis, mut kept) = (hall.redis(), Vec::new());
    for key in redis.keys::<_, Vec<String>>(format!("*:{room}")).unwrap() {
        match redis.ttl::<_, i64>(&key).unwrap() {
            0..=600 => redis.del(key).unwrap(),
            seconds => {
                assert_eq!((seconds + 3600) / 86_400, 30, "{key}");
                kept.push(key.split(':').nth(2).unwrap().to_owned());
            }
        }
    }
    kept.sort();
    kept
}

async fn open_typed_game(host: &Client) -> String {
    let settings = json!({ "country": "AU", "media": "sounds", "level": "intermediate" });
    host.post("/api/rooms", json!({ "game": "quiz", "settings": settings })).await.text("room")
}

#[tokio::test]
async fn a_game_stores_a_small_sample_and_its_rematch_draws_another() {
    let hall = Hall::start(CONFIG);
    import_list(&hall, SPECIES);
    let host = hall.guest("Ann").await;
    let settings = json!({ "country": "AU", "media": "sounds", "level": "advanced" });
    let request = json!({ "game": "quiz", "settings": settings });
    let room = host.post("/api/rooms", request).await.text("room");
    play(&host, &room, 1200).await;

    assert_is_small(&hall, &room);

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

#[tokio::test]
async fn a_typed_game_stores_its_names_once_and_keeps_them_with_its_record() {
    let hall = Hall::start(CONFIG);
    import_list(&hall, SPECIES);
    let host = hall.guest("Ann").await;
    let room = open_typed_game(&host).await;
    let path = format!("/api/games/{room}/species");
    let species = host.get(&path).await.ok();
    assert_eq!(species.as_array().unwrap().len(), 1200);
    play(&host, &room, 1200).await;
    assert_is_small(&hall, &room);

    // A node that has never held the room must read it from Redis.
    wait_until_compressed(&hall, std::slice::from_ref(&room)).await;
    let other = hall.another_node();
    let last_answer = host.via(&other.url).view(&room).await["reveals"][9]["answer"].take();
    assert_eq!(last_answer["name"], species[1199]["name"]);
    let rematch = host.post(&format!("/api/rooms/{room}/rematch"), json!({})).await.text("room");
    assert_ne!(host.get(&format!("/api/games/{rematch}/species")).await.ok(), species);

    assert_eq!(drop_all_but_the_record(&hall, &room), ["opening", "pages"]);
    assert_eq!(host.via(&hall.another_node().url).get(&path).await.ok(), species);
}

#[tokio::test]
async fn a_short_list_outlives_its_room_as_a_page() {
    let hall = Hall::start(CONFIG);
    import_list(&hall, 20);
    let host = hall.guest("Ann").await;
    let room = open_typed_game(&host).await;
    let path = format!("/api/games/{room}/species");
    let species = host.get(&path).await.ok();
    play(&host, &room, 20).await;
    assert_eq!(drop_all_but_the_record(&hall, &room), ["pages"]);
    assert_eq!(host.via(&hall.another_node().url).get(&path).await.ok(), species);
}

#[tokio::test]
async fn a_snapshot_is_stored_only_once_the_log_is_larger() {
    let hall = Hall::start(CONFIG);
    import_list(&hall, 600);
    let host = hall.guest("Ann").await;
    let room = open_typed_game(&host).await;
    host.act(&room, json!({ "type": "start" })).await.ok();
    let snapshots = || hall.redis().keys::<_, Vec<String>>("*:snapshot:*").unwrap().len();
    let answer = json!({ "type": "answer", "sequence": 1, "species_id": 1 });
    // Someone who never answers keeps the question open.
    hall.guest("Bob").await.post(&format!("/api/rooms/{room}/join"), json!({})).await.ok();
    for (entries, count) in [(128, 0), (256, 1)] {
        while host.act(&room, answer.clone()).await.ok()["seq"].as_u64().unwrap() < entries {}
        assert_eq!(snapshots(), count, "after {entries} entries");
    }
    let other = hall.another_node();
    assert_eq!(host.via(&other.url).view(&room).await["question"]["sequence"], 1);
}

#[tokio::test]
async fn a_long_game_with_options_is_compressed_but_not_kept() {
    let hall = Hall::start(CONFIG);
    import_list(&hall, 600);
    let host = hall.guest("Ann").await;
    let settings = json!({ "country": "AU", "media": "sounds", "length": 100 });
    let request = json!({ "game": "quiz", "settings": settings });
    let room = host.post("/api/rooms", request).await.text("room");
    host.get(&format!("/api/games/{room}/species")).await.refused(404, "no_species_list");

    host.act(&room, json!({ "type": "leave" })).await.ok();
    let opening = hall.redis().keys::<_, Vec<String>>("*:opening:*").unwrap().remove(0);
    let seconds: i64 = hall.redis().ttl(opening).unwrap();
    assert!((1..=600).contains(&seconds), "{seconds} seconds");
}
