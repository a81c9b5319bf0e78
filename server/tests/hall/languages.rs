//! Which language a page is in.

use futures_util::future::join_all;
use reqwest::Method;
use serde_json::json;

use crate::support::{Answer, Client, Hall};

async fn get(client: &Client, path: &str, headers: &[(&str, &str)]) -> Answer {
    let request = client.request(Method::GET, path);
    Answer::to(headers.iter().fold(request, |it, (name, value)| it.header(*name, *value))).await
}

async fn language_of(client: &Client, path: &str, headers: &[(&str, &str)]) -> String {
    let page = get(client, path, headers).await.body;
    let html = page.as_str().unwrap().split_once("<html").unwrap().1;
    html.split_once("lang=\"").unwrap().1[..2].to_owned()
}

#[tokio::test]
async fn a_page_is_in_the_best_language_that_the_browser_accepts() {
    let hall = Hall::start("");
    let unordered: String =
        (0..60).map(|n| format!("x;q={},", ["NaN", "0.1", "0.9"][n * n % 7 % 3])).collect();
    for (accepted, language) in [
        ("es-MX,es;q=0.9,en;q=0.8", "es"),
        ("pl, en;q=0.5, DE-ch;q=0.7", "de"),
        ("nl;q=0, fr;q=0.1", "fr"),
        ("pl, *;q=0.5", "en"),
        (";;=,q=", "en"),
        (&(unordered + "nl"), "nl"),
    ] {
        for path in ["/", "/no-such-page"] {
            let headers = [("accept-language", accepted)];
            assert_eq!(
                language_of(&hall.node.visitor(), path, &headers).await,
                language,
                "{accepted}"
            );
        }
    }
}

#[tokio::test]
async fn a_choice_beats_the_browser_and_a_tv_has_its_own() {
    let hall = Hall::start("");
    let ann = hall.node.visitor().sign_up("Ann").await;
    let room = ann.post("/api/rooms", json!({ "game": "poker" })).await.text("room");
    let (page, tv) = (format!("/room/{room}"), format!("/room/{room}/tv"));
    let choose = async |link: &str, leads_to: &str| {
        let answer = get(&ann, link, &[]).await;
        assert_eq!((answer.status, answer.headers["location"].to_str().unwrap()), (303, leads_to));
        answer.headers["set-cookie"].to_str().unwrap().split(';').next().unwrap().to_owned()
    };
    let german = choose("//leaderboards?game=quiz&lang=de", "/leaderboards?game=quiz").await;
    let french_tv = choose(&format!("{tv}?lang=fr"), &tv).await;
    let both = format!("{german}; {french_tv}");
    for (cookie, path, language) in [
        (&german, &page, "de"),
        (&german, &tv, "de"),
        (&both, &page, "de"),
        (&both, &tv, "fr"),
        (&french_tv, &page, "es"),
    ] {
        let headers = [("cookie", cookie.as_str()), ("accept-language", "es")];
        assert_eq!(language_of(&ann, path, &headers).await, language, "{cookie} at {path}");
    }
}

#[tokio::test]
async fn pages_drawn_at_once_keep_their_languages_and_the_api_stays_english() {
    let hall = Hall::start("");
    let ann = hall.node.visitor().sign_up("Ann").await;
    let balances = [("en", "100,000"), ("de", "100.000"), ("fr", "100\u{202f}000")];
    let paths = ["/", "/profile/coins", "/quiz"].into_iter().cycle().take(10);
    let asks = paths.flat_map(|path| balances.map(|it| (path, it)));
    join_all(asks.map(async |(path, (language, _))| {
        let page = get(&ann, path, &[("accept-language", language)]).await.ok();
        for (other, balance) in balances {
            let is_shown = page.as_str().unwrap().contains(balance);
            assert_eq!(is_shown, other == language, "{balance} at {path} in {language}");
        }
    }))
    .await;
    let menu = ann.request(Method::POST, "/api/quiz/menu").header("accept-language", "de");
    let menu = Answer::to(menu.json(&json!({}))).await.ok();
    assert_eq!(menu["countries"][0]["label"], "Whole world");
}
