//! Operators: who is one, and what their console can do.

mod access;
mod hall;
mod people;

use serde_json::{Value, json};

use super::{operate, register};
use crate::support::{Client, Hall};

/// A member called Olga, made an operator at the command line.
async fn operator(hall: &Hall) -> Client {
    let olga = hall.guest("Olga").await;
    register(&olga, "olga").await.ok();
    operate(hall, &["admin", "olga"]);
    olga
}

async fn open_room(host: &Client) -> String {
    host.post("/api/rooms", json!({ "game": "bingo" })).await.text("room")
}

/// One field of each item of a list, over all its pages. `path` ends with `?` or `&`.
async fn listed(operator: &Client, path: &str, list: &str, field: &str) -> Vec<Value> {
    let (mut all, mut after) = (Vec::new(), String::new());
    loop {
        let page = operator.get(&format!("{path}{after}")).await.ok();
        let items = page[list].as_array().unwrap();
        assert!(items.len() <= 20, "{page}");
        all.extend(items.iter().map(|item| item[field].clone()));
        let Some(next) = page["next"].as_str() else { return all };
        after = format!("after={next}");
    }
}

/// Each entry as its author, its action and its subject, oldest first.
async fn log(operator: &Client) -> Vec<Value> {
    let log = operator.get("/api/admin/log").await.ok();
    let entries = log["entries"].as_array().unwrap().iter().rev();
    entries.map(|it| json!([it["by"]["name"], it["action"], it["player"]["name"]])).collect()
}

async fn page(viewer: &Client, path: &str) -> String {
    viewer.get(path).await.ok().as_str().unwrap().into()
}
