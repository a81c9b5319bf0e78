//! A browser's cookies, on a host name that it shares with other programs and other halls.

use std::collections::BTreeMap;

use reqwest::Method;

use crate::support::{Answer, Hall, Node};

/// One browser's cookies for 127.0.0.1. Like a real one, it sends them to every port.
#[derive(Default)]
struct Browser(BTreeMap<String, Vec<u8>>);

impl Browser {
    async fn send(&mut self, node: &Node, method: Method, path: &str) -> Answer {
        let pairs = self.0.iter().map(|(name, value)| [name.as_bytes(), b"=", value].concat());
        let line = pairs.collect::<Vec<_>>().join(&b"; "[..]);
        let answer = Answer::to(node.visitor().request(method, path).header("cookie", line)).await;
        for line in answer.headers.get_all("set-cookie") {
            let pair = line.to_str().unwrap().split(';').next().unwrap();
            match pair.split_once('=').unwrap() {
                (name, "") => self.0.remove(name),
                (name, value) => self.0.insert(name.into(), value.into()),
            };
        }
        answer
    }

    /// Playing makes a new visitor a guest. Returns the player's id.
    async fn play(&mut self, node: &Node) -> String {
        self.send(node, Method::POST, "/api/page/bingo/play_now").await;
        self.player(node).await.expect("the browser is signed in")
    }

    /// Clears a guest's cookies by deleting the account, because a guest cannot sign out.
    async fn delete_account(&mut self, node: &Node) {
        self.send(node, Method::POST, "/api/page/account/delete").await.ok();
    }

    async fn player(&mut self, node: &Node) -> Option<String> {
        let me = self.send(node, Method::GET, "/api/me").await;
        me.body["player_id"].as_str().map(String::from)
    }
}

#[tokio::test]
async fn other_programs_cookies_sign_nobody_out() {
    let hall = Hall::start("");
    let mut browser = Browser::default();
    let ann = browser.play(&hall.node).await;
    for value in ["Zoë".as_bytes(), b"Zo\xeb", br#"{"a": "b; c"}"#, b"\"", b"%", b"", &[b'x'; 4000]]
    {
        browser.0.extend([("a".into(), value.into()), ("z".into(), value.into())]);
        assert_eq!(browser.player(&hall.node).await.as_ref(), Some(&ann), "{value:?}");
    }
}

#[tokio::test]
async fn two_halls_on_one_host_name_keep_a_player_each() {
    let (first, second) = (Hall::start(""), Hall::start(""));
    let mut browser = Browser::default();
    let (ann, bea) = (browser.play(&first.node).await, browser.play(&second.node).await);
    assert_eq!(browser.player(&first.node).await, Some(ann));
    assert_eq!(browser.player(&second.another_node()).await.as_ref(), Some(&bea));

    browser.delete_account(&first.node).await;
    assert_eq!(browser.player(&first.node).await, None);
    assert_eq!(browser.player(&second.node).await, Some(bea));
}

#[tokio::test]
async fn the_documented_cookie_is_still_read_and_written() {
    let (first, second) = (Hall::start(""), Hall::start(""));
    let ann = first.guest("Ann").await;
    let mut browser = Browser([("parlour_token".into(), ann.token.into_bytes())].into());
    browser.play(&second.node).await;
    browser.delete_account(&second.node).await;
    assert_eq!(browser.player(&first.node).await, Some(ann.id));

    let mut program = Browser::default();
    let bot = program.play(&first.node).await;
    program.0.retain(|name, _| name == "parlour_token");
    assert_eq!(program.player(&first.node).await, Some(bot));
}
