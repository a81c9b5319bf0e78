//! Bingo night over the API. Its rules have their own tests.

use std::{collections::BTreeSet, fs, process::Command};

use serde_json::{Value, json};

use crate::support::{Client, Hall, eventually, parlour};

const CONFIG: &str = "[classic_bingo]\ncall_interval_ms = 1\nclaim_wait_ms = 0\n\
                      [limits]\nactions_per_10s = 100000\nsignups_per_minute = 100000\n";

/// Opens a room, and seats a guest in it. Returns its id and its code.
pub async fn open(host: &Client, guest: &Client, settings: Value) -> (String, String) {
    let link = host
        .post("/api/rooms", json!({ "game": "classic_bingo", "settings": settings }))
        .await
        .ok();
    let [room, code] = ["room", "code"].map(|field| link[field].as_str().unwrap().to_owned());
    guest.post(&format!("/api/rooms/{room}/join"), json!({})).await.ok();
    (room, code)
}

pub async fn act(client: &Client, room: &str, command: &str) -> Value {
    client.act(room, json!({ "type": command })).await.ok()["reply"].take()
}

/// Calls balls until the command wins the open prize.
pub async fn call_until_won(host: &Client, room: &str, claimant: &Client, command: Value) {
    loop {
        act(host, room, "call").await;
        match claimant.act(room, command.clone()).await.ok()["reply"]["result"].as_str() {
            Some("won") => return,
            other => assert_eq!(other, Some("not_yet")),
        }
    }
}

/// What `examples/check_draw.py` prints about a record, on either stream.
pub fn check_in_python(hall: &Hall, record: &Value) -> String {
    let file = hall.folder.path().join("python.json");
    fs::write(&file, record.to_string()).unwrap();
    let script = std::env::var("CARGO_MANIFEST_DIR").unwrap() + "/../examples/check_draw.py";
    let output = Command::new("python3").arg(script).arg(file).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[tokio::test]
async fn paper_and_a_phone_win_across_a_restart_and_both_checkers_agree() {
    let mut hall = Hall::start(CONFIG);
    let (host, guest) = (hall.guest("Hal").await, hall.guest("Gus").await);
    for balls in [30, 75, 90] {
        let settings = json!({ "balls": balls, "prizes": ["line", "full_house"], "calling": "manual",
            "cards_each": 2, "deck": "St Mary’s", "paper_cards": 12, "price": 50 });
        let ((room, _), before) = (open(&host, &guest, settings).await, guest.balance().await);
        let deck =
            guest.get(&format!("/api/decks/ST%20MARY’S/cards?balls={balls}&count=13")).await.ok();
        let check = |at: usize| json!({ "type": "check", "serial": deck["cards"][at]["serial"] });
        guest.act(&room, json!({ "type": "stir", "entropy": "5e".repeat(32) })).await.ok();
        guest.act(&room, json!({ "type": "start" })).await.refused(403, "host_only");
        act(&host, &room, "start").await;
        call_until_won(&host, &room, &host, check(10)).await;
        host.act(&room, check(12)).await.refused(404, "not_in_play");
        guest.act(&room, check(10)).await.refused(403, "host_only");
        host.act(&room, json!({ "type": "check", "serial": "11" }))
            .await
            .refused(400, "mistyped_serial");

        let view = guest.view(&room).await;
        assert_eq!(view["wins"][0]["prize"], "line");
        assert_eq!(view["wins"][0]["serials"], json!([deck["cards"][10]["serial"]]));
        assert_eq!(hall.node.visitor().view(&room).await["cards"], json!([]));
        hall.restart();
        let again = guest.view(&room).await;
        assert_eq!((&again["cards"], &again["called"]), (&view["cards"], &view["called"]));
        call_until_won(&host, &room, &guest, json!({ "type": "claim" })).await;
        act(&host, &room, "call").await;
        assert_eq!(guest.balance().await, before + 100);

        let mut record = guest.get(&format!("/api/rooms/{room}/record")).await.ok();
        assert!(hall.verify(&record).status.success());
        assert!(check_in_python(&hall, &record).starts_with("The draw holds"));
        record["claims"][0]["card"]["rows"] = deck["cards"][0]["rows"].clone();
        assert!(!hall.verify(&record).status.success());
        assert!(check_in_python(&hall, &record).contains("does not follow from its deck"));
    }
    hall.assert_books_balance();
}

#[tokio::test]
async fn the_next_game_keeps_the_code_and_the_paper_and_a_cage_is_on_record() {
    let hall = Hall::start(CONFIG);
    let (host, guest) = (hall.guest("Hal").await, hall.guest("Gus").await);
    let settings = json!({ "calling": "cage", "paper": "3-9", "host_plays": false, "price": 10 });
    let ((first, code), coins) = (open(&host, &guest, settings).await, host.balance().await);
    let mut room = first.clone();
    for _ in 0..2 {
        act(&host, &room, "start").await;
        host.act(&room, json!({ "type": "call", "ball": 7 })).await.ok();
        act(&host, &room, "stop").await;
        room = host.post(&format!("/api/rooms/{room}/rematch"), json!({})).await.text("room");
    }
    // A late repeat of the first request must not take the code back to an old game.
    host.post(&format!("/api/rooms/{first}/rematch"), json!({})).await;
    assert_eq!(guest.get(&format!("/api/codes/{code}")).await.text("room"), room);
    let view = host.view(&room).await;
    assert_eq!((&view["lobby"]["code"], &view["settings"]["paper"]), (&json!(code), &json!("3-9")));
    assert_eq!((&view["cards"], host.balance().await), (&json!([]), coins));

    let scan = async |client: &Client| client.get("/classic_bingo/card/0003l").await.headers;
    assert_eq!(scan(&host).await["location"], format!("/room/{room}?card=0003L"));
    assert_eq!(scan(&guest).await["location"], "/classic_bingo?card=0003L");

    let record = guest.get(&format!("/api/rooms/{first}/record")).await.ok();
    assert!(String::from_utf8(hall.verify(&record).stdout).unwrap().contains("not the hall's"));
    assert!(check_in_python(&hall, &record).contains("not the hall's"));
}

#[tokio::test]
async fn a_repeated_request_opens_one_room_for_a_host_who_pays_nothing() {
    let hall = Hall::start(CONFIG);
    let host = hall.guest("Hal").await;
    let request =
        json!({ "game": "classic_bingo", "settings": { "host_plays": false, "price": 10 } });
    let open = async || host.post_once("/api/rooms", "once", request.clone()).await.ok();
    assert_eq!(open().await, open().await);
}

#[tokio::test]
async fn timed_calling_empties_the_cage_by_itself() {
    let hall = Hall::start(CONFIG);
    let (host, guest) = (hall.guest("Hal").await, hall.guest("Gus").await);
    let (room, _) = open(&host, &guest, json!({ "calling": "timed" })).await;
    act(&host, &room, "start").await;
    let ended = async || Some(guest.view(&room).await).filter(|view| view["ending"] == "unclaimed");
    let called: BTreeSet<u8> =
        serde_json::from_value(eventually("it ends", ended).await["called"].take()).unwrap();
    assert_eq!(called, (1..=75).collect());
}

#[tokio::test]
async fn decks_need_no_token_and_bad_requests_say_why() {
    let hall = Hall::start(CONFIG);
    let visitor = hall.node.visitor();
    let all = visitor.get("/api/decks/fete/cards?balls=90&count=600").await.ok()["cards"].take();
    let some = visitor.get("/api/decks/Fete/cards?balls=90&first=599&count=2").await.ok();
    assert_eq!(all.as_array().unwrap()[598..], some["cards"].as_array().unwrap()[..]);
    for (query, error) in [
        ("balls=80", "invalid_balls"),
        ("count=0", "no_such_cards"),
        ("first=9996&count=2", "no_such_cards"),
        ("first=18446744073709551615&count=18446744073709551615", "no_such_cards"),
        ("count=many", "invalid_query"),
    ] {
        visitor.get(&format!("/api/decks/fete/cards?{query}")).await.refused(400, error);
        assert_eq!(visitor.get(&format!("/classic_bingo/print?{query}")).await.status, 400);
    }
    for query in ["per_page=0", "count=601", "deck=%20"] {
        assert_eq!(visitor.get(&format!("/classic_bingo/print?{query}")).await.status, 400);
    }
    let page = visitor.get("/classic_bingo/print?deck=%3Cimg%20src%3Dx%3E&count=1").await.ok();
    assert!(page.as_str().is_some_and(|html| html.contains("&lt;img") && !html.contains("<img")));
}

#[tokio::test]
async fn the_load_generator_plays_a_big_room_to_its_end() {
    let hall = Hall::start(CONFIG);
    let flags = ["--players=110", "--balls=30", "--call-ms=50", "--url", &hall.node.url];
    let output = parlour().args(["load", "classic-bingo"]).args(flags).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let figure = |path| report.pointer(path).and_then(Value::as_u64).unwrap();
    assert_eq!(figure("/ball_on_screen/count"), 110 * (figure("/calls") - 1));
    assert!(figure("/winning_claims") + figure("/late_claims") > 0, "{report}");
}
