//! `tests/stored/` holds a hall as each stored format wrote it. Never edit or regenerate those
//! files: a failure here means that the code can no longer read existing data.

use std::{collections::BTreeMap, fs, path::Path, string::FromUtf8Error, time::SystemTime};

use jsonwebtoken::{EncodingKey, Header};
use redis::{Commands, Connection};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{LOGIN, PASSWORD, PopulatedHall, fixture_folder};
use crate::{
    cluster::{Layout, TestCluster},
    sample_rooms::{self, SampleRooms},
    support::{Client, eventually},
};

/// The format that this release writes.
const FORMAT: u32 = 2;

/// The value of a Redis key, in a form that a person can read.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Stored {
    String(Bytes),
    List(Vec<String>),
    Set(Vec<String>),
    Hash(BTreeMap<String, Bytes>),
    Zset(BTreeMap<String, String>),
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Bytes {
    Text(String),
    Binary { hex: String },
}

impl Bytes {
    fn new(bytes: Vec<u8>) -> Self {
        let binary = |error: FromUtf8Error| Self::Binary { hex: hex::encode(error.as_bytes()) };
        String::from_utf8(bytes).map_or_else(binary, Self::Text)
    }

    fn to_vec(&self) -> Vec<u8> {
        match self {
            Self::Text(text) => text.clone().into(),
            Self::Binary { hex } => hex::decode(hex).unwrap(),
        }
    }
}

/// The API's answers when the fixture was written.
#[derive(Serialize, Deserialize)]
struct Answers {
    saved_at_s: u64,
    finished: SavedRooms,
    live: SavedRooms,
    /// Each is a token, a path, and fields that the answer must still have.
    reads: Vec<(String, String, Value)>,
}

#[derive(Serialize, Deserialize)]
struct SavedRooms {
    tokens: [String; 2],
    rooms: [String; 3],
}

impl Stored {
    fn read(redis: &mut Connection, key: &str) -> redis::RedisResult<Self> {
        Ok(match &*redis::cmd("TYPE").arg(key).query::<String>(redis)? {
            "string" => Self::String(Bytes::new(redis.get(key)?)),
            "list" => Self::List(redis.lrange(key, 0, -1)?),
            "set" => Self::Set(redis.smembers(key)?),
            "hash" => {
                let fields: BTreeMap<String, Vec<u8>> = redis.hgetall(key)?;
                Self::Hash(fields.into_iter().map(|(name, it)| (name, Bytes::new(it))).collect())
            }
            _ => Self::Zset(redis.zrange_withscores(key, 0, -1)?),
        })
    }

    fn write(&self, redis: &mut Connection, key: &str) -> redis::RedisResult<()> {
        match self {
            Self::String(bytes) => redis.set(key, bytes.to_vec()),
            Self::List(items) => redis.rpush(key, items),
            Self::Set(members) => redis.sadd(key, members),
            Self::Hash(fields) => {
                fields.iter().try_for_each(|(name, it)| redis.hset(key, name, it.to_vec()))
            }
            Self::Zset(scores) => {
                scores.iter().try_for_each(|(member, score)| redis.zadd(key, member, score))
            }
        }
    }
}

fn now_s() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs()
}

fn load<T: for<'a> Deserialize<'a>>(format: u32, name: &str) -> T {
    serde_json::from_slice(&fs::read(fixture_folder(format).join(name)).unwrap()).unwrap()
}

fn save(name: &str, value: &impl Serialize) {
    fs::write(
        fixture_folder(FORMAT).join(name),
        serde_json::to_string_pretty(value).unwrap() + "\n",
    )
    .unwrap();
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy_folder(&entry.path(), &to.join(entry.file_name())),
            false => drop(fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
        }
    }
}

/// Whether `new` has all that `old` had. A later release may add fields.
fn keeps(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (_, Value::Object(fields)) => fields.iter().all(|(name, old)| keeps(&new[name], old)),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| keeps(new, old))
        }
        _ => new == old,
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn this_release_opens_format_1() {
    open_and_play_on(1).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn this_release_opens_format_2() {
    open_and_play_on(2).await;
}

async fn open_and_play_on(format: u32) {
    let (keys, answers): (BTreeMap<String, Stored>, Answers) =
        (load(format, "redis.json"), load(format, "answers.json"));
    let mut cluster =
        TestCluster::without_nodes(Layout::SingleRedis, 1, sample_rooms::CONFIG).await;
    let mut redis = cluster.redis.servers[0].connect().unwrap();
    keys.iter().try_for_each(|(key, value)| value.write(&mut redis, key)).unwrap();
    copy_folder(&fixture_folder(format).join("packs"), &cluster.data_dir(0).join("packs"));
    assert!(cluster.audit().status.success());

    // The hall takes its time from Redis. Set that back to when the fixture was written, so that no
    // room looks abandoned.
    let elapsed_s = now_s() as i64 - answers.saved_at_s as i64;
    cluster.proxies[0].rewrite("lib/now", "time[1]", &format!("(time[1] - ({elapsed_s}))"));
    cluster.restart(0).await;
    assert_eq!(redis.get("parlour:{hall}:format"), Ok(FORMAT));
    // A token's expiry goes by the machine's clock, so each is signed again with a later one.
    let secret: String = redis.get("parlour:{hall}:signing_key").unwrap();
    let player = |token: &str| {
        let mut claims: Value = jsonwebtoken::dangerous::insecure_decode(token).unwrap().claims;
        (claims["iat"], claims["exp"]) = (json!(now_s()), json!(now_s() + 3600));
        let key = EncodingKey::from_secret(secret.as_bytes()).unwrap();
        let mut client = cluster.visitor();
        client.token = jsonwebtoken::encode(&Header::default(), &claims, &key).unwrap();
        client.id = claims["sub"].as_str().unwrap().into();
        client
    };

    for (token, path, old) in &answers.reads {
        let new = player(token).get(path).await.ok();
        assert!(keeps(&new, old), "{path} was {old}, and is {new}");
    }
    let reader = player(&answers.finished.tokens[0]);
    for (game, room) in sample_rooms::GAMES.iter().zip(&answers.finished.rooms) {
        let old: Value = load(format, &format!("records/{game}.json"));
        crate::chaos::games().verify(&old.to_string()).unwrap();
        assert!(
            keeps(&reader.get(&format!("/api/rooms/{room}/record")).await.ok(), &old),
            "{game}"
        );
    }
    let login = cluster
        .visitor()
        .post("/api/auth/login", json!({ "login": LOGIN, "password": PASSWORD }))
        .await;
    assert_eq!(login.text("player_id"), reader.id);

    let [ann, bob] = answers.live.tokens.each_ref().map(|token| player(token));
    let live = SampleRooms { ann, bob, rooms: answers.live.rooms };
    let photo = live.ann.view(&live.rooms[2]).await["question"]["url"].as_str().unwrap().to_owned();
    assert_eq!(live.ann.get(&photo).await.headers["content-type"], "image/png");
    for record in live.finish().await {
        crate::chaos::games().verify(&record.to_string()).unwrap();
    }
    cluster.wait_for_transfers().await;
    assert!(cluster.audit().status.success());
}

/// Writes the fixture of a new format. Raise [`FORMAT`] first.
#[tokio::test]
#[ignore = "writes into the source tree"]
async fn write_a_new_fixture() {
    fs::create_dir(fixture_folder(FORMAT)).expect("a fixture is never replaced");
    fs::create_dir(fixture_folder(FORMAT).join("records")).unwrap();
    let PopulatedHall { hall, finished, records, live, long_quiz } = PopulatedHall::play().await;
    let mut redis = hall.redis();
    let delivered =
        async || redis.keys::<_, Vec<String>>("*:outbox").unwrap().is_empty().then_some(());
    eventually("the outboxes are empty", delivered).await;

    let mut reads = Vec::new();
    let mut read = async |player: &Client, path: String, fields: &[&str]| {
        let answer = player.get(&path).await.ok();
        assert!(fields.iter().all(|field| !answer[field].is_null()), "{answer}");
        let kept = fields.iter().map(|field| (field.to_string(), answer[field].clone())).collect();
        reads.push((player.token.clone(), path, Value::Object(kept)));
    };
    read(&finished.ann, "/api/wallet".into(), &["balance", "entries"]).await;
    read(&finished.ann, "/api/me/history".into(), &["games"]).await;
    read(&live.ann, "/api/me".into(), &["player_id", "name", "seats"]).await;
    let [bingo, table, quiz] = live.rooms.each_ref().map(|room| format!("/api/rooms/{room}"));
    read(&live.ann, format!("{bingo}/chat"), &["lines"]).await;
    read(&live.ann, bingo, &["status", "pot", "commitment", "seats"]).await;
    read(&live.ann, table, &["pot", "players", "toAct", "holeCards", "deckCommitment"]).await;
    read(&live.ann, quiz, &["stage", "commitment", "question"]).await;
    read(&live.ann, format!("/api/rooms/{long_quiz}"), &["stage", "commitment"]).await;
    let species = format!("/api/games/{long_quiz}/species");
    reads.push((live.ann.token.clone(), species.clone(), live.ann.get(&species).await.ok()));

    let cast =
        |SampleRooms { ann, bob, rooms }| SavedRooms { tokens: [ann.token, bob.token], rooms };
    save(
        "answers.json",
        &Answers { saved_at_s: now_s(), finished: cast(finished), live: cast(live), reads },
    );
    let keys: Vec<String> = redis.keys("*").unwrap();
    let stored = keys.iter().map(|key| (key, Stored::read(&mut redis, key).unwrap()));
    save("redis.json", &stored.collect::<BTreeMap<_, _>>());
    for (game, record) in sample_rooms::GAMES.iter().zip(&records) {
        save(&format!("records/{game}.json"), record);
    }
    copy_folder(
        &hall.data_dir().join("packs/colony"),
        &fixture_folder(FORMAT).join("packs/colony"),
    );
}
