//! `parlour pack`, as running halls see it.

use std::{
    fs,
    path::{Path, PathBuf},
};

use redis::Commands;
use reqwest::Method;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Client, Hall, Node, eventually, parlour};

const BIRDS: [&str; 5] = ["Pica pica", "Parus major", "Apus apus", "Upupa epops", "Ninox boobook"];
const CONFIG: &str = "[limits]\nactions_per_10s = 100000\nrooms_per_player = 100000";

/// A sheet of five birds, each with a recording that takes more than one chunk in Redis.
struct Club(TempDir);

impl Club {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let mut sheet = String::from("scientific_name;file\n");
        for (number, bird) in BIRDS.iter().enumerate() {
            let tagged = [&recording(number)[..], b"LIST\x06\0\0\0Magpie"].concat();
            fs::write(folder.path().join(format!("{number}.wav")), tagged).unwrap();
            sheet += &format!("{bird};{number}.wav\n");
        }
        fs::write(folder.path().join("club.csv"), sheet).unwrap();
        Self(folder)
    }

    fn import(&self) -> [String; 4] {
        let sheet = self.0.path().join("club.csv").display().to_string();
        ["import".into(), sheet, "--country".into(), "AU".into()]
    }
}

pub fn recording(number: usize) -> Vec<u8> {
    let samples: Vec<u8> = (0..600_000).map(|at| (at % (200 + number)) as u8).collect();
    let length = |extra: u32| (samples.len() as u32 + extra).to_le_bytes();
    let mono_8khz = b"WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1F\0\0\x40\x1F\0\0\x01\0\x08\0data";
    [b"RIFF", &length(36)[..], mono_8khz, &length(0), &samples].concat()
}

/// What `parlour pack` prints: its output if it succeeds, its errors if not.
fn pack(data_dir: &Path, args: &[impl AsRef<std::ffi::OsStr>]) -> Result<String, String> {
    let output = parlour().arg("pack").args(args).arg("--data-dir").arg(data_dir).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

/// A new game of the club's birds, if this node has them.
async fn new_game(player: &Client) -> Option<String> {
    let answer = player
        .post("/api/games/", json!({ "country": "AU", "media": "sounds", "length": 3 }))
        .await;
    (answer.status != 400).then(|| answer.text("token"))
}

/// Checks that the current question plays one of the recordings, untagged, and answers it.
async fn hear_and_answer(player: &Client, game: &str) {
    let question: Value = player.get(&format!("/api/games/{game}/question")).await.ok();
    let sound = player.request(Method::GET, question["sounds"][0]["url"].as_str().unwrap());
    let sound = sound.send().await.unwrap().error_for_status().unwrap();
    assert_eq!(sound.headers()["content-type"], "audio/wav");
    let sound = sound.bytes().await.unwrap();
    assert!((0..BIRDS.len()).any(|number| recording(number) == sound));
    let answer =
        json!({ "question_id": question["id"], "answer_id": question["options"][0]["id"] });
    player.post("/api/answers/", answer).await.ok();
}

/// Nodes with separate data folders that share only a Redis, which is another hall's private one.
struct SeparateNodes(Hall);

impl SeparateNodes {
    fn new() -> Self {
        Self(Hall::start(CONFIG))
    }

    fn folder(&self, node: &str) -> PathBuf {
        self.0.folder.path().join(node)
    }

    fn redis_flag(&self) -> String {
        format!("--redis-url=redis+unix://{}", self.0.data_dir().join("redis/redis.sock").display())
    }

    fn node(&self, name: &str) -> Node {
        let mut serve = parlour();
        serve.args(["serve", "--listen", "127.0.0.1:0", &self.redis_flag()]);
        Node::spawn(
            serve
                .arg("--data-dir")
                .arg(self.folder(name))
                .arg("--config")
                .arg(self.folder("parlour.toml")),
        )
    }

    async fn wait_until_listed(&self, node: &str, is_listed: bool) {
        let as_wanted = async || {
            (pack(&self.folder(node), &["list"]).unwrap().contains("club") == is_listed)
                .then_some(())
        };
        eventually("the node's folder follows", as_wanted).await;
    }

    fn files_in_redis(&self) -> Vec<String> {
        self.0.redis().keys("parlour:*:file:*").unwrap()
    }
}

#[tokio::test]
async fn a_running_hall_follows_its_packs_and_a_game_outlives_them() {
    let (hall, club) = (Hall::start(CONFIG), Club::new());
    let (ann, data_dir) = (hall.guest("Ann").await, hall.data_dir());
    assert_eq!(new_game(&ann).await, None);

    let printed = pack(&data_dir, &club.import()).unwrap();
    assert_eq!(printed, "Added the pack club.\n5 species, 0 photos, 5 sounds, 0 videos\n");
    let game = new_game(&ann).await.expect("no restart is needed");
    let listed = pack(&data_dir, &["list"]).unwrap();
    assert!(
        listed.starts_with("built-in") && listed.ends_with("; AU; imported, 3 MB\n"),
        "{listed}"
    );

    fs::remove_file(club.0.path().join("3.wav")).unwrap();
    assert!(pack(&data_dir, &club.import()).unwrap_err().contains("row 5: \"3.wav\" is not in"));
    assert_eq!(pack(&data_dir, &["list"]).unwrap(), listed);

    pack(&data_dir, &["remove", "club"]).unwrap();
    assert_eq!(new_game(&ann).await, None);
    for _ in 0..3 {
        hear_and_answer(&ann, &game).await;
    }
    for (name, reason) in
        [("club", "no pack is named"), ("built-in", "cannot be"), ("..", "not a pack name")]
    {
        assert!(pack(&data_dir, &["remove", name]).unwrap_err().contains(reason), "{name}");
    }
}

#[tokio::test]
async fn nodes_that_share_only_a_redis_have_the_same_packs() {
    let (nodes, club) = (SeparateNodes::new(), Club::new());
    let (mut a, b) = (nodes.node("a"), nodes.node("b"));
    let ann = a.guest("Ann").await;
    assert_eq!(new_game(&ann).await, None);
    pack(&nodes.folder("a"), &club.import()).unwrap();
    let game = eventually("the first node has the pack", async || new_game(&ann).await).await;
    a.kill();

    let ann = ann.via(&b.url);
    hear_and_answer(&ann, &game).await;
    eventually("the second node has the pack", async || new_game(&ann).await).await;

    pack(&nodes.folder("b"), &["remove", "club"]).unwrap();
    eventually("the removal is synced", async || new_game(&ann).await.is_none().then_some(()))
        .await;
    let _a = nodes.node("a");
    nodes.wait_until_listed("a", false).await;

    // This node never had the pack.
    let c = nodes.node("c");
    hear_and_answer(&ann.via(&c.url), &game).await;
    pack(&nodes.folder("c"), &club.import()).unwrap();
    nodes.wait_until_listed("a", true).await;
}

#[tokio::test]
async fn a_command_can_sync_a_pack_itself_and_a_node_refills_an_emptied_redis() {
    let (nodes, club) = (SeparateNodes::new(), Club::new());
    pack(&nodes.folder("laptop"), &[&club.import()[..], &[nodes.redis_flag()]].concat()).unwrap();
    let files = nodes.files_in_redis();
    assert_eq!(files.len(), BIRDS.len() + 1);
    for file in &files {
        assert_eq!(nodes.0.redis().ttl::<_, i64>(file).unwrap() / 86_400, 2, "{file}");
    }

    let _node = nodes.node("a");
    nodes.wait_until_listed("a", true).await;
    let index: Vec<String> = nodes.0.redis().keys("parlour:*:bundles:*").unwrap();
    nodes.0.redis().del::<_, ()>([files, index].concat()).unwrap();
    let seen_elsewhere = async || {
        pack(&nodes.folder("b"), &["list", &nodes.redis_flag()])
            .unwrap()
            .contains("club")
            .then_some(())
    };
    eventually("the pack is back in Redis", seen_elsewhere).await;
}

#[tokio::test]
async fn a_pack_over_the_limit_stays_out_of_redis() {
    let (nodes, club) = (SeparateNodes::new(), Club::new());
    fs::write(nodes.folder("small.toml"), "[packs]\nshared_mb = 2").unwrap();
    let flags = [nodes.redis_flag(), format!("--config={}", nodes.folder("small.toml").display())];
    let error = pack(&nodes.folder("a"), &[&club.import()[..], &flags].concat()).unwrap_err();
    assert!(error.contains("would take 3 MB in Redis, and [packs] shared_mb is 2"), "{error}");
    assert_eq!(nodes.files_in_redis(), [""; 0]);
}
