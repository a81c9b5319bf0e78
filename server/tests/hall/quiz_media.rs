//! A question's media: how it is served, and that it never reveals the answer.

use std::fs;

use reqwest::Method;
use serde_json::json;

use crate::{
    quiz::{NO_TIMEOUTS, create, question, recognise},
    support::Hall,
};

/// A second of sawtooth as a plain WAV file.
fn recording() -> Vec<u8> {
    let samples: Vec<u8> = (0..8000u32).map(|at| (at * 7) as u8).collect();
    let number = |value: u32| value.to_le_bytes();
    let format = [number(16), [1, 0, 1, 0], number(8000), number(8000), [1, 0, 8, 0]].concat();
    [b"RIFF", &number(8036)[..], b"WAVEfmt ", &format, b"data", &number(8000), &samples].concat()
}

#[tokio::test]
async fn nothing_about_a_plate_names_its_bird_or_repeats_between_games() {
    let hall = Hall::start(NO_TIMEOUTS);
    let ann = hall.guest("Ann").await;
    let settings = json!({ "level": "intermediate", "tax_family": "Alcedinidae", "length": 1 });
    let mut urls = Vec::new();
    for _ in 0..2 {
        let game = create(&ann, settings.clone()).await;
        let asked = question(&ann, &game).await;
        assert_eq!(recognise(&ann, &asked).await, "Alcedo atthis");
        let url = asked["images"][0]["url"].as_str().unwrap().to_owned();
        let media = hall.node.visitor().get(&url).await;
        for header in ["etag", "last-modified", "content-disposition"] {
            assert!(!media.headers.contains_key(header), "{header}");
        }
        assert_eq!(media.headers["content-type"], "image/svg+xml");
        assert_eq!(media.headers["x-content-type-options"], "nosniff");
        assert!(media.headers["content-security-policy"].to_str().unwrap().starts_with("sandbox;"));
        let page = ann.get(&format!("/room/{game}")).await.body;
        let shown = format!("{asked} {media:?} {page} {}", ann.view(&game).await).to_lowercase();
        assert!(!shown.contains("kingfisher") && !shown.contains("atthis"));
        ann.get(&url.replace("0001/", "0002/")).await.refused(404, "question_not_found");
        ann.get(&url.replace("0001/", "03e8/")).await.refused(404, "question_not_found");
        urls.push(url);
    }
    assert_ne!(urls[0], urls[1]);
}

#[tokio::test]
async fn an_imported_sound_is_served_in_ranges_and_outlives_its_pack() {
    let hall = Hall::start(NO_TIMEOUTS);
    let (sheet, sound) = (hall.folder.path().join("club.csv"), recording());
    fs::write(hall.folder.path().join("song.wav"), &sound).unwrap();
    fs::write(&sheet, "scientific_name,file,author,licence\nTurdus merula,song.wav,A club,CC0-1.0")
        .unwrap();
    assert!(hall.command(&["pack", "import", sheet.to_str().unwrap()]).status.success());
    let ann = hall.guest("Ann").await;
    let settings = json!({ "media": "sounds", "country": "NL", "length": 2, "repeat": true });
    let game = create(&ann, settings.clone()).await;
    assert!(hall.command(&["pack", "remove", "club"]).status.success());
    ann.post("/api/games/", settings).await.refused(400, "too_few_birds");

    let asked = question(&ann, &game).await;
    let (url, size) = (asked["sounds"][0]["url"].as_str().unwrap(), sound.len());
    for (range, status, part) in [
        ("bytes=0-1", 206, 0..2),
        ("bytes=8000-", 206, 8000..size),
        ("bytes=-44", 206, 8000..size),
        ("bytes=-99999", 206, 0..size),
        ("bytes=4-99999", 206, 4..size),
        ("bytes=0-1,4-5", 200, 0..size),
        ("seconds=1-2", 200, 0..size),
    ] {
        let got = ann.request(Method::GET, url).header("Range", range).send().await.unwrap();
        assert_eq!(
            (got.status().as_u16(), &got.headers()["accept-ranges"]),
            (status, &"bytes".parse().unwrap())
        );
        let span = (status == 206).then(|| format!("bytes {}-{}/{size}", part.start, part.end - 1));
        assert_eq!(
            got.headers().get("content-range").map(|it| it.to_str().unwrap()),
            span.as_deref()
        );
        assert_eq!(got.bytes().await.unwrap(), sound[part], "{range}");
    }
    let past = ann.request(Method::GET, url).header("Range", "bytes=9000-").send().await.unwrap();
    assert_eq!(past.status(), 416);
    assert_eq!(past.headers()["content-range"], format!("bytes */{size}"));

    let body = json!({ "question_id": asked["id"], "answer": "common blackbird" });
    let checked = ann.post("/api/answers/", body).await.ok();
    assert_eq!(
        (&checked["correct"], &checked["credit"]["author"]),
        (&json!(true), &json!("A club"))
    );
}
