//! Accounts: signing in, leaderboards, moderation and deletion.

mod boards;
mod issuer;
mod moderation;
mod operators;
mod passwords;
mod removal;
mod sockets;

use redis::Commands;
use serde_json::json;

use crate::support::{Answer, Client, Hall};

pub const PASSWORD: &str = "correct horse";

pub async fn register(player: &Client, login: &str) -> Answer {
    player.post("/api/auth/register", json!({ "login": login, "password": PASSWORD })).await
}

async fn try_sign_in(url: &str, login: &str, password: &str) -> Answer {
    Client::new(url).post("/api/auth/login", json!({ "login": login, "password": password })).await
}

async fn sign_in(url: &str, login: &str) -> Client {
    holder_of(url, try_sign_in(url, login, PASSWORD).await)
}

/// A client with the token in this answer.
#[track_caller]
fn holder_of(url: &str, answer: Answer) -> Client {
    let (body, mut client) = (answer.ok(), Client::new(url));
    client.id = body["player_id"].as_str().unwrap().into();
    client.token = body["token"].as_str().unwrap().into();
    client
}

/// The prefix of the Redis keys in a player's shard.
fn shard_of(hall: &Hall, player: &Client) -> String {
    let account = format!("account:{}", player.id);
    let keys: Vec<String> = hall.redis().keys(format!("*:{account}")).unwrap();
    keys[0].strip_suffix(&account).unwrap().into()
}

fn account_key(hall: &Hall, player: &Client) -> String {
    format!("{}account:{}", shard_of(hall, player), player.id)
}

/// Runs a command that must succeed, and returns what it printed.
#[track_caller]
pub fn operate(hall: &Hall, args: &[&str]) -> String {
    let output = hall.command(args);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
