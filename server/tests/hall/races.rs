//! Requests that arrive together, at two nodes.

use std::collections::BTreeMap;

use futures_util::future::join_all;
use serde_json::json;

use crate::{
    bingo::{config, join, post, start_game, status, wait_for_line},
    support::{Answer, Client, Hall, Node},
};

/// The player, spread over both nodes.
fn copies(player: &Client, other: &Node, count: usize) -> Vec<Client> {
    [player.clone(), player.via(&other.url)].into_iter().cycle().take(count).collect()
}

fn count(answers: &[Answer], status: u16) -> usize {
    answers.iter().filter(|answer| answer.status == status).count()
}

#[tokio::test]
async fn a_crowd_fills_lobbies_one_at_a_time() {
    let hall = Hall::start("");
    let other = hall.another_node();
    let nodes = [&hall.node, &other].into_iter().cycle();
    let crowd = join_all(nodes.take(43).map(|node| node.guest("Fan"))).await;

    let mut lobbies = BTreeMap::<String, usize>::new();
    for answer in join_all(crowd.iter().map(|player| join(player, 3500))).await {
        *lobbies.entry(answer.text("lobby_id")).or_default() += 1;
    }
    let mut sizes: Vec<_> = lobbies.values().copied().collect();
    sizes.sort_unstable();
    assert_eq!(sizes, [3, 10, 10, 10, 10]);
    for (lobby, size) in lobbies {
        assert_eq!(status(&crowd[0], &lobby).await["pot"], size * 3500);
    }
    for player in &crowd {
        assert_eq!(player.balance().await, 96_500);
    }
    hall.assert_books_balance();
}

#[tokio::test]
async fn one_player_joins_once_however_often_they_ask() {
    let hall = Hall::start("");
    let other = hall.another_node();
    let (ann, bob) = (hall.guest("Ann").await, hall.guest("Bob").await);

    let answers = join_all(copies(&ann, &other, 12).iter().map(|ann| join(ann, 3500))).await;
    assert_eq!((count(&answers, 200), count(&answers, 409)), (1, 11));

    let bobs = copies(&bob, &other, 12);
    let body = json!({ "buy_in_amount": 3500 });
    let answers = bobs.iter().map(|bob| bob.post_once("/api/game/join", "one", body.clone()));
    for answer in join_all(answers).await {
        assert_eq!(answer.ok()["player_count"], 2, "each repeat gets the first answer");
    }
    assert_eq!((ann.balance().await, bob.balance().await), (96_500, 96_500));
    hall.assert_books_balance();
}

#[tokio::test]
async fn a_wallet_cannot_be_overdrawn() {
    let hall = Hall::start("[wallet]\nstarting_coins = 10000\n");
    let other = hall.another_node();
    let ann = hall.guest("Ann").await;
    let anns = copies(&ann, &other, 12);
    let rooms = anns.iter().map(|ann| ann.post("/api/game/private", json!({ "stake": 3000 })));
    let answers = join_all(rooms).await;
    assert_eq!((count(&answers, 200), count(&answers, 402)), (3, 9));
    assert_eq!(ann.balance().await, 1000);

    let top_ups = join_all(anns.iter().map(|ann| ann.post("/api/wallet/top-up", json!({})))).await;
    assert_eq!((count(&top_ups, 200), count(&top_ups, 409)), (1, 11));
    assert_eq!(ann.balance().await, 21_000);
    hall.assert_books_balance();
}

#[tokio::test]
async fn a_pot_is_paid_once() {
    let hall = Hall::start(&config(250));
    let other = hall.another_node();
    let (ann, bob) = (hall.guest("Ann").await, other.guest("Bob").await);
    let lobby = start_game(&[&ann, &bob]).await;
    wait_for_line(&ann, &lobby).await;

    let claimants = [copies(&ann, &other, 5), copies(&bob, &hall.node, 5)].concat();
    let answers =
        join_all(claimants.iter().map(|player| post(player, &lobby, "claim", json!({})))).await;
    assert_eq!((count(&answers, 200), count(&answers, 409)), (1, 9));
    let mut balances = [ann.balance().await, bob.balance().await];
    balances.sort_unstable();
    assert_eq!(balances, [96_500, 103_500]);
    hall.assert_books_balance();
}
