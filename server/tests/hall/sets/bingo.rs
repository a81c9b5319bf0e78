//! Bingo night on a set and on the birds.

use reqwest::Method;
use serde_json::{Value, json};

use super::{NO_LIMIT, PICTURE, bytes, make, member, send, upload};
use crate::{
    classic_bingo::{act, call_until_won, check_in_python, open},
    support::{Client, Hall},
};

fn words(count: usize) -> Value {
    (0..count).map(|number| json!({ "label": format!("Word {number}") })).collect()
}

async fn items_of(client: &Client, room: &str) -> Value {
    client.view(room).await["settings"]["items"].take()
}

#[tokio::test]
async fn cards_printed_ahead_win_although_the_set_is_deleted_and_both_checkers_agree() {
    let mut hall = Hall::start(NO_LIMIT);
    let (host, guest) = (member(&hall, "hal").await, hall.guest("Gus").await);
    for (count, size) in [(9, 3), (2_000, 4), (40, 5)] {
        let set = make(&host, words(count)).await;
        let printed =
            host.get(&format!("/api/decks/fete/cards?set={set}&card_size={size}")).await.ok();
        if size == 4 {
            hall.restart();
        }
        let settings = json!({ "set": set, "card_size": size, "deck": "Fete", "paper_cards": 6,
            "prizes": ["line", "full_house"] });
        let (room, _) = open(&host, &guest, settings).await;
        send(&host, Method::DELETE, &format!("/api/sets/{set}"), "").await.ok();
        assert_eq!(items_of(&guest, &room).await, printed["items"]);
        assert!(!guest.view(&room).await.to_string().contains(&set));
        let reprinted = host.get(&format!("/api/decks/fete/cards?room={room}")).await.ok();
        assert_eq!(reprinted, printed);

        act(&host, &room, "start").await;
        let card = &printed["cards"][4];
        call_until_won(&host, &room, &host, json!({ "type": "check", "serial": card["serial"] }))
            .await;
        assert_eq!(guest.view(&room).await["wins"][0]["winners"][0]["card"], *card);
        call_until_won(&host, &room, &guest, json!({ "type": "claim" })).await;
        act(&host, &room, "call").await;
        let mut record = guest.get(&format!("/api/rooms/{room}/record")).await.ok();
        assert!(hall.verify(&record).status.success());
        assert!(check_in_python(&hall, &record).starts_with("The draw holds"));
        record["settings"]["items"]["labels"][0]["label"] = json!("Another");
        assert!(!hall.verify(&record).status.success());
        assert!(check_in_python(&hall, &record).contains("not those of the edition"));
    }
}

#[tokio::test]
async fn the_host_is_told_when_the_set_has_changed_since_the_cards_were_printed() {
    let hall = Hall::start(NO_LIMIT);
    let (host, guest) = (member(&hall, "hal").await, hall.guest("Gus").await);
    let set = make(&host, words(20)).await;
    let print =
        async || host.get(&format!("/classic_bingo/print?set={set}")).await.ok().to_string();
    let outdated = async || {
        let (room, _) = open(&host, &guest, json!({ "set": set })).await;
        let page = host.get(&format!("/room/{room}")).await.ok().to_string();
        let edition = items_of(&host, &room).await["outdated_edition"].as_str().map(String::from);
        assert_eq!(page.contains("have changed since"), edition.is_some());
        edition
    };
    let old_pages = print().await;
    assert_eq!(outdated().await, None);
    let edit = json!({ "title": "Ours", "items": words(21) }).to_string();
    send(&host, Method::PUT, &format!("/api/sets/{set}"), edit).await.ok();
    assert!(old_pages.contains(&format!("edition {}", outdated().await.unwrap())));
    print().await;
    assert_eq!(outdated().await, None);
}

#[tokio::test]
async fn only_its_owner_makes_cards_of_a_set_of_questions() {
    let hall = Hall::start(NO_LIMIT);
    let (owner, pupil, mut items) = (member(&hall, "ann").await, hall.guest("Pip").await, words(9));
    items[0]["question"] = json!("Which word is first?");
    let set = make(&owner, items).await;
    let cards = format!("/api/decks/x/cards?set={set}");
    owner.get(&cards).await.ok();
    pupil.get(&cards).await.refused(403, "owners_set");
    assert_eq!(pupil.get(&format!("/classic_bingo/print?set={set}")).await.status, 403);
    let request = json!({ "game": "classic_bingo", "settings": { "set": set } });
    pupil.post("/api/rooms", request).await.refused(403, "owners_set");
}

#[tokio::test]
async fn no_address_tells_which_item_a_picture_is() {
    let hall = Hall::start(NO_LIMIT);
    let (owner, host) = (member(&hall, "ann").await, hall.guest("Hal").await);
    let (file, mut items) = (upload(&owner, PICTURE).await.text("file"), words(9));
    items.as_array_mut().unwrap().iter_mut().for_each(|item| item["picture"] = json!(file));
    let set = make(&owner, items).await;
    let ask = async |settings| {
        host.post("/api/rooms", json!({ "game": "classic_bingo", "settings": settings })).await
    };
    ask(json!({ "set": set, "style": "pictures" })).await.refused(403, "owners_style");
    ask(json!({ "set": set, "card_size": 4 })).await.refused(400, "too_few_items");
    ask(json!({ "set": set, "balls": 75 })).await.refused(400, "balls_and_set");
    ask(json!({ "set": "no such set" })).await.refused(404, "set_not_found");
    ask(json!({ "set": "birds", "style": "name_sounds" })).await.refused(400, "too_few_items");
    let printed = format!("/classic_bingo/print/pictures/101?set={set}");
    assert!(bytes(&owner, &printed).await.is_some() && bytes(&host, &printed).await.is_none());

    let (room, _) = open(&host, &owner, json!({ "set": set })).await;
    let served =
        async |path: &str| bytes(&host, &format!("/api/rooms/{room}/{path}")).await.is_some();
    act(&host, &room, "start").await;
    assert!(!served("calls/1/media").await);
    act(&host, &room, "call").await;
    send(&owner, Method::DELETE, &format!("/api/sets/{set}"), "").await.ok();
    assert!(
        served("calls/1/media").await
            && !served("calls/2/media").await
            && !served("pictures/101").await
    );
    let view = host.view(&room).await;
    assert_eq!(
        (&view["calls"], &view["called"], &view["answer"]),
        (&json!(1), &json!([]), &json!(null))
    );
    assert!(!view.to_string().contains(&file));

    let (room, _) = open(&host, &owner, json!({ "set": "birds", "language": "nl" })).await;
    let birds = items_of(&host, &room).await;
    let is_blackbird = |bird: &&Value| bird["scientific_name"] == "Turdus merula";
    assert_eq!(
        birds["labels"].as_array().unwrap().iter().find(is_blackbird).unwrap()["label"],
        "Merel"
    );
    assert!(bytes(&host, &format!("/api/rooms/{room}/pictures/101")).await.is_some());
}
