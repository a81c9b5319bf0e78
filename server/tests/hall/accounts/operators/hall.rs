use redis::Commands;
use reqwest::Method;
use serde_json::json;

use super::{log, open_room, operator, page};
use crate::{
    bingo::join,
    poker::{NO_TIMEOUTS, Table},
    support::{Answer, Hall, eventually, parlour},
};

#[tokio::test]
async fn settings_and_a_notice_reach_every_node() {
    let hall = Hall::start("");
    let (olga, other_node) = (operator(&hall).await, hall.another_node());
    let (ann, set) =
        (other_node.guest("Ann").await, async |body| olga.post("/api/admin/settings", body).await);
    let (room, rude) = (open_room(&ann).await, json!({ "name": "Fuckface" }));
    ann.post("/api/me/name", rude.clone()).await.refused(400, "obscene_name");
    other_node.visitor().post("/api/auth/guest", rude.clone()).await.refused(400, "obscene_name");

    set(json!({ "accent": "#ffff00" })).await.refused(400, "invalid_accent");
    set(json!({ "accent": "red;x:y" })).await.refused(400, "invalid_accent");
    set(json!({ "games": [] })).await.refused(400, "no_games");
    set(json!({ "games": ["chess"] })).await.refused(400, "unknown_game");
    set(json!({ "name": "x".repeat(25) })).await.refused(400, "invalid_name");
    let upload =
        |file: Vec<u8>| Answer::to(olga.request(Method::POST, "/api/admin/logo").body(file));
    upload(b"<svg/>".into()).await.refused(400, "invalid_logo");
    upload(vec![0; 256 * 1024 + 1]).await.refused(413, "too_large");
    let logo = include_bytes!("../../../../../public/icon-512.png");
    let logo_path = upload(logo.into()).await.text("logo");
    set(json!({ "name": "\"><b>Inn", "accent": "#1259D6", "games": ["quiz"], "filter_names": false })).await.ok();
    olga.post("/api/admin/notice", json!({ "text": "Last <orders>" })).await.ok();

    let notice_is =
        async |text| (ann.get("/api/hall/notice").await.text("text") == text).then_some(());
    eventually("the other node has the notice", async || notice_is("Last <orders>").await).await;
    let front = page(&ann, "/").await;
    for part in [
        "&gt;&lt;b&gt;Inn</title>",
        "--accent:#1259d6",
        &logo_path,
        "Last &lt;orders&gt;",
        "href=\"/quiz\"",
    ] {
        assert!(front.contains(part), "{part}");
    }
    assert!(!front.contains("<b>Inn") && !front.contains("href=\"/poker\""));
    let served = ann.request(Method::GET, &logo_path).send().await.unwrap();
    assert_eq!(served.bytes().await.unwrap(), logo[..]);
    ann.post("/api/me/name", rude).await.ok();
    join(&olga, 3500).await.refused(403, "game_closed");
    ann.post("/api/rooms", json!({ "game": "poker" })).await.refused(403, "game_closed");
    olga.post(&format!("/api/rooms/{room}/join"), json!({})).await.ok();

    hall.redis().hset::<_, _, _, ()>("parlour:{hall}:settings", "notice_until_ms", 1).unwrap();
    eventually("the notice has run out", async || notice_is("").await).await;
}

#[tokio::test]
async fn the_console_audits_backs_up_and_shows_no_hidden_card() {
    let hall = Hall::start(NO_TIMEOUTS);
    let (olga, table) = (operator(&hall).await, Table::deal(&hall, &[1000; 2]).await);
    let hole_cards = async |viewer| table.state(viewer).await["holeCards"].take();
    assert_eq!(hole_cards(&olga).await, json!([]));
    assert_eq!(hole_cards(&table.players[0]).await.as_array().unwrap().len(), 2);
    let collusion = olga.get("/api/admin/collusion").await.ok();
    assert_eq!(collusion["shared"][0]["players"].as_array().unwrap().len(), 2, "{collusion}");

    let overview = async || olga.get("/api/admin/overview").await.ok();
    let before = overview().await;
    assert!(before["last_audit"].is_null() && before["last_backup_ms"].is_null());
    assert_eq!(olga.post("/api/admin/audit", json!({})).await.ok()["differences"], json!([]));
    let download = olga.request(Method::POST, "/api/admin/backup").send().await.unwrap();
    let file = hall.folder.path().join("phone.backup");
    std::fs::write(&file, download.error_for_status().unwrap().bytes().await.unwrap()).unwrap();
    let mut restore = parlour();
    restore.arg("restore").arg(file).arg("--data-dir").arg(hall.folder.path().join("copy"));
    let restored = String::from_utf8(restore.output().unwrap().stdout).unwrap();
    assert!(
        restored.contains("in 3 wallets") && restored.contains("The books balance"),
        "{restored}"
    );
    let after = overview().await;
    assert!(after["last_audit"]["differences"] == 0 && after["last_backup_ms"].is_u64(), "{after}");
    let actions = Vec::from_iter(log(&olga).await.into_iter().map(|mut entry| entry[1].take()));
    assert_eq!(actions, ["appoint", "read_collusion", "audit", "backup"]);

    redis::cmd("CONFIG").arg(("SET", "maxmemory", 1)).exec(&mut hall.redis()).unwrap();
    assert!(page(&olga, "/admin").await.contains("maxmemory"));
}
