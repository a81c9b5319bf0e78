use futures_util::future::join_all;
use redis::Commands;
use serde_json::json;

use super::{PASSWORD, account_key, holder_of, register, sign_in, try_sign_in};
use crate::{bingo::join, support::Hall};

#[tokio::test]
async fn a_guest_adds_a_password_and_keeps_their_coins_elsewhere() {
    let hall = Hall::start("");
    let (ann, other) = (hall.guest("Ann").await, hall.another_node());
    join(&ann, 3500).await.ok();
    ann.post("/api/auth/logout", json!({})).await.refused(409, "no_password");
    register(&ann, "a n").await.refused(400, "invalid_login");
    let short = json!({ "login": "ann", "password": "1234567" });
    ann.post("/api/auth/register", short).await.refused(400, "invalid_password");

    assert_eq!(register(&ann, " Ann ").await.text("login"), "ann");
    register(&ann, "ann").await.ok();
    register(&ann, "annie").await.refused(409, "has_password");
    register(&hall.guest("Bob").await, "ANN").await.refused(409, "login_taken");
    let stored: String = hall.redis().hget(account_key(&hall, &ann), "password").unwrap();
    assert!(stored.starts_with("$argon2id$") && !stored.contains(PASSWORD));

    let phone = sign_in(&other.url, "aNN").await;
    assert_eq!((&phone.id, phone.balance().await), (&ann.id, 96_500));
    assert_eq!(phone.get("/api/me").await.text("login"), "ann");
    phone.post("/api/auth/logout", json!({})).await.ok();
    phone.get("/api/me").await.refused(401, "signed_out");
    ann.get("/api/me").await.ok();

    let phone = sign_in(&other.url, "ann").await;
    phone.post("/api/auth/logout", json!({ "everywhere": true })).await.ok();
    for client in [&ann, &phone] {
        client.get("/api/me").await.refused(401, "signed_out");
    }
    assert_eq!(sign_in(&other.url, "ann").await.balance().await, 96_500);
}

#[tokio::test]
async fn a_new_password_ends_every_old_token() {
    let hall = Hall::start("");
    let (ann, url) = (hall.guest("Ann").await, &hall.node.url);
    let change =
        |old| ann.post("/api/me/password", json!({ "password": old, "new_password": "pässwörd" }));
    change(PASSWORD).await.refused(409, "no_password");
    register(&ann, "ann").await.ok();
    let phone = sign_in(url, "ann").await;
    change("not the one").await.refused(403, "wrong_password");

    holder_of(url, change(PASSWORD).await).get("/api/me").await.ok();
    for client in [&ann, &phone] {
        client.get("/api/me").await.refused(401, "signed_out");
    }
    try_sign_in(url, "ann", PASSWORD).await.refused(401, "wrong_login");
    try_sign_in(url, "ann", "pässwörd").await.ok();
}

#[tokio::test]
async fn guesses_are_limited_across_nodes_alike_for_known_and_unknown_names() {
    let hall = Hall::start("[limits]\npassword_attempts_per_account = 3\n");
    let other = hall.another_node();
    let urls = [&hall.node.url, &other.url];
    register(&hall.guest("Ann").await, "ann").await.ok();
    for _ in 0..4 {
        sign_in(urls[0], "ann").await;
    }
    let answers_for = async |login| {
        let guesses = (0..8).map(|number| try_sign_in(urls[number % 2], login, "a wrong guess"));
        let answers = join_all(guesses).await.into_iter();
        let mut answers: Vec<_> = answers.map(|it| (it.status, it.body.to_string())).collect();
        answers.sort();
        answers
    };
    let answers = answers_for("ann").await;
    let statuses: Vec<_> = answers.iter().map(|(status, _)| *status).collect();
    assert_eq!(statuses, [401, 401, 401, 429, 429, 429, 429, 429]);
    assert_eq!(answers_for("nobody").await, answers);

    let locked = try_sign_in(urls[1], "ann", PASSWORD).await;
    let wait_s: u32 = locked.headers["retry-after"].to_str().unwrap().parse().unwrap();
    assert!((1..=900).contains(&wait_s));
    locked.refused(429, "too_many_attempts");
}

#[tokio::test]
async fn one_address_cannot_try_name_after_name() {
    let hall = Hall::start("[limits]\npassword_attempts_per_address = 2\n");
    let (ann, bob) = (hall.guest("Ann").await, hall.guest("Bob").await);
    register(&ann, "ann").await.ok();
    register(&bob, "ann").await.refused(409, "login_taken");
    try_sign_in(&ann.url, "bob", PASSWORD).await.refused(401, "wrong_login");
    try_sign_in(&ann.url, "cat", PASSWORD).await.refused(429, "too_many_attempts");
    register(&bob, "dan").await.refused(429, "too_many_attempts");
}

#[tokio::test]
async fn a_login_name_has_one_owner_after_a_race_or_a_crash() {
    let hall = Hall::start("");
    let other = hall.another_node();
    let rivals =
        join_all((0..8).map(|number| [&hall.node, &other][number % 2].guest("Rival"))).await;
    let answers = join_all(rivals.iter().map(|rival| register(rival, "ann"))).await;
    let winners: Vec<_> = rivals.iter().zip(answers).filter(|(_, it)| it.status == 200).collect();
    let [(winner, _)] = winners[..] else { panic!("{} winners", winners.len()) };
    assert_eq!(sign_in(&other.url, "ann").await.id, winner.id);

    // Recreate the state that a crash before the last step of registering would have left.
    let (mut redis, account) = (hall.redis(), account_key(&hall, winner));
    let index: Vec<String> = redis.keys("*:logins").unwrap();
    let claim: String = redis.hget(&index[0], "ann").unwrap();
    let () = redis.hdel(&account, &["login", "password"]).unwrap();
    let () = redis.hset(&account, "claim", claim).unwrap();
    try_sign_in(&other.url, "ann", PASSWORD).await.refused(401, "wrong_login");

    let bob = hall.guest("Bob").await;
    register(&bob, "ann").await.ok();
    assert_eq!(sign_in(&other.url, "ann").await.id, bob.id);
    assert!(!redis.hexists::<_, _, bool>(&account, "claim").unwrap(), "it could still finish");
    register(winner, "ann").await.refused(409, "login_taken");
}

#[tokio::test]
async fn a_password_is_the_same_from_any_keyboard() {
    let hall = Hall::start("");
    let (ann, visitor) = (hall.guest("Ann").await, hall.node.visitor());
    let credentials = |login: &str, password: &str| json!({ "login": login, "password": password });
    let (composed, decomposed) = ("crème brûlée", "cre\u{300}me bru\u{302}le\u{301}e");
    ann.post("/api/auth/register", credentials("ann", decomposed)).await.ok();
    visitor.post("/api/auth/login", credentials("ＡＮＮ", composed)).await.ok();
    visitor
        .post("/api/auth/login", credentials("ann", "creme brulee"))
        .await
        .refused(401, "wrong_login");

    // Older accounts hold the hash of the password as it was sent, without Unicode normalisation.
    let stored = argon2::password_hash::PasswordHasher::hash_password(
        &argon2::Argon2::default(),
        decomposed.as_bytes(),
    );
    let () = hall
        .redis()
        .hset(account_key(&hall, &ann), "password", stored.unwrap().to_string())
        .unwrap();
    for form in [composed, decomposed] {
        visitor.post("/api/auth/login", credentials("ann", form)).await.ok();
    }
}
