//! Members' sets: their API, their files, and the quiz on one.

mod bingo;
mod migration;
mod quiz;
mod uploads;

use reqwest::Method;
use serde_json::{Value, json};

use crate::{
    accounts::{PASSWORD, operate, register},
    backup::stop,
    support::{Answer, Client, Hall},
};

const NO_LIMIT: &str = "[limits]\nactions_per_10s = 100000\n";
const PICTURE: &[u8] = include_bytes!("../../../../packs/fixtures/plain.png");

async fn member(hall: &Hall, name: &str) -> Client {
    let member = hall.guest(name).await;
    register(&member, name).await.ok();
    member
}

async fn send(client: &Client, method: Method, path: &str, body: impl Into<Vec<u8>>) -> Answer {
    Answer::to(client.request(method, path).body(body.into())).await
}

async fn upload(member: &Client, file: impl Into<Vec<u8>>) -> Answer {
    send(member, Method::POST, "/api/uploads", file).await
}

async fn make(owner: &Client, items: Value) -> String {
    owner.post("/api/sets", json!({ "title": "Ours", "items": items })).await.text("id")
}

async fn bytes(client: &Client, path: &str) -> Option<Vec<u8>> {
    let response = client.request(Method::GET, path).send().await.unwrap();
    Some(response.error_for_status().ok()?.bytes().await.unwrap().into())
}

#[tokio::test]
async fn a_set_is_its_owners_on_every_node() {
    let hall = Hall::start("[sets]\nper_member = 1");
    let (ann, bob, guest) =
        (member(&hall, "ann").await, member(&hall, "bob").await, hall.guest("Gus").await);
    let draft = json!({ "title": "</title>Trees", "items": [{ "label": "Whitebeam", "question": "Sorbus aria?" }] });
    guest.post("/api/sets", draft.clone()).await.refused(403, "members_only");
    let blank = json!({ "title": "Trees", "items": [{ "label": "Oak" }, { "label": " " }] });
    assert_eq!(ann.post("/api/sets", blank).await.refused(400, "no_label")["item"], "2");
    let id = ann.post_once("/api/sets", "once", draft.clone()).await.text("id");
    assert_eq!(ann.post_once("/api/sets", "once", draft.clone()).await.text("id"), id);
    ann.post("/api/sets", draft.clone()).await.refused(409, "too_many_sets");

    let (other, path) = (hall.another_node(), format!("/api/sets/{id}"));
    let mut set = ann.via(&other.url).get(&path).await.ok();
    assert_eq!(set["items"][0]["question"], "Sorbus aria?");
    for page in
        [path.clone(), format!("/sets/{id}"), format!("/sets/{id}/edit"), format!("/quiz?set={id}")]
    {
        let seen = bob.get(&page).await.ok().to_string();
        assert!(!seen.contains("Whitebeam") && !seen.contains("Sorbus"), "{page}");
        assert!(page == path || !seen.contains("</title>Trees"), "{page}");
    }
    bob.get(&format!("{path}/export")).await.refused(403, "not_your_set");
    for method in [Method::PUT, Method::DELETE] {
        send(&bob, method, &path, draft.to_string()).await.refused(403, "not_your_set");
    }

    set["items"][0]["label"] = json!("Rowan");
    assert_eq!(send(&ann, Method::PUT, &path, set.to_string()).await.ok()["revision"], 2);
    send(&ann, Method::PUT, &path, set.to_string()).await.refused(409, "set_changed");
    assert_eq!(ann.get(&path).await.ok()["items"], set["items"]);
    ann.post("/api/me/delete", json!({ "password": PASSWORD })).await.ok();
    bob.get(&path).await.refused(404, "set_not_found");
    let left: Vec<String> = redis::Commands::keys(&mut hall.redis(), format!("*{id}*")).unwrap();
    assert_eq!(left, [""; 0]);
}

#[tokio::test]
async fn a_sheet_imports_whole_or_not_at_all_and_exports_as_it_came() {
    let hall = Hall::start("");
    let ann = member(&hall, "ann").await;
    let import = async |file: Vec<u8>| {
        send(&ann, Method::POST, "/api/sets/import?title=Caf%C3%A9%22", file).await
    };
    let items = async |id: &str| ann.get(&format!("/api/sets/{id}")).await.ok()["items"].clone();
    let sheet = "My quiz\nQuestion;Answer 1;Answer 2;Answer 3;Time limit;Correct answer(s)\n\
                 =1+1?;2;007;two;20;1,3\n";
    let faulty = format!("{sheet}Lost?;a;b;;20;3\n");
    assert_eq!(import(faulty.clone().into()).await.refused(400, "invalid_rows")["rows"], "4");
    let preview = send(&ann, Method::POST, "/api/sets/preview", faulty).await.ok();
    assert_eq!(
        (&preview["items"][0]["label"], &preview["faults"][0]["row"]),
        (&json!("2"), &json!(4))
    );
    assert_eq!(ann.get("/api/sets").await.ok()["sets"], json!([]));

    let id = import(sheet.into()).await.text("id");
    let first = items(&id).await;
    assert_eq!((&first[0]["also_right"], &first[0]["wrong"]), (&json!(["two"]), &json!(["007"])));
    for format in ["csv", "xlsx"] {
        let file = bytes(&ann, &format!("/api/sets/{id}/export?format={format}")).await.unwrap();
        assert_eq!(items(&import(file).await.text("id")).await, first, "{format}");
    }
    import(vec![b'a'; 5 << 20]).await.refused(413, "file_too_large");
}

#[tokio::test]
async fn a_backup_holds_sets_and_their_files() {
    let (hall, mut restored) = (Hall::start(""), Hall::start(""));
    let ann = member(&hall, "ann").await;
    let picture = upload(&ann, PICTURE).await.text("file");
    let id = make(&ann, json!([{ "label": "Oak", "picture": picture }])).await;
    let file = hall.folder.path().join("hall.backup").display().to_string();
    operate(&hall, &["backup", &file]);
    stop(&mut restored).await;
    operate(&restored, &["restore", &file, "--replace"]);
    restored.restart();
    for path in [format!("/api/sets/{id}"), format!("/api/uploads/{picture}")] {
        let copy = bytes(&ann.via(&restored.node.url), &path).await;
        assert!(copy.is_some() && copy == bytes(&ann, &path).await, "{path}");
    }
}
