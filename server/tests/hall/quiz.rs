//! The quiz over REST.

use std::{collections::HashSet, fs, path::Path};

use reqwest::Method;
use serde_json::{Value, json};

use crate::support::{Answer, Client, Hall};

/// A config in which no timer fires and no rate limit is reached during a test.
pub const NO_TIMEOUTS: &str = "[quiz]\nquestion_ms = 600000\nreveal_ms = 600000\n\
                           [limits]\nactions_per_10s = 1000";

pub async fn create(host: &Client, settings: Value) -> String {
    host.post("/api/games/", settings).await.text("token")
}

pub async fn question(player: &Client, game: &str) -> Value {
    player.get(&format!("/api/games/{game}/question")).await.ok()
}

/// The scientific name of the bird in a question, found by comparing its image with the built-in
/// ones.
pub async fn recognise(client: &Client, question: &Value) -> String {
    let shown = client.get(question["images"][0]["url"].as_str().unwrap()).await.ok();
    let builtin = Path::new(env!("CARGO_MANIFEST_DIR")).join("../packs/builtin");
    let sheet = fs::read_to_string(builtin.join("species.csv")).unwrap();
    let plate = |row: &str| fs::read_to_string(builtin.join(row.rsplit(',').next().unwrap()));
    let row = sheet.lines().skip(1).find(|row| plate(row).unwrap() == shown).expect("a plate");
    row.split(',').next().unwrap().to_owned()
}

/// The id of the right option, or of a wrong one.
pub async fn option(client: &Client, question: &Value, right: bool) -> Value {
    let bird = recognise(client, question).await;
    let mut options = question["options"].as_array().unwrap().iter();
    options.find(|option| (option["scientific_name"] == bird) == right).unwrap()["id"].clone()
}

async fn answer(player: &Client, question: &Value, right: bool) -> Answer {
    let id = option(player, question, right).await;
    player.post("/api/answers/", json!({ "question_id": question["id"], "answer_id": id })).await
}

#[tokio::test]
async fn a_solo_game_runs_from_creation_to_a_verified_record() {
    let mut hall = Hall::start(NO_TIMEOUTS);
    let (ann, visitor) = (hall.guest("Ann").await, hall.node.visitor());
    let game = create(&ann, json!({ "country": "gb", "length": "4" })).await;
    let mut birds = HashSet::new();
    for sequence in 1..=4 {
        let asked = question(&visitor, &game).await;
        assert_eq!((&asked["sequence"], &asked["game"]["token"]), (&json!(sequence), &json!(game)));
        assert_eq!(asked["options"].as_array().unwrap().len(), 4);
        assert_eq!((&asked["sounds"], &asked["videos"]), (&json!([]), &json!([])));
        if sequence == 3 {
            hall.restart();
        }
        assert_eq!(question(&ann, &game).await, asked, "asking again draws nothing");
        let bird = recognise(&ann, &asked).await;
        let checked = answer(&ann, &asked, sequence != 2).await.ok();
        assert_eq!(checked["correct"], sequence != 2);
        assert_eq!(checked["species"]["scientific_name"], bird);
        assert_eq!(checked["credit"]["author"], "Parlour (illustration)");
        assert_eq!(answer(&ann, &asked, true).await.status, 409);
        assert!(birds.insert(bird));
    }
    ann.get(&format!("/api/games/{game}/question")).await.refused(404, "game_ended");
    let ended = visitor.get(&format!("/api/games/{game}")).await.ok();
    assert_eq!((&ended["ended"], &ended["progress"]), (&json!(true), &json!(4)));
    assert_eq!((&ended["scores"][0]["score"], &ended["code"]), (&json!(3), &Value::Null));

    let mut record = ann.get(&format!("/api/rooms/{game}/record")).await.ok();
    assert!(hall.verify(&record).status.success());
    record["rounds"][1]["answers"][0]["correct"] = true.into();
    assert!(!hall.verify(&record).status.success());
    hall.assert_books_balance();

    // Delete the room's keys, as their expiry does ten minutes after the game ends.
    hall.node.kill();
    let mut redis = hall.redis();
    let keys: Vec<String> = redis::cmd("KEYS").arg(format!("*{game}*")).query(&mut redis).unwrap();
    let live: Vec<_> = keys.iter().filter(|key| !key.contains("pages")).collect();
    redis::cmd("DEL").arg(live).exec(&mut redis).unwrap();
    hall.restart();
    let archived = visitor.get(&format!("/api/games/{game}")).await.ok();
    assert_eq!((&archived["host"], &archived["scores"][0]["score"]), (&Value::Null, &json!(3)));
    let page = ann.get(&format!("/room/{game}")).await.ok().to_string();
    assert!(page.contains("3 of 4") && page.contains("You said"));
}

#[tokio::test]
async fn a_host_can_play_a_multiplayer_game_over_rest_with_the_token_scheme() {
    let hall = Hall::start("[quiz]\nreveal_ms = 200");
    let (ann, bob, visitor) =
        (hall.guest("Ann").await, hall.guest("Bob").await, hall.node.visitor());
    let settings = json!({
        "multiplayer": true, "country": "NL", "language": "en", "level": "advanced", "length": 10,
        "media": "images", "tax_order": null, "tax_family": null,
        "include_rare": true, "include_escapes": false,
    });
    visitor.post("/api/games/", settings.clone()).await.refused(401, "missing_token");
    let request = visitor.request(Method::POST, "/api/games").json(&settings);
    let created = Answer::to(request.header("Authorization", format!("Token {}", ann.token))).await;
    assert_eq!((created.status, &created.body["progress"]), (201, &json!(0)));
    assert_eq!(created.body["country"], json!({ "code": "NL", "name": "Netherlands" }));
    assert_eq!(created.body["host"], json!({ "id": ann.id, "name": "Ann" }));
    assert!(
        ann.post("/api/games/", created.body.clone()).await.text("token") != created.body["token"]
    );
    let game = created.text("token");

    bob.get(&format!("/api/games/{game}/question/")).await.refused(409, "not_started");
    for sequence in 1..=2 {
        let asked = question(&ann, &game).await;
        assert_eq!(
            (&asked["sequence"], asked["options"].as_array().unwrap().len()),
            (&json!(sequence), 5)
        );
        let id = option(&ann, &asked, true).await.to_string();
        let body =
            json!({ "player_token": ann.token, "question_id": asked["id"], "answer_id": id });
        bob.post("/api/answers/", body.clone()).await.refused(403, "not_you");
        answer(&bob, &asked, true).await.refused(403, "not_in_room");
        assert_eq!(visitor.post("/api/answers", body).await.ok()["correct"], true);
    }
}

#[tokio::test]
async fn names_are_typed_in_the_games_language_or_in_latin() {
    let hall = Hall::start(NO_TIMEOUTS);
    let ann = hall.guest("Ann").await;
    let settings = json!({
        "level": "intermediate", "language": "fr-FR", "country": "NL", "tax_family": "paridae", "length": 3,
    });
    let game = create(&ann, settings).await;
    let list = ann.get(&format!("/api/games/{game}/species")).await.ok();
    let list = list.as_array().unwrap();
    let names: Vec<_> = list.iter().map(|species| &species["name"]).collect();
    assert_eq!(names, ["Mésange noire", "Mésange bleue", "Mésange charbonnière"]);
    for way in ["plain", "latin", "wrong"] {
        let asked = question(&ann, &game).await;
        assert_eq!(asked["options"], json!([]));
        let bird = recognise(&ann, &asked).await;
        let name = &list.iter().find(|species| species["scientific_name"] == bird).unwrap()["name"];
        let typed = match way {
            "plain" => name.as_str().unwrap().replace(['é', 'è'], "e").to_uppercase(),
            "latin" => bird.to_lowercase(),
            _ => "Dodo".into(),
        };
        let body = json!({ "question_id": asked["id"], "answer": typed });
        let checked = ann.post("/api/answers/", body).await.ok();
        assert_eq!(
            (&checked["correct"], &checked["species"]["name"]),
            (&json!(way != "wrong"), name)
        );
    }
}

#[tokio::test]
async fn every_filter_narrows_the_birds() {
    let hall = Hall::start(NO_TIMEOUTS);
    let ann = hall.guest("Ann").await;
    let has = async |mut settings: Value, bird: &str| {
        (settings["level"], settings["length"]) = ("intermediate".into(), 1.into());
        let game = create(&ann, settings).await;
        let list = ann.get(&format!("/api/games/{game}/species")).await.ok();
        ann.act(&game, json!({ "type": "leave" })).await.ok();
        list.as_array().unwrap().iter().any(|species| species["name"] == bird)
    };
    for (bird, with, without) in [
        ("Blue Jay", json!({ "country": "US" }), json!({ "country": "NL" })),
        (
            "Snowy Owl",
            json!({ "country": "NL" }),
            json!({ "country": "NL", "include_rare": false }),
        ),
        (
            "Wood Duck",
            json!({ "country": "NL", "include_escapes": true }),
            json!({ "country": "NL" }),
        ),
        ("Mallard", json!({ "tax_order": "Anseriformes" }), json!({ "tax_order": "Piciformes" })),
        ("Great Tit", json!({ "tax_family": "Paridae" }), json!({ "tax_family": "Corvidae" })),
        ("Merel", json!({ "language": "nl" }), json!({})),
        ("Pica pica", json!({ "language": "la" }), json!({ "tax_order": "" })),
    ] {
        assert!(has(with, bird).await && !has(without, bird).await, "{bird}");
    }
}

#[tokio::test]
async fn bad_settings_are_refused_with_what_to_change() {
    let hall = Hall::start(NO_TIMEOUTS);
    let ann = hall.guest("Ann").await;
    let tits = |more: &str| format!(r#"{{"country":"NL","tax_family":"Paridae",{more}}}"#);
    for (settings, error, advice) in [
        (
            tits(r#""length":3"#),
            "too_few_birds",
            "Only 3 birds for 4 options. To get enough, choose any family",
        ),
        (
            tits(r#""level":"intermediate""#),
            "too_few_birds",
            "lower the length to 3, or let birds repeat",
        ),
        (tits(r#""tax_order":"Piciformes""#), "too_few_birds", "any order"),
        (r#"{"length":100}"#.into(), "too_few_birds", "let birds repeat"),
        (r#"{"media":"sounds"}"#.into(), "too_few_birds", "parlour pack import"),
        (r#"{"country":"Narnia"}"#.into(), "unknown_country", "NL"),
        (r#"{"language":"tlh"}"#.into(), "unknown_language", "nl"),
        (r#"{"tax_family":"Hobbits"}"#.into(), "unknown_family", "Anatidae"),
        (r#"{"level":"expert"}"#.into(), "invalid_level", "beginner"),
        (r#"{"length":0}"#.into(), "invalid_length", "1 to 100"),
        (r#"{"length":-1}"#.into(), "invalid_length", "1 to 100"),
        (r#"{"repeat":"maybe"}"#.into(), "invalid_repeat", "boolean"),
    ] {
        let refusal = ann.post("/api/games/", settings.parse().unwrap()).await.refused(400, error);
        assert!(refusal["message"].as_str().unwrap().contains(advice), "{refusal}");
    }
    create(&ann, tits(r#""level":"intermediate","repeat":true"#).parse().unwrap()).await;
    let menu = ann.post("/api/quiz/menu", tits(r#""length":3"#).parse().unwrap()).await.ok();
    assert_eq!((&menu["birds"], &menu["media"]), (&json!(3), &json!(["images"])));
    assert!(menu["problem"].as_str().unwrap().contains("any family"));
}

#[tokio::test]
async fn advice_changes_the_fewest_settings_and_the_form_gets_it_in_its_own_words() {
    let hall = Hall::start(NO_TIMEOUTS);
    let ann = hall.guest("Ann").await;
    let tits = json!({ "country": "NL", "tax_family": "Paridae", "length": 100 });
    let refusal = ann.post("/api/games/", tits.clone()).await.refused(400, "too_few_birds");
    assert_eq!(refusal["loosen"], "length,level");
    for (settings, advice) in [
        (tits, "To get enough, lower Questions to 3, and set Level to Intermediate."),
        (json!({ "length": 100 }), "Only 54 birds with pictures for 100 questions."),
        (
            json!({ "level": "advanced", "tax_family": "Paridae", "length": 4 }),
            "set Level to Beginner",
        ),
    ] {
        let problem = ann.post("/api/quiz/menu", settings).await.text("problem");
        assert!(problem.contains(advice), "{problem}");
    }
    let advised =
        json!({ "country": "NL", "tax_family": "Paridae", "length": 3, "level": "intermediate" });
    create(&ann, advised).await;
}

#[tokio::test]
async fn a_bad_answer_costs_nothing_and_a_retried_one_counts_once() {
    let hall = Hall::start(NO_TIMEOUTS);
    let ann = hall.guest("Ann").await;
    let game = ann.post_once("/api/games/", "new", json!({})).await.text("token");
    assert_eq!(ann.post_once("/api/games/", "new", json!({})).await.text("token"), game);
    let asked = question(&ann, &game).await;
    let id = asked["id"].as_str().unwrap();
    for (body, status, error) in [
        (json!({ "answer_id": 1 }), 400, "invalid_request"),
        (json!({ "question_id": 7, "answer_id": 1 }), 404, "question_not_found"),
        (json!({ "question_id": game, "answer_id": 1 }), 404, "question_not_found"),
        (json!({ "question_id": format!("{}2", &id[..35]) }), 404, "question_not_found"),
        (json!({ "question_id": id, "answer_id": 9999 }), 400, "not_an_option"),
        (json!({ "question_id": id, "answer_id": -1.5 }), 400, "not_an_option"),
    ] {
        ann.post("/api/answers/", body).await.refused(status, error);
    }
    let body = json!({ "question_id": id, "answer_id": option(&ann, &asked, true).await });
    let first = ann.post_once("/api/answers/", "once", body.clone()).await.ok();
    assert_eq!(ann.post_once("/api/answers/", "once", body).await.ok(), first);
    let game = ann.get(&format!("/api/games/{game}/")).await.ok();
    assert_eq!((&game["progress"], &game["scores"][0]["score"]), (&json!(2), &json!(1)));
}
