//! The limits on uploads, and the operator's say in them.

use redis::Commands;
use reqwest::Method;
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};

use super::{PICTURE, bytes, make, member, send, upload};
use crate::{
    accounts::operate,
    packs::recording,
    support::{Client, Hall, eventually},
};

async fn used(member: &Client) -> u64 {
    member.get("/api/sets").await.ok()["allowance"]["used_bytes"].as_u64().unwrap()
}

#[tokio::test]
async fn a_file_a_set_a_member_and_the_hall_each_have_a_limit() {
    let mut hall = Hall::start("[sets]\nfile_mb = 1\nset_mb = 1\nmember_mb = 2\nhall_mb = 3");
    let (ann, bob) = (member(&hall, "ann").await, member(&hall, "bob").await);
    upload(&hall.guest("Gus").await, PICTURE).await.refused(403, "members_only");
    upload(&ann, "<svg onload='alert(1)'/>").await.refused(400, "unsupported_file");

    // The refusal comes although not a byte of the file is sent.
    let mut socket = tokio::net::TcpStream::connect(&ann.url["http://".len()..]).await.unwrap();
    let head = format!(
        "POST /api/uploads HTTP/1.1\r\nHost: hall\r\nAuthorization: Bearer {}\r\n",
        ann.token
    );
    socket.write_all(format!("{head}Content-Length: 2000000\r\n\r\n").as_bytes()).await.unwrap();
    let mut status = [0; 12];
    socket.read_exact(&mut status).await.unwrap();
    assert_eq!(&status, b"HTTP/1.1 413");

    // Each recording has 600 KB.
    let mut sounds = Vec::new();
    for number in [0, 1, 2, 0] {
        sounds.push(upload(&ann, recording(number)).await.text("file"));
    }
    upload(&ann, recording(3)).await.refused(409, "member_full");
    let items = |files: &[String]| {
        Vec::from_iter(files.iter().map(|it| json!({ "label": "Owl", "sound": it })))
    };
    let draft = |files| json!({ "title": "Calls", "items": items(files) });
    ann.post("/api/sets", draft(&sounds[..2])).await.refused(409, "set_too_large");
    bob.post("/api/sets", draft(&sounds[..1])).await.refused(400, "upload_not_found");
    bob.get(&format!("/api/uploads/{}", sounds[0])).await.refused(404, "upload_not_found");
    for number in 0..2 {
        upload(&bob, recording(number)).await.ok();
    }
    upload(&bob, recording(2)).await.refused(409, "hall_full");

    // A file counts until the last set that uses it has gone.
    let sets = [
        make(&ann, json!(items(&sounds[..1]))).await,
        make(&ann, json!(items(&sounds[..1]))).await,
    ];
    for file in &sounds {
        send(&ann, Method::DELETE, &format!("/api/uploads/{file}"), "").await.ok();
    }
    send(&ann, Method::DELETE, &format!("/api/sets/{}", sets[0]), "").await.ok();
    assert_eq!(used(&ann).await / 1000, 600);

    // Once their time is up, a node's first sweep deletes all files but that one.
    let mut redis = hall.redis();
    for key in redis.keys::<_, Vec<String>>("*:loose_uploads").unwrap() {
        for entry in redis.zrange::<_, Vec<String>>(&key, 0, -1).unwrap() {
            redis.zadd::<_, _, _, ()>(&key, entry, 0).unwrap();
        }
    }
    hall.restart();
    let files = async || {
        (hall.redis().keys::<_, Vec<String>>("*:file:*").unwrap().len() == 1).then_some(())
    };
    eventually("the loose files are deleted", files).await;
    assert_eq!(bytes(&ann, &format!("/api/uploads/{}", sounds[0])).await, Some(recording(0)));
    send(&ann, Method::DELETE, &format!("/api/sets/{}", sets[1]), "").await.ok();
    assert_eq!((used(&ann).await, used(&bob).await), (0, 0));
}

#[tokio::test]
async fn an_operator_removes_a_set_at_once_and_turns_uploads_off() {
    let hall = Hall::start("");
    let (ann, olga) = (member(&hall, "ann").await, member(&hall, "olga").await);
    operate(&hall, &["admin", "olga"]);
    let picture = upload(&ann, PICTURE).await.text("file");
    let shown = make(&ann, json!([{ "label": "Oak", "picture": picture }])).await;
    let words = make(&ann, json!([{ "label": "Ash" }])).await;
    let game = ann.post("/api/games/", json!({ "set": shown })).await.text("token");
    let question = ann.get(&format!("/api/games/{game}/question")).await.ok();
    let url = question["images"][0]["url"].as_str().unwrap();
    assert_eq!(
        bytes(&ann, url).await,
        bytes(&olga, &format!("/api/admin/uploads/{picture}")).await
    );
    assert_eq!(
        olga.get(&format!("/api/admin/sets/{shown}")).await.ok()["items"][0]["label"],
        "Oak"
    );

    let listed = String::from_utf8(hall.command(&["set", "list"]).stdout).unwrap();
    assert!(listed.contains(&shown) && listed.contains(&words), "{listed}");
    operate(&hall, &["set", "remove", &format!("{}/sets/{shown}", ann.url)]);
    ann.get(url).await.refused(404, "media_gone");
    olga.post(&format!("/api/admin/sets/{words}/remove"), json!({})).await.ok();
    assert_eq!(olga.get("/api/admin/sets").await.ok()["sets"], json!([]));
    assert_eq!(olga.get("/api/admin/log").await.ok()["entries"][0]["action"], "remove_set");
    assert_eq!(used(&ann).await, 0);

    operate(&hall, &["set", "uploads", "off"]);
    eventually("uploads are off", async || {
        (ann.get("/api/hall").await.ok()["uploads"] == false).then_some(())
    })
    .await;
    upload(&ann, PICTURE).await.refused(403, "uploads_off");
    make(&ann, json!([{ "label": "Elm" }])).await;
    olga.post("/api/admin/settings", json!({ "uploads": true })).await.ok();
    upload(&ann, PICTURE).await.ok();
}
