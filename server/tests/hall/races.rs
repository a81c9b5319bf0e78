//! Requests that arrive together, at one node or two.

use std::collections::BTreeMap;

use futures_util::future::join_all;
use serde_json::json;

use crate::{
    bingo::{config, forfeit, join, post, start_game, status, wait_for_line},
    cluster::{Layout, ProxyState, TestCluster},
    support::{Answer, Client, Hall, Node, eventually},
};

/// `count` clients for one player, alternating between the two nodes.
fn copies(player: &Client, other: &Node, count: usize) -> Vec<Client> {
    [player.clone(), player.via(&other.url)].into_iter().cycle().take(count).collect()
}

fn count(answers: &[Answer], status: u16) -> usize {
    answers.iter().filter(|answer| answer.status == status).count()
}

/// How many players each lobby took.
fn lobbies(answers: Vec<Answer>) -> BTreeMap<String, usize> {
    let mut lobbies = BTreeMap::new();
    for answer in answers.into_iter().filter(|answer| answer.status == 200) {
        *lobbies.entry(answer.text("lobby_id")).or_default() += 1;
    }
    lobbies
}

fn sizes(lobbies: &BTreeMap<String, usize>) -> Vec<usize> {
    let mut sizes: Vec<_> = lobbies.values().copied().collect();
    sizes.sort_unstable();
    sizes
}

#[tokio::test]
async fn a_crowd_on_two_nodes_fills_every_lobby_but_the_last() {
    let hall = Hall::start("");
    let other = hall.another_node();
    let nodes = [&hall.node, &other].into_iter().cycle();
    let crowd = join_all(nodes.take(43).map(|node| node.guest("Fan"))).await;

    let lobbies = lobbies(join_all(crowd.iter().map(|player| join(player, 3500))).await);
    assert_eq!(sizes(&lobbies), [3, 10, 10, 10, 10]);
    for (lobby, size) in lobbies {
        assert_eq!(status(&crowd[0], &lobby).await["pot"], size * 3500);
    }
    for player in &crowd {
        assert_eq!(player.balance().await, 96_500);
    }
    hall.assert_books_balance();
}

#[tokio::test]
async fn a_crowd_on_one_node_is_seated_without_a_refund() {
    let hall = Hall::start("");
    let crowd = join_all((0..53).map(|_| hall.guest("Fan"))).await;
    let answers = join_all(crowd.iter().map(|player| join(player, 3500))).await;
    assert_eq!(sizes(&lobbies(answers)), [3, 10, 10, 10, 10, 10]);
    for player in &crowd {
        let wallet = player.get("/api/wallet").await.ok();
        let entries = wallet["entries"].as_array().unwrap();
        let causes: Vec<_> = entries.iter().map(|entry| &entry["cause"]).collect();
        assert_eq!(causes, ["stake", "welcome"]);
    }
}

#[tokio::test]
async fn those_who_are_turned_away_leave_no_empty_seats() {
    let hall = Hall::start("[wallet]\nstarting_coins = 7000\n");
    let crowd = join_all((0..36).map(|_| hall.guest("Fan"))).await;
    for spender in crowd.iter().step_by(3) {
        spender.post("/api/game/private", json!({ "stake": 7000 })).await.ok();
    }
    let answers = join_all(crowd.iter().map(|player| join(player, 3500))).await;
    assert_eq!(count(&answers, 402), 12);
    assert_eq!(sizes(&lobbies(answers)), [4, 10, 10]);
    hall.assert_books_balance();
}

#[tokio::test]
async fn a_long_line_fills_every_lobby_though_some_tap_twice_or_cannot_pay() {
    let hall =
        Hall::start("[wallet]\nstarting_coins = 7000\n[limits]\nsignups_per_minute = 1000\n");
    let crowd = join_all((0..126).map(|_| hall.guest("Fan"))).await;
    for spender in crowd.iter().step_by(7) {
        spender.post("/api/game/private", json!({ "stake": 7000 })).await.ok();
    }
    let tap = async |player: &Client| {
        let body = json!({ "buy_in_amount": 3500 });
        player.post_once("/api/game/join", "tap", body).await
    };
    let taps = crowd.iter().enumerate().map(|(at, player)| match at % 5 {
        0 => join_all(vec![tap(player), tap(player)]),
        _ => join_all(vec![tap(player)]),
    });
    let answers = Vec::from_iter(join_all(taps).await.into_iter().filter_map(|mut it| it.pop()));
    assert_eq!(count(&answers, 402), 18);
    assert_eq!(sizes(&lobbies(answers)), [&[8][..], &[10; 10]].concat());
    hall.assert_books_balance();
}

#[tokio::test]
async fn a_rush_fills_its_lobbies_in_turn_and_a_latecomer_joins_the_last() {
    let hall = Hall::start("[limits]\nsignups_per_minute = 1000\n");
    let crowd = join_all((0..403).map(|_| hall.guest("Fan"))).await;
    let lobbies = lobbies(join_all(crowd.iter().map(|player| join(player, 3500))).await);
    assert_eq!(sizes(&lobbies), [&[3][..], &[10; 40]].concat());

    let late = join(&hall.guest("Late").await, 3500).await.text("lobby_id");
    assert_eq!(lobbies.get(&late), Some(&3), "not one of the spare rooms");
    hall.assert_books_balance();
}

#[tokio::test]
async fn a_player_who_leaves_can_join_again_at_once() {
    let hall = Hall::start("");
    let ann = hall.guest("Ann").await;
    let other = hall.another_node();
    for ann in copies(&ann, &other, 6) {
        let lobby = join(&ann, 3500).await.text("lobby_id");
        ann.act(&lobby, json!({ "type": "leave" })).await.ok();
    }
    assert_eq!(ann.balance().await, 100_000);
    hall.assert_books_balance();
}

#[tokio::test]
async fn nobody_is_told_that_a_table_is_full_while_others_come_and_go_on_two_nodes() {
    let hall = Hall::start("[limits]\nsignups_per_minute = 1000\n");
    let other = hall.another_node();
    let nodes = [&hall.node, &other].into_iter().cycle();
    let crowd = join_all(nodes.take(90).map(|node| node.guest("Fan"))).await;
    let sit = async |player: &Client| {
        player.post("/api/tables/public", json!({ "bigBlind": 10 })).await.text("tableId")
    };
    let visit = async |(at, player): (usize, &Client)| {
        for _ in 0..if at % 3 == 0 { 2 } else { 0 } {
            player.act(&sit(player).await, json!({ "type": "leave" })).await.ok();
        }
        sit(player).await
    };
    let tables = join_all(crowd.iter().enumerate().map(visit)).await;
    assert!(tables.iter().all(|table| tables.iter().filter(|it| *it == table).count() <= 6));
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
    let hall = Hall::start("[wallet]\nstarting_coins = 10000\n[limits]\nactions_per_10s = 100\n");
    let other = hall.another_node();
    let ann = hall.guest("Ann").await;
    let anns = copies(&ann, &other, 12);
    let rooms = anns.iter().map(|ann| ann.post("/api/game/private", json!({ "stake": 3000 })));
    let answers = join_all(rooms).await;
    assert_eq!((count(&answers, 200), count(&answers, 402)), (3, 9));
    assert_eq!(ann.balance().await, 1000);

    // Stakes that could still come back count against the top-up, so Ann gives them up.
    for room in answers.into_iter().filter(|answer| answer.status == 200) {
        forfeit(&ann, &room.text("room")).await;
    }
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

#[tokio::test(flavor = "multi_thread")]
async fn a_table_that_loses_a_player_as_it_is_found_full_stays_in_its_queue() {
    let cluster = TestCluster::start(Layout::SingleRedis, 2, "").await;
    let sit = async |player: &Client| {
        player.post("/api/tables/public", json!({ "bigBlind": 10 })).await.text("tableId")
    };
    let players = join_all((0..6).map(|_| cluster.node(1).guest("Fan"))).await;
    let table = join_all(players.iter().map(sit)).await.remove(0);
    let seated = players[0].view(&table).await["lobby"]["members"].take();
    // A seat is freed at once only if its player has no cards, so the last to arrive leaves.
    let leaver = players.iter().find(|player| player.id == seated[5]["id"]).unwrap();

    let late = cluster.node(0).guest("Late").await;
    let found_full = cluster.proxies[0].stall_before("pick_room", &table);
    let leave_meanwhile = async {
        found_full.await;
        leaver.act(&table, json!({ "type": "leave" })).await.ok();
        leaver.view(&table).await;
        cluster.proxies[0].set(ProxyState::Open);
    };
    let (other, ()) = tokio::join!(sit(&late), leave_meanwhile);
    assert_ne!(other, table);

    let (server, queue) = cluster.redis.keys("*:queue:*").remove(0);
    let listed = || cluster.redis.servers[server].ask::<Vec<String>>("ZRANGE", (&queue, 0, -1));
    eventually("the table is listed again", async || listed().contains(&table).then_some(())).await;
    assert_eq!(sit(&cluster.guest("Later").await).await, table);
}
