use redis::Commands;
use serde_json::{Value, json};

use super::{listed, log, open_room, operator, page};
use crate::{
    accounts::{PASSWORD, boards::play_bingo, holder_of, register, shard_of, try_sign_in},
    bingo,
    support::{Answer, Client, Hall},
};

async fn act(operator: &Client, player: &Client, action: &str, body: Value) -> Answer {
    operator.post(&format!("/api/admin/players/{}/{action}", player.id), body).await
}

#[tokio::test]
async fn people_and_rooms_of_all_nodes_are_found_a_page_at_a_time() {
    let hall = Hall::start("[wallet]\nstarting_coins = 0\n");
    let (olga, other_node) = (operator(&hall).await, hall.another_node());
    let (mut ids, mut rooms) = (Vec::new(), Vec::new());
    for number in 0..23 {
        let guest = other_node.guest(&format!("Zoë {number}")).await;
        rooms.push(json!(guest.post("/api/rooms", json!({ "game": "quiz" })).await.text("room")));
        ids.push(json!(guest.id));
    }
    let sorted = |mut list: Vec<Value>| {
        list.sort_by_key(Value::to_string);
        list
    };
    let ids_at = async |path| sorted(listed(&olga, path, "players", "player_id").await);
    assert_eq!(ids_at("/api/admin/players?name=ZOE&").await, sorted(ids.clone()));
    assert_eq!(ids_at("/api/admin/players?name=zo%C3%AB+22&").await, ids[22..]);
    ids.push(json!(olga.id));
    assert_eq!(ids_at("/api/admin/online?").await, sorted(ids));
    assert_eq!(sorted(listed(&olga, "/api/admin/rooms?", "rooms", "room").await), sorted(rooms));
    let overview = olga.get("/api/admin/overview").await.ok();
    assert_eq!(json!([overview["online"], overview["rooms"]]), json!([24, 23]));

    for path in ["rooms?", "online?", "log?", "reports?", "players?name=a&"] {
        olga.get(&format!("/api/admin/{path}after=99-%20")).await.refused(400, "invalid_page");
    }
    olga.get("/api/admin/players?name=%20").await.refused(400, "empty_search");
}

#[tokio::test]
async fn reports_wait_until_an_operator_deals_with_them_and_each_action_is_logged() {
    let hall = Hall::start(&bingo::config(100));
    let (olga, ann, rude) =
        (operator(&hall).await, hall.guest("Ann").await, hall.guest("<i>Rude").await);
    play_bingo(&rude, &ann).await;
    let room = open_room(&rude).await;
    rude.act(&room, json!({ "type": "chat", "text": "<b>boo</b>" })).await.ok();
    let rooms_page = page(&ann, &format!("/room/{room}")).await;
    assert!(
        rooms_page.split_once("<title>").unwrap().1.starts_with("Memory bingo with &lt;i&gt;Rude")
    );
    let report = async |body| ann.post("/api/reports", body).await;
    report(json!({ "player": rude.id })).await.ok();
    report(json!({ "player": rude.id })).await.ok();
    report(json!({ "player": rude.id, "room": room, "line": 1 })).await.ok();
    report(json!({ "player": olga.id, "room": room, "line": 1 }))
        .await
        .refused(404, "no_such_line");
    report(json!({ "player": "nobody" })).await.refused(404, "no_such_player");
    let waiting = async |field| listed(&olga, "/api/admin/reports?", "reports", field).await;
    assert_eq!(waiting("line").await.len(), 2);
    let shown = page(&olga, "/admin/reports").await;
    assert!(
        shown.contains("&lt;b&gt;boo") && !shown.contains("<b>boo") && !shown.contains("<i>Rude")
    );

    let leader = async || ann.get("/api/leaderboards/bingo").await.ok()["lines"][0]["name"].take();
    assert_eq!(leader().await, "<i>Rude");
    act(&olga, &rude, "name", json!({ "name": "Polite" })).await.ok();
    assert_eq!(leader().await, "Polite");
    assert_eq!(rude.view(&room).await["lobby"]["members"][0]["name"], "Polite");
    assert_eq!(waiting("line").await, ["<b>boo</b>"]);
    let dismiss =
        format!("/api/admin/reports/{}/dismiss", waiting("id").await[0].as_str().unwrap());
    olga.post(&dismiss, json!({})).await.ok();
    assert!(waiting("id").await.is_empty());

    let (grant, before) = (format!("/api/admin/players/{}/grant", ann.id), ann.balance().await);
    for _ in 0..2 {
        olga.post_once(&grant, "once", json!({ "coins": 500 })).await.ok();
    }
    assert_eq!(ann.balance().await, before + 500);
    olga.post(&format!("/api/admin/rooms/{room}/void"), json!({})).await.ok();
    assert_eq!(rude.view(&room).await["lobby"]["ended"], true);
    act(&olga, &olga, "ban", json!({})).await.refused(409, "own_account");
    act(&olga, &rude, "ban", json!({})).await.ok();
    rude.get("/api/me").await.refused(403, "banned");
    act(&olga, &rude, "lift-ban", json!({})).await.ok();
    rude.get("/api/me").await.ok();
    let expected = json!([
        [null, "appoint", "Olga"],
        ["Olga", "rename", "<i>Rude"],
        ["Olga", "dismiss_report", "<i>Rude"],
        ["Olga", "grant", "Ann"],
        ["Olga", "void", null],
        ["Olga", "ban", "Polite"],
        ["Olga", "lift_ban", "Polite"],
    ]);
    assert_eq!(json!(log(&olga).await), expected);
    hall.assert_books_balance();

    for _ in 3..10 {
        report(json!({ "player": rude.id })).await.ok();
    }
    report(json!({ "player": rude.id })).await.refused(429, "too_many_reports");
}

#[tokio::test]
async fn a_reset_link_sets_a_password_once_and_ends_the_other_sessions() {
    let hall = Hall::start("[limits]\npassword_attempts_per_account = 1\n");
    let (olga, ann, visitor) =
        (operator(&hall).await, hall.guest("Ann").await, hall.node.visitor());
    act(&olga, &ann, "reset", json!({})).await.refused(409, "no_password");
    register(&ann, "ann").await.ok();
    try_sign_in(&ann.url, "ann", "forgotten").await.refused(401, "wrong_login");
    let replaced = act(&olga, &ann, "reset", json!({})).await.text("token");
    let link = act(&olga, &ann, "reset", json!({})).await.ok();
    let token = link["token"].as_str().unwrap();
    assert_eq!(link["url"], format!("{}/reset?token={token}", ann.url));
    let life_s: i64 =
        hall.redis().ttl(format!("{}reset:{}", shard_of(&hall, &ann), ann.id)).unwrap();
    assert!((86_000..=86_400).contains(&life_s), "{life_s}");

    let reset = async |token: &str, password| {
        visitor.post("/api/auth/reset", json!({ "token": token, "password": password })).await
    };
    for dead in [&replaced, "", ".", &token.replace(&ann.id, &olga.id)] {
        reset(dead, "a new password").await.refused(403, "dead_link");
    }
    reset(token, "short").await.refused(400, "invalid_password");
    let (first, second) =
        tokio::join!(reset(token, "a new password"), reset(token, "a new password"));
    let (won, lost) = if first.status == 200 { (first, second) } else { (second, first) };
    lost.refused(403, "dead_link");
    assert_eq!(holder_of(&ann.url, won).get("/api/me").await.text("login"), "ann");
    ann.get("/api/me").await.refused(401, "signed_out");
    try_sign_in(&ann.url, "ann", "a new password").await.ok();
    try_sign_in(&ann.url, "ann", PASSWORD).await.refused(401, "wrong_login");
}
