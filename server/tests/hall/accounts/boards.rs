use redis::Commands;
use serde_json::{Value, json};

use super::{operate, shard_of};
use crate::{
    bingo::{self, post, start_game, wait_for_line},
    support::{Client, Hall, eventually},
};

/// A public game for 3,500 coins each. Returns its room, once both players' results are in.
pub async fn play_bingo(winner: &Client, loser: &Client) -> String {
    let lobby = start_game(&[winner, loser]).await;
    wait_for_line(winner, &lobby).await;
    assert_eq!(post(winner, &lobby, "claim", json!({})).await.ok()["winner"], true);
    for player in [winner, loser] {
        newest_game(player, &lobby).await;
    }
    lobby
}

async fn newest_game(player: &Client, room: &str) -> Value {
    eventually("the result is in", async || {
        let newest = player.get("/api/me/history").await.ok()["games"][0].take();
        (newest["room"] == room).then_some(newest)
    })
    .await
}

fn summary(line: &Value) -> Value {
    json!([line["rank"], line["name"], line["score"]])
}

async fn lines(viewer: &Client, period: &str) -> Value {
    let board = viewer.get(&format!("/api/leaderboards/bingo?period={period}")).await.ok();
    board["lines"].as_array().unwrap().iter().map(summary).collect()
}

#[tokio::test]
async fn public_games_count_and_a_ban_hides_a_player_until_it_is_lifted() {
    let hall = Hall::start(&bingo::config(100));
    let (ann, bob) = (hall.guest("Ann").await, hall.guest("Bob").await);
    let lobby = play_bingo(&ann, &bob).await;
    let won = newest_game(&ann, &lobby).await;
    assert_eq!(json!([won["game"], won["score"], won["ranked"]]), json!(["bingo", 3500, true]));

    let lobby = bingo::join(&bob, 3500).await.text("lobby_id");
    bob.act(&lobby, json!({ "type": "add_bot" })).await.ok();
    bob.act(&lobby, json!({ "type": "start" })).await.ok();
    post(&bob, &lobby, "leave", json!({})).await.ok();
    assert_eq!(newest_game(&bob, &lobby).await["ranked"], false);

    let both = json!([[1, "Ann", 3500], [2, "Bob", -3500]]);
    for period in ["week", "all_time"] {
        assert_eq!(lines(&bob, period).await, both);
    }
    assert_eq!(bob.get("/api/leaderboards/quiz").await.ok(), json!({ "lines": [], "you": null }));
    bob.get("/api/leaderboards/chess").await.refused(404, "no_such_game");
    bob.get("/api/leaderboards/bingo?period=day").await.refused(400, "invalid_query");

    for (command, expected) in
        [(&["ban"][..], json!([[1, "Bob", -3500]])), (&["ban", "--lift"], both)]
    {
        operate(&hall, &[command, &[&ann.id]].concat());
        for period in ["week", "all_time"] {
            let shown = async || (lines(&bob, period).await == expected).then_some(());
            eventually("the board follows", shown).await;
        }
    }
}

#[tokio::test]
async fn a_board_merges_the_shards_and_ranks_a_caller_below_its_top() {
    let hall = Hall::start("");
    let mut players = Vec::new();
    for number in 0..30 {
        let player = hall.guest(&format!("P{number}")).await;
        // Give the players equal scores in pairs, to test shared ranks.
        let (board, score) = (shard_of(&hall, &player) + "board:bingo:all", 10 - number / 2);
        let () = hall.redis().zadd(board, &player.id, score).unwrap();
        players.push(player);
    }
    let board = players[29].get("/api/leaderboards/bingo?period=all_time").await.ok();
    let shown =
        board["lines"].as_array().unwrap().iter().map(|it| json!([it["rank"], it["score"]]));
    let expected = (0..20).map(|number| json!([number / 2 * 2 + 1, 10 - number / 2]));
    assert_eq!(shown.collect::<Value>(), expected.collect::<Value>());
    assert_eq!(summary(&board["you"]), json!([29, "P29", -4]));
    assert_eq!(lines(&hall.node.visitor(), "week").await, json!([]));
}

#[tokio::test]
async fn history_pages_back_as_far_as_records_last() {
    let hall = Hall::start("");
    let ann = hall.guest("Ann").await;
    let history = format!("{}history:{}", shard_of(&hall, &ann), ann.id);
    for days in 0..35_i64 {
        let at_ms = jiff::Timestamp::now().as_millisecond() - days * 24 * 3_600_000 - 60_000;
        let result = json!({ "player": ann.id, "room": "00000000-0000-4000-8000-000000000000",
            "game": "quiz", "score": days, "summary": "", "ranked": true, "at_ms": at_ms });
        let () = hall.redis().zadd(&history, result.to_string(), at_ms).unwrap();
    }
    let first = ann.get("/api/me/history").await.ok();
    let second = ann.get(&format!("/api/me/history?skip={}", first["next"])).await.ok();
    let games = [&first, &second].into_iter().flat_map(|page| page["games"].as_array().unwrap());
    assert_eq!(
        games.map(|game| game["score"].clone()).collect::<Value>(),
        (0..30).collect::<Value>()
    );
    assert!(second["next"].is_null());
}
