//! The daily quiz, practice, and a set's report.

use redis::Commands;
use serde_json::{Value, json};

use crate::{
    quiz::{NO_TIMEOUTS, create, option, question, recognise},
    support::{Client, Hall, eventually},
};

/// Plays a game of birds to its end, and returns each question's bird and the answer that was given.
async fn play(player: &Client, game: &str, rights: &[bool]) -> Vec<(String, String)> {
    let mut played = Vec::new();
    for right in rights {
        let asked = question(player, game).await;
        let (bird, id) = (recognise(player, &asked).await, option(player, &asked, *right).await);
        let answer = json!({ "question_id": asked["id"], "answer_id": id });
        let checked = player.post("/api/answers/", answer).await.ok();
        played.push((bird, checked["answer"]["name"].as_str().unwrap().to_owned()));
    }
    played
}

/// Waits for a game's result to arrive.
async fn read_when(player: &Client, path: &str, has_arrived: impl Fn(&Value) -> bool) -> Value {
    eventually(path, async || Some(player.get(path).await.ok()).filter(&has_arrived)).await
}

fn count(list: &Value, field: &str, value: &str) -> usize {
    list.as_array().unwrap().iter().filter(|entry| entry[field] == value).count()
}

#[tokio::test]
async fn the_daily_quiz_is_the_same_for_all_once_each_and_spoils_nothing() {
    let mut hall = Hall::start(NO_TIMEOUTS);
    let (ann, bob) = (hall.guest("Ann").await, hall.guest("Bob").await);
    let daily =
        async |player: &Client| player.post("/api/quiz/daily", json!({})).await.text("token");
    let game = daily(&ann).await;
    assert_eq!(daily(&ann).await, game);
    let anns = play(&ann, &game, &[true; 10]).await;
    assert_eq!(daily(&ann).await, game);
    ann.post(&format!("/api/rooms/{game}/rematch"), json!({})).await.refused(409, "no_rematch");
    let record = ann.get(&format!("/api/rooms/{game}/record")).await.ok();
    assert!(hall.verify(&record).status.success());

    let picture = ann.view(&game).await["reveals"][0]["url"].as_str().unwrap().to_owned();
    for is_closed in [false, true] {
        if is_closed {
            // Delete the room's keys, as their expiry does ten minutes after the game ends.
            hall.node.kill();
            let mut keys: Vec<String> = hall.redis().keys(format!("*{game}*")).unwrap();
            keys.retain(|key| !key.contains("pages"));
            let () = hall.redis().del(keys).unwrap();
            hall.restart();
        }
        bob.get(&format!("/api/rooms/{game}/record")).await.refused(403, "private_record");
        assert_eq!((bob.get(&picture).await.status, ann.get(&picture).await.status), (404, 200));
        for path in
            ["/room/ID", "/room/ID/tv", "/api/rooms/ID", "/api/games/ID/", "/api/quiz/daily"]
        {
            let shown = bob.get(&path.replace("ID", &game)).await.body.to_string();
            assert!(anns.iter().all(|(bird, _)| !shown.contains(bird)), "{path}");
        }
        assert!(ann.get(&format!("/room/{game}")).await.ok().to_string().contains(&anns[0].0));
        assert_eq!(daily(&ann).await, game);
    }

    let bobs = play(&bob, &daily(&bob).await, &[[true, false]; 5].concat()).await;
    assert!(anns.iter().zip(&bobs).all(|(anns, bobs)| anns.0 == bobs.0));
    let today = read_when(&bob, "/api/quiz/daily", |today| today["streak"] == 1).await;
    assert_eq!((&today["marks"], &today["you"]["rank"]), (&json!("ynynynynyn"), &json!(2)));
    assert_eq!((&today["lines"][0]["name"], &today["players"]), (&json!("Ann"), &json!(2)));
    assert!(!today.to_string().contains(&game));

    ann.post("/api/me/delete", json!({})).await.ok();
    let today = bob.get("/api/quiz/daily").await.ok();
    assert_eq!((&today["you"]["rank"], &today["players"]), (&json!(1), &json!(1)));
    assert_eq!(hall.redis().keys::<_, Vec<String>>(format!("*note*{}", ann.id)).unwrap(), [""; 0]);
}

#[tokio::test]
async fn practice_asks_the_misses_beside_their_confusions_and_then_spaces_them() {
    let hall = Hall::start(NO_TIMEOUTS);
    let ann = hall.guest("Ann").await;
    let practise = async || ann.post("/api/quiz/practice", json!({})).await;
    practise().await.refused(409, "nothing_to_practise");
    let played =
        play(&ann, &create(&ann, json!({ "length": 3 })).await, &[false, true, false]).await;
    let known = read_when(&ann, "/api/quiz/practice", |known| known["items"][0].is_object()).await;
    assert_eq!(["due", "known"].map(|it| count(&known["items"], "mastery", it)), [2, 1]);
    let history =
        read_when(&ann, "/api/me/history", |history| history["games"][0].is_object()).await;
    assert_eq!(history["games"][0]["result"], json!({ "named": { "right": 1, "asked": 3 } }));

    let game = practise().await.text("token");
    for _ in 0..2 {
        let asked = question(&ann, &game).await;
        let bird = recognise(&ann, &asked).await;
        let (_, taken_for) = [&played[0], &played[2]].into_iter().find(|it| it.0 == bird).unwrap();
        assert_eq!(count(&asked["options"], "name", taken_for), 1);
        play(&ann, &game, &[true]).await;
    }
    let is_learning = |known: &Value| count(&known["items"], "mastery", "learning") == 2;
    assert!(
        read_when(&ann, "/api/quiz/practice", is_learning).await["items"][0]["due_ms"].is_u64()
    );
    practise().await.refused(409, "nothing_to_practise");
    assert!(
        hall.verify(&ann.get(&format!("/api/rooms/{game}/record")).await.ok()).status.success()
    );
}

#[tokio::test]
async fn a_sets_owner_sees_who_practised_and_what_was_hardest() {
    let hall = Hall::start(NO_TIMEOUTS);
    let (owner, ann) = (hall.guest("Teacher").await, hall.guest("Ann").await);
    owner
        .post("/api/auth/register", json!({ "login": "teacher", "password": "a long password" }))
        .await
        .ok();
    let item =
        |number: u8| json!({ "label": format!("Answer {number}"), "question": number.to_string() });
    let items = Vec::from_iter((0..8_u8).map(item));
    let set = owner.post("/api/sets", json!({ "title": "Sums", "items": items })).await.text("id");
    let answer = async |game: &str, right: bool| {
        let asked = question(&ann, game).await;
        let label = format!("Answer {}", asked["question"].as_str().unwrap());
        let mut options = asked["options"].as_array().unwrap().iter();
        let given = options.find(|option| (option["name"] == label) == right).unwrap();
        ann.post("/api/answers/", json!({ "question_id": asked["id"], "answer_id": given["id"] }))
            .await
            .ok();
        (label, given["name"].as_str().unwrap().to_owned())
    };
    let game = create(&ann, json!({ "set": set, "length": 2 })).await;
    answer(&game, true).await;
    let (missed, taken_for) = answer(&game, false).await;

    let path = format!("/api/quiz/report?set={set}");
    ann.get(&path).await.refused(403, "not_your_set");
    let report = read_when(&owner, &path, |report| report["players"][0]["name"] == "Ann").await;
    let hardest = &report["hardest"][0];
    assert_eq!((&hardest["label"], &hardest["mistaken_for"]), (&json!(missed), &json!(taken_for)));
    assert_eq!((&report["players"][0]["known"], report["hardest"].get(1)), (&json!(1), None));
    let known = ann.get(&format!("/api/quiz/practice?set={set}")).await.ok();
    assert_eq!((&known["unseen"], known["items"].as_array().unwrap().len()), (&json!(6), 2));

    let game = ann.post("/api/quiz/practice", json!({ "set": set })).await.text("token");
    assert_eq!(count(&question(&ann, &game).await["options"], "name", &taken_for), 1);
    assert_eq!(answer(&game, true).await.0, missed);
    read_when(&owner, &path, |report| report["players"][0]["right"] == 2).await;
    ann.post("/api/me/delete", json!({})).await.ok();
    assert_eq!(owner.get(&path).await.ok()["players"], json!([]));
}
