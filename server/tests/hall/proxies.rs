//! Requests as proxies pass them on.

use reqwest::Method;
use tokio_tungstenite::{connect_async, tungstenite::client::IntoClientRequest};

use crate::{
    bingo::join,
    operating::{invite_base, start},
    support::{Answer, Hall, Socket},
};

const TRUSTED: [(&str, &str); 1] = [("PARLOUR_TRUSTED_PROXY", "127.0.0.1")];

#[tokio::test]
async fn a_proxys_password_is_not_taken_for_a_token() {
    let hall = Hall::start("");
    let (ann, visitor) = (hall.guest("Ann").await, hall.node.visitor());
    let get = |path, authorization: &str| {
        visitor.request(Method::GET, path).header("authorization", authorization)
    };
    for password in ["Basic Y2x1YjpzZWNyZXQ=", "Digest username=\"club\"", "Negotiate YII=", ""] {
        Answer::to(get("/api/leaderboards/bingo", password)).await.ok();
        Answer::to(get("/api/me", password)).await.refused(401, "missing_token");
        let me = get("/api/me", password).header("cookie", format!("parlour_token={}", ann.token));
        assert_eq!(Answer::to(me).await.text("name"), "Ann");
    }
}

#[tokio::test]
async fn sockets_and_invites_work_with_each_proxys_headers() {
    let (hall, _) = start(&TRUSTED, "", "open");
    let ann = hall.guest("Ann").await;
    let room = join(&ann, 3500).await.text("lobby_id");
    let url = format!("{}/api/rooms/{room}/socket", hall.node.url.replacen("http", "ws", 1));
    for (proxy, origin, host, scheme, port) in [
        ("Traefik", "https://hall.example", "hall.example", "wss", "443"),
        ("Traefik without TLS", "http://hall.example:81", "hall.example:81", "ws", "81"),
        ("Caddy", "https://hall.example:8443", "hall.example:8443", "https", ""),
        ("nginx's $host", "https://hall.example:8443", "hall.example", "https", "8443"),
        ("nginx's $host:$server_port", "https://hall.example", "hall.example:443", "https", ""),
        ("nginx behind a tunnel", "https://hall.example", "hall.example", "https", "80"),
        ("two in a row", "https://hall.example", "hall.example, inner", "https, http", "443, 80"),
    ] {
        let mut headers = vec![("x-forwarded-host", host), ("x-forwarded-proto", scheme)];
        headers.extend((!port.is_empty()).then_some(("x-forwarded-port", port)));
        assert_eq!(invite_base(&hall, &headers).await, origin, "{proxy}");

        let cookie = format!("parlour_token={}", ann.token);
        let mut request = url.as_str().into_client_request().unwrap();
        for (name, value) in headers.into_iter().chain([("origin", origin), ("cookie", &cookie)]) {
            request.headers_mut().insert(name, value.parse().unwrap());
        }
        let mut socket = Socket(connect_async(request).await.expect(proxy).0);
        let view = socket.until(|message| message["type"] == "bingo/state").await;
        assert_eq!(view["you"], ann.id, "{proxy}");
    }
}

#[tokio::test]
async fn an_ipv6_subscriber_signs_up_as_one_address() {
    let (hall, _) = start(&TRUSTED, "[limits]\nsignups_per_minute = 1\n", "open");
    for (header, address, status) in [
        ("x-forwarded-for", "2001:db8:0:1::1", 200),
        ("x-forwarded-for", "2001:db8:0:1:ffff::2", 429),
        ("x-real-ip", "2001:db8:0:1::3", 429),
        ("x-forwarded-for", "2001:db8:0:2::1", 200),
        ("x-forwarded-for", "::ffff:192.0.2.1", 200),
        ("x-forwarded-for", "::ffff:192.0.2.2", 200),
    ] {
        let request = hall.node.visitor().request(Method::POST, "/api/auth/guest");
        assert_eq!(Answer::to(request.header(header, address)).await.status, status, "{address}");
    }
}
