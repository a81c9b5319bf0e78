use redis::Commands;
use reqwest::{Method, RequestBuilder};
use serde_json::json;

use super::{log, open_room, operator};
use crate::{
    accounts::{PASSWORD, operate, register},
    operating::start,
    support::{Answer, Client, Hall},
};

const PAGES: [&str; 9] = [
    "/admin",
    "/admin/people",
    "/admin/person?id=olga",
    "/admin/rooms",
    "/admin/reports",
    "/admin/settings",
    "/admin/collusion",
    "/admin/log",
    "/admin/sets",
];

#[tokio::test]
async fn every_console_route_refuses_all_but_an_operator_on_the_halls_own_pages() {
    let hall = Hall::start("");
    let (olga, player, former) =
        (operator(&hall).await, hall.guest("Pat").await, hall.guest("Fay").await);
    operate(&hall, &["admin", &former.id]);
    former.get("/api/admin/rooms").await.ok();
    operate(&hall, &["admin", "--revoke", &former.id]);
    let (room, visitor) = (open_room(&player).await, hall.node.visitor());

    // The routes come from the OpenAPI document, so that a new one is tested without being listed.
    let document = visitor.get("/api/openapi.json").await.ok();
    let mut routes = Vec::new();
    for (path, methods) in document["paths"].as_object().unwrap() {
        let id = if path.contains("/rooms/") { &room } else { &player.id };
        for method in methods.as_object().unwrap().keys().filter(|_| path.contains("/admin")) {
            let method: Method = method.to_uppercase().parse().unwrap();
            routes.push((method, path.replace("{id}", id), json!({ "coins": 5, "name": "X" })));
        }
    }
    assert!(routes.len() >= 20, "{routes:?}");
    for page in PAGES {
        olga.get(page).await.ok();
        let (path, query) = page.split_once('?').unwrap_or((page, ""));
        let drawn = json!({ "path": path, "query": query });
        routes.push((Method::GET, page.into(), json!({})));
        routes.push((Method::POST, "/api/page/console/draw".into(), drawn));
    }

    let before = log(&olga).await;
    for (method, path, body) in routes {
        let by = |client: &Client| match method {
            Method::GET => client.request(Method::GET, &path),
            _ => client.request(method.clone(), &path).json(&body),
        };
        let with_her_cookie =
            || by(&visitor).header("Cookie", format!("parlour_token={}", olga.token));
        let callers: [(&str, RequestBuilder, u16); 5] = [
            ("a visitor", by(&visitor), 401),
            ("a player", by(&player), 403),
            ("a former operator", by(&former), 403),
            ("another site", with_her_cookie().header("Origin", "https://other.example"), 403),
            ("another site's tag", with_her_cookie().header("Sec-Fetch-Site", "cross-site"), 403),
        ];
        for (who, request, status) in callers {
            let answer = Answer::to(request).await;
            assert_eq!(answer.status, status, "{who}: {method} {path}");
            assert!(!answer.body.to_string().contains(&olga.id), "{who}: {method} {path}");
        }
    }
    assert_eq!(log(&olga).await, before);
    assert_eq!(player.view(&room).await["lobby"]["ended"], false);
}

#[tokio::test]
async fn a_new_halls_link_makes_one_operator() {
    let (hall, printed) = start(&[], "", "/claim?token=");
    let token = printed.trim_end().rsplit_once('=').unwrap().1;
    let (ann, bob) = (hall.guest("Ann").await, hall.guest("Bob").await);
    let claim =
        async |who: &Client, token| who.post("/api/auth/claim", json!({ "token": token })).await;

    claim(&ann, token).await.refused(409, "no_password");
    register(&ann, "ann").await.ok();
    register(&bob, "bob").await.ok();
    claim(&ann, "guess").await.refused(403, "dead_link");
    claim(&ann, token).await.ok();
    claim(&ann, token).await.ok();
    claim(&bob, token).await.refused(403, "dead_link");
    assert_eq!(bob.get(&format!("/claim?token={token}")).await.status, 403);
    assert_eq!(log(&ann).await, [json!(["Ann", "appoint", "Ann"])]);
    assert!(super::page(&bob, "/sign-in").await.contains("Ask Ann for a reset link"));

    ann.post("/api/me/delete", json!({ "password": PASSWORD })).await.ok();
    assert!(!hall.redis().exists::<_, bool>("parlour:{hall}:operators").unwrap());
}
