//! A hall that trusts an outside issuer, played here by a key server on loopback.

use std::sync::{Arc, Mutex};

use axum::{Json, http::StatusCode, routing::get};
use futures_util::future::join_all;
use jsonwebtoken::{Algorithm, EncodingKey, Header, jwk::Jwk};
use reqwest::Method;
use serde_json::{Value, json};

use super::{operate, register};
use crate::{
    bingo::join,
    support::{Answer, Client, Hall, eventually, parlour},
};

const SITE: &str = "https://platform.example";

/// An Ed25519 key, as PKCS#8, whose every secret byte is its number.
fn key(number: u8) -> EncodingKey {
    let prefix = hex::decode("302e020100300506032b657004220420").unwrap();
    EncodingKey::from_ed_der(&[prefix, vec![number; 32]].concat())
}

fn key_set(number: u8) -> Value {
    let mut jwk = Jwk::from_encoding_key(&key(number), Algorithm::EdDSA).unwrap();
    jwk.common.key_id = Some(number.to_string());
    json!({ "keys": [{ "kty": "future" }, jwk] })
}

fn claims(changes: Value) -> Value {
    let exp = jsonwebtoken::get_current_timestamp() + 600;
    let mut claims =
        json!({ "iss": SITE, "aud": ["other", "hall"], "sub": "user_abc123", "exp": exp });
    let fields = claims.as_object_mut().unwrap();
    fields.extend(changes.as_object().unwrap().clone());
    fields.retain(|_, value| !value.is_null());
    claims
}

fn bearer(hall: &Hall, kid: u8, signer: u8, changes: Value) -> Client {
    let header = Header { kid: Some(kid.to_string()), ..Header::new(Algorithm::EdDSA) };
    let mut client = hall.node.visitor();
    client.token = jsonwebtoken::encode(&header, &claims(changes), &key(signer)).unwrap();
    client.id = "user_abc123".into();
    client
}

fn config(algorithms: &str, keys: &str) -> String {
    format!(
        "[issuer]\nissuer = '{SITE}'\naudience = 'hall'\nalgorithms = [{algorithms}]\n{keys}\n\
         sign_in_url = '{SITE}/play'\n"
    )
}

/// The key that the server lists, or none while it is down, and how often it has been asked.
type KeyServer = Arc<Mutex<(Option<u8>, u32)>>;

async fn hall_with_key_server(listed: Option<u8>) -> (Hall, KeyServer) {
    let server = Arc::new(Mutex::new((listed, 0)));
    let state = server.clone();
    let answer = async move || {
        let mut state = state.lock().unwrap();
        state.1 += 1;
        state.0.map(key_set).map(Json).ok_or(StatusCode::BAD_GATEWAY)
    };
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("jwks_url = 'http://{}/keys'", listener.local_addr().unwrap());
    tokio::spawn(
        axum::serve(listener, axum::Router::new().route("/keys", get(answer))).into_future(),
    );
    (Hall::start(&config("'RS256', 'EdDSA'", &url)), server)
}

#[tokio::test]
async fn a_subject_gets_one_wallet_and_plays_as_the_alien_id() {
    let (hall, _) = hall_with_key_server(Some(1)).await;
    let ann = bearer(&hall, 1, 1, json!({ "name": "Ann of the Very Long Family Name" }));
    assert_eq!(join_all((0..8).map(|_| ann.balance())).await, [100_000; 8]);
    assert_eq!(ann.get("/api/me").await.text("name"), "Ann of the Very Long Fam");
    join(&ann, 3500).await.ok();
    assert_eq!(bearer(&hall, 1, 1, json!({ "jti": "later" })).balance().await, 96_500);

    hall.node.visitor().post("/api/auth/guest", json!({})).await.refused(403, "outside_accounts");
    let front_page = hall.node.visitor().get("/").await.body.to_string();
    assert!(front_page.contains("Sign in to play") && !front_page.contains("no sign-up"));
    register(&ann, "ann").await.refused(403, "outside_accounts");
    ann.post("/api/me/delete", json!({})).await.refused(403, "outside_accounts");
    operate(&hall, &["ban", "user_abc123"]);
    ann.get("/api/me").await.refused(403, "banned");
    hall.assert_books_balance();
}

#[tokio::test]
async fn a_subject_can_be_an_operator_and_an_obscene_claim_never_becomes_a_name() {
    let (hall, _) = hall_with_key_server(Some(1)).await;
    let ann = bearer(&hall, 1, 1, json!({ "name": "Fuckface" }));
    assert_ne!(ann.get("/api/me").await.text("name"), "Fuckface");
    let token: String =
        redis::Cmd::get("parlour:{hall}:invitation").query(&mut hall.redis()).unwrap();
    ann.post("/api/auth/claim", json!({ "token": token })).await.ok();

    let bob = bearer(&hall, 1, 1, json!({ "sub": "site/bob?" }));
    bob.get("/api/admin/online").await.refused(403, "not_operator");
    operate(&hall, &["admin", "site/bob?"]);
    assert_eq!(bob.get("/api/admin/overview").await.ok()["online"], 2);
    let reset = ann.post("/api/admin/players/site%2Fbob%3F/reset", json!({})).await;
    reset.refused(403, "outside_accounts");
}

#[tokio::test]
async fn an_email_address_never_becomes_a_name() {
    const EMAIL: &str = "annabel.featherstonehaugh@example.org";
    let (hall, _) = hall_with_key_server(Some(1)).await;
    let name = async |claims| bearer(&hall, 1, 1, claims).get("/api/me").await.text("name");
    assert_eq!(
        name(json!({ "sub": "a", "name": EMAIL, "preferred_username": "@bel" })).await,
        "@bel"
    );
    for (sub, text) in [("b", EMAIL), ("c", "Bel <annabel@example.org>")] {
        let shown = name(json!({ "sub": sub, "name": text, "preferred_username": EMAIL })).await;
        assert!(!shown.contains("annabel"), "{shown}");
    }

    // An account that already has the address for a name loses it.
    let stored = json!({ "name": &EMAIL[..24] });
    bearer(&hall, 1, 1, json!({})).post("/api/me/name", stored).await.ok();
    assert_eq!(name(json!({ "name": EMAIL, "given_name": "Bel" })).await, "Bel");
    assert_eq!(name(json!({})).await, "Bel");
}

#[tokio::test]
async fn every_claim_and_the_signature_are_checked() {
    let (hall, _) = hall_with_key_server(Some(1)).await;
    let now = jsonwebtoken::get_current_timestamp();
    for (changes, error) in [
        (json!({ "exp": now - 60 }), "expired_token"),
        (json!({ "nbf": now + 300 }), "invalid_token"),
        (json!({ "iss": "https://other.example" }), "invalid_token"),
        (json!({ "aud": "other" }), "invalid_token"),
        (json!({ "sub": "two words" }), "invalid_token"),
        (json!({ "exp": null }), "invalid_token"),
        (json!({ "iss": null }), "invalid_token"),
        (json!({ "aud": null }), "invalid_token"),
        (json!({ "sub": null }), "invalid_token"),
    ] {
        bearer(&hall, 1, 1, changes).get("/api/me").await.refused(401, error);
    }
    bearer(&hall, 1, 2, json!({})).get("/api/me").await.refused(401, "invalid_token");
    let mut forger = hall.node.visitor();
    let public = EncodingKey::from_secret(key_set(1).to_string().as_bytes()).unwrap();
    for algorithm in [Algorithm::HS256, Algorithm::HS512] {
        let header = Header { kid: Some("1".into()), ..Header::new(algorithm) };
        forger.token = jsonwebtoken::encode(&header, &claims(json!({})), &public).unwrap();
        forger.get("/api/me").await.refused(401, "invalid_token");
    }
    assert!(operate(&hall, &["audit"]).contains("in 0 wallets"));
}

#[tokio::test]
async fn keys_are_cached_and_follow_an_outage_and_a_rotation() {
    let (hall, server) = hall_with_key_server(None).await;
    let (old, new) = (bearer(&hall, 1, 1, json!({})), bearer(&hall, 2, 2, json!({})));
    let admitted =
        async |client: &Client| (client.get("/api/me").await.status == 200).then_some(());
    old.get("/api/me").await.refused(503, "unavailable");
    server.lock().unwrap().0 = Some(1);
    eventually("the keys are read", async || admitted(&old).await).await;

    *server.lock().unwrap() = (None, 0);
    for answer in join_all((0..20).map(|_| new.get("/api/me"))).await {
        answer.refused(401, "invalid_token");
    }
    old.get("/api/me").await.ok();
    assert!(server.lock().unwrap().1 <= 2, "each unknown key was fetched");
    server.lock().unwrap().0 = Some(2);
    eventually("the new key is read", async || admitted(&new).await).await;
    old.get("/api/me").await.refused(401, "invalid_token");
}

#[tokio::test]
async fn only_the_issuers_site_hands_a_browser_over() {
    let (hall, _) = hall_with_key_server(Some(1)).await;
    let (ann, mut browser) = (bearer(&hall, 1, 1, json!({})), hall.node.visitor());
    let hand_over = |origin: &str, next: &str| {
        let request = browser.request(Method::POST, "/api/auth/handover").header("origin", origin);
        let request = request.header("content-type", "application/x-www-form-urlencoded");
        Answer::to(request.body(format!("token={}&next={next}", ann.token)))
    };
    hand_over("https://other.example", "/").await.refused(403, "wrong_origin");
    for next in ["//other.example", "/%5Cother.example", "/%09/other.example", SITE] {
        hand_over(SITE, next).await.refused(400, "invalid_request");
    }
    let Answer { status, headers, .. } = hand_over(SITE, "/profile").await;
    assert_eq!((status, headers["location"].to_str().unwrap()), (303, "/profile"));
    let cookie = headers["set-cookie"].to_str().unwrap();
    assert!(!cookie.contains("; Secure"), "the issuer is on https, but this hall is not");
    browser.token = cookie.split(['=', ';']).nth(1).unwrap().into();
    assert_eq!(browser.get("/api/me").await.text("player_id"), ann.id);
    browser.post("/api/auth/logout", json!({})).await.ok();
    browser.get("/api/me").await.refused(401, "signed_out");
    ann.get("/api/me").await.ok();
}

#[tokio::test]
async fn a_key_file_serves_only_listed_algorithms_and_guests_are_shut_out() {
    let mut hall = Hall::start("");
    let (guest, folder) = (hall.guest("Guest").await, hall.folder.path().to_owned());
    std::fs::write(folder.join("keys.json"), key_set(1).to_string()).unwrap();
    for (algorithms, status) in [("'EdDSA'", 200), ("'RS256'", 401)] {
        let config = config(algorithms, "jwks_file = 'keys.json'");
        std::fs::write(folder.join("parlour.toml"), config).unwrap();
        hall.restart();
        assert_eq!(bearer(&hall, 1, 1, json!({})).get("/api/me").await.status, status);
        guest.get("/api/me").await.refused(401, "invalid_token");
    }

    for (algorithms, keys, blamed) in [
        ("'HS256'", "jwks_file = 'keys.json'", "issuer.algorithms"),
        ("'EdDSA'", "jwks_file = 'missing.json'", "missing.json"),
        ("'EdDSA'", "jwks_file = 'parlour.toml'", "not a JWKS"),
        ("'EdDSA'", "jwks_url = 'ftp://127.0.0.1/keys'", "issuer.jwks_url"),
        ("'EdDSA'", "", "one of issuer.jwks_url"),
    ] {
        std::fs::write(folder.join("parlour.toml"), config(algorithms, keys)).unwrap();
        let mut serve = parlour();
        serve.current_dir(&folder).args(["serve", "--listen", "127.0.0.1:0", "--data-dir", "data"]);
        let output = serve.args(["--config", "parlour.toml"]).output().unwrap();
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && error.contains(blamed), "{error}");
    }
}
