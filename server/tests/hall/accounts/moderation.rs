use rustix::process::Signal;
use serde_json::json;

use super::{PASSWORD, operate, register, try_sign_in};
use crate::{
    bingo::{join, start_game},
    support::{Hall, eventually, signal},
};

#[track_caller]
fn assert_fails(hall: &Hall, args: &[&str], words: &str) {
    let output = hall.command(args);
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success() && error.contains(words), "{error}");
}

#[tokio::test]
async fn a_ban_shuts_a_player_out_until_it_is_lifted() {
    let hall = Hall::start("");
    let (ann, bob) = (hall.guest("Ann").await, hall.guest("Bob").await);
    register(&ann, "ann").await.ok();
    let lobby = join(&ann, 3500).await.text("lobby_id");
    join(&bob, 3500).await.ok();

    assert_fails(&hall, &["ban", "nobody"], "No player has");
    assert_fails(&hall, &["ban", "--lift", "ann"], "not banned");
    assert!(operate(&hall, &["ban", "Ann"]).contains(&ann.id));
    ann.get("/api/wallet").await.refused(403, "banned");
    try_sign_in(&ann.url, "ann", PASSWORD).await.refused(403, "banned");
    assert_eq!(bob.view(&lobby).await["lobby"]["members"].as_array().unwrap().len(), 1);
    hall.assert_books_balance();

    operate(&hall, &["ban", "--lift", &ann.id]);
    eventually("the stake is back", async || (ann.balance().await == 100_000).then_some(())).await;
}

#[tokio::test]
async fn the_commands_work_on_a_stopped_hall() {
    let mut hall = Hall::start("");
    let (ann, bob) = (hall.guest("Ann").await, hall.guest("Bob").await);
    let lobby = start_game(&[&ann, &bob]).await;
    let private = bob.post("/api/game/private", json!({ "stake": 3500 })).await.text("code");
    assert!(operate(&hall, &["grant", &ann.id, "5"]).contains("now has 96,505"));
    signal(hall.node.process.id(), Signal::TERM);
    hall.node.process.wait().unwrap();

    assert_fails(&hall, &["grant", &ann.id, "0"], "A grant is 1 to");
    assert_fails(&hall, &["grant", "nobody", "5"], "No player has");
    assert_fails(&hall, &["void", "nowhere"], "no room with that id");
    operate(&hall, &["grant", &ann.id, "1000"]);
    operate(&hall, &["void", &lobby]);
    assert_fails(&hall, &["void", &lobby], "over");
    operate(&hall, &["void", &private.to_lowercase()]);
    operate(&hall, &["ban", &bob.id]);
    assert!(operate(&hall, &["audit"]).contains(" 0  in 0 rooms"));

    hall.restart();
    eventually("the stake is back", async || (ann.balance().await == 101_005).then_some(())).await;
    let statement = ann.get("/api/wallet").await.ok();
    assert_eq!(
        json!([statement["entries"][1]["cause"], statement["entries"][1]["amount"]]),
        json!(["grant", 1000])
    );
    bob.get("/api/wallet").await.refused(403, "banned");
    hall.assert_books_balance();
}
