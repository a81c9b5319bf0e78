//! Birds' names in each player's language.

use std::{fs, path::Path};

use reqwest::Method;
use serde_json::{Value, json};

use crate::{
    classic_bingo,
    quiz::{NO_TIMEOUTS, create, question, recognise},
    support::{Client, Hall, Socket, eventually, parlour},
};

/// A built-in bird's name, read from the pack's sheet.
fn name_of(scientific_name: &str, language: &str) -> String {
    let sheet = Path::new(env!("CARGO_MANIFEST_DIR")).join("../packs/builtin/species.csv");
    let sheet = fs::read_to_string(sheet).unwrap();
    let mut rows = sheet.lines().map(|row| Vec::from_iter(row.split(',')));
    let column = rows.next().unwrap().iter().position(|it| *it == format!("name_{language}"));
    rows.find(|row| row[0] == scientific_name).unwrap()[column.unwrap()].to_owned()
}

#[track_caller]
fn assert_named_in(birds: &Value, field: &str, language: &str) {
    assert_ne!(birds.as_array().unwrap().len(), 0);
    for bird in birds.as_array().unwrap() {
        assert_eq!(bird[field], name_of(bird["scientific_name"].as_str().unwrap(), language));
    }
}

async fn view_in(client: &Client, room: &str, language: &str) -> Value {
    client.get(&format!("/api/rooms/{room}?language={language}")).await.ok()
}

#[tokio::test]
async fn each_client_of_one_quiz_gets_the_language_that_it_asks_for() {
    let hall = Hall::start(NO_TIMEOUTS);
    let (ann, bob) = (hall.guest("Ann").await, hall.guest("Bob").await);
    let game = create(&ann, json!({ "multiplayer": true, "language": "nl" })).await;
    let mut mpg = Socket::open(&bob, &format!("/mpg/{game}")).await.unwrap();
    mpg.send(json!({ "action": "join_game", "player_token": bob.token, "language_code": "es" }))
        .await;
    mpg.until(|event| event["action"] == "game_updated").await;
    let path = format!("/api/rooms/{game}/socket?language=fr");
    let mut socket = Socket::open(&ann, &path).await.unwrap();

    assert_named_in(&question(&ann, &game).await["options"], "name", "nl");
    for (asked, given) in [("de", "de"), ("es-MX", "es"), ("xx", "nl")] {
        let asked = ann.get(&format!("/api/games/{game}/question?language={asked}")).await.ok();
        assert_named_in(&asked["options"], "name", given);
    }
    let asked = mpg.until(|event| event["action"] == "new_question").await;
    assert_named_in(&asked["question"]["options"], "name", "es");
    let message = socket.until(|message| message["question"].is_object()).await;
    assert_named_in(&message["question"]["options"], "name", "fr");
    assert_named_in(&ann.view(&game).await["question"]["options"], "name", "nl");

    let pass = json!({ "type": "answer", "sequence": 1 });
    socket.send(pass.clone()).await;
    let on_socket = socket.until(|message| message["type"] == "ack").await;
    let posted = ann.post(&format!("/api/rooms/{game}/actions?language=de"), pass).await.ok();
    for (ack, language) in [(on_socket, "fr"), (posted, "de")] {
        assert_named_in(&json!([ack["reply"]["verdict"]["species"]]), "name", language);
    }
}

#[tokio::test]
async fn a_translated_view_keeps_the_order_of_its_fields() {
    let hall = Hall::start(NO_TIMEOUTS);
    let ann = hall.guest("Ann").await;
    let game = create(&ann, json!({ "language": "nl" })).await;
    question(&ann, &game).await;
    let fields_in = async |language: &str| {
        let read = ann.request(Method::GET, &format!("/api/rooms/{game}?language={language}"));
        let text = read.send().await.unwrap().text().await.unwrap();
        assert!(text.contains(&format!(r#""language":"{language}""#)), "{text}");
        let before_colons = text.rsplit_once("\":").unwrap().0.split("\":");
        Vec::from_iter(before_colons.map(|text| text.rsplit('"').next().unwrap().to_owned()))
    };
    assert_eq!(fields_in("de").await, fields_in("nl").await);
}

#[tokio::test]
async fn a_name_is_typed_in_the_players_language() {
    let hall = Hall::start(NO_TIMEOUTS);
    let ann = hall.guest("Ann").await;
    let game = create(&ann, json!({ "level": "intermediate" })).await;
    for (language, is_right) in [("?language=de", true), ("", false)] {
        let asked = question(&ann, &game).await;
        let name = name_of(&recognise(&ann, &asked).await, "de");
        let answer = json!({ "question_id": asked["id"], "answer": name.to_uppercase() });
        let checked = ann.post(&format!("/api/answers/{language}"), answer).await.ok();
        let is_same_name = checked["species"]["name"] == name;
        assert_eq!((checked["correct"] == true, is_same_name), (is_right, is_right), "{checked}");
    }
    let species = ann.get(&format!("/api/games/{game}/species?language=de")).await.ok();
    assert_named_in(&species, "name", "de");
}

#[tokio::test]
async fn if_one_option_has_no_name_in_a_language_none_is_shown_in_it() {
    let hall = Hall::start(NO_TIMEOUTS);
    let folder = hall.folder.path();
    let mut sheet = String::from("scientific_name,name_en,name_de,file\n");
    for (number, letter) in ('a'..='d').enumerate() {
        fs::write(folder.join(format!("{letter}.wav")), crate::packs::recording(number)).unwrap();
        let german = if number == 0 { String::new() } else { format!("Vogel {letter}") };
        sheet += &format!("Avis {letter}lba,Bird {letter},{german},{letter}.wav\n");
    }
    fs::write(folder.join("club.csv"), sheet).unwrap();
    let mut import = parlour();
    import.args(["pack", "import"]).arg(folder.join("club.csv")).args(["--country", "AU"]);
    assert!(import.arg("--data-dir").arg(hall.data_dir()).status().unwrap().success());

    let ann = hall.guest("Ann").await;
    let settings = json!({ "country": "AU", "media": "sounds", "length": 1 });
    let game = eventually("the pack", async || {
        let answer = ann.post("/api/games/", settings.clone()).await;
        (answer.status != 400).then(|| answer.text("token"))
    })
    .await;
    let asked = ann.get(&format!("/api/games/{game}/question?language=de")).await.ok();
    for options in [&asked["options"], &view_in(&ann, &game, "de").await["question"]["options"]] {
        let names = options.as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap());
        let mut names = Vec::from_iter(names);
        names.sort_unstable();
        assert_eq!(names, ["Bird a", "Bird b", "Bird c", "Bird d"]);
    }
}

#[tokio::test]
async fn bird_bingo_follows_each_player_unless_the_host_chose_a_language() {
    let hall = Hall::start("");
    let (ann, bob) = (hall.guest("Ann").await, hall.guest("Bob").await);
    let (free, _) = classic_bingo::open(&ann, &bob, json!({ "set": "birds" })).await;
    let (fixed, _) =
        classic_bingo::open(&ann, &bob, json!({ "set": "birds", "language": "nl" })).await;
    for (room, language) in [(free, "fr"), (fixed, "nl")] {
        let view = view_in(&bob, &room, "fr").await;
        assert_named_in(&view["settings"]["items"]["labels"], "label", language);
        let paper = ann.get(&format!("/api/decks/x/cards?room={room}&language=fr")).await.ok();
        assert_eq!(paper["items"], view["settings"]["items"]);
    }
}
