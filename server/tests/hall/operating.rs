//! What `parlour serve` offers an operator: its guards, its log and its metrics.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::Stdio,
};

use reqwest::Method;
use rustix::process::Signal;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio_tungstenite::{
    connect_async,
    tungstenite::{Error, client::IntoClientRequest},
};

use crate::{
    bingo::join,
    support::{Answer, Client, Hall, Node, Socket, TIMEOUT, parlour, signal},
};

/// Starts a hall from `PARLOUR_*` variables. Also returns its output up to the line that contains
/// `last_line`.
pub fn start(variables: &[(&str, &str)], config: &str, last_line: &str) -> (Hall, String) {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("parlour.toml"), config).unwrap();
    let mut command = parlour();
    command.arg("serve").current_dir(&folder).stdout(Stdio::piped());
    command.envs([("PARLOUR_LISTEN", "127.0.0.1:0"), ("PARLOUR_DATA_DIR", "data")]);
    command.env("PARLOUR_CONFIG", "parlour.toml").envs(variables.iter().copied());
    command.stderr(File::create(folder.path().join("log")).unwrap());
    let node = Node { url: String::new(), process: command.spawn().unwrap() };
    let mut hall = Hall { node, folder };
    let mut stdout = BufReader::new(hall.node.process.stdout.take().unwrap());
    let mut printed = String::new();
    while !printed.contains(last_line) {
        assert_ne!(stdout.read_line(&mut printed).unwrap(), 0, "it printed only: {printed}");
    }
    hall.node.url = word_after(&printed, "open at ").unwrap().into();
    (hall, printed)
}

fn word_after<'a>(text: &'a str, lead: &str) -> Option<&'a str> {
    text.split_once(lead)?.1.split_whitespace().next()
}

fn header<'a>(answer: &'a Answer, name: &str) -> &'a str {
    answer.headers.get(name).map_or("", |value| value.to_str().unwrap())
}

async fn sign_up_with(client: &Client, name: &str, value: &str) -> Answer {
    Answer::to(client.request(Method::POST, "/api/auth/guest").header(name, value)).await
}

#[tokio::test]
async fn pages_run_only_their_own_scripts_and_are_never_stored() {
    let hall = Hall::start("");
    let ann = hall.guest("Ann").await;
    let mut nonces = Vec::new();
    for path in ["/", "/nowhere"] {
        let page = ann.get(path).await;
        let policy = header(&page, "content-security-policy");
        let nonce = word_after(policy, "'nonce-").unwrap().trim_end_matches('\'').to_owned();
        let html = page.body.as_str().unwrap();
        let scripts: Vec<_> = html.split("<script").skip(1).collect();
        assert!(!scripts.is_empty());
        for script in scripts {
            assert!(script.split_once('>').unwrap().0.contains(&nonce), "{script}");
        }
        nonces.push(nonce);
    }
    assert_ne!(nonces[0], nonces[1]);
    for path in ["/", "/nowhere", "/api/wallet", "/api/nowhere", "/assets/old/parlour.css"] {
        let answer = ann.get(path).await;
        assert_eq!(header(&answer, "cache-control"), "no-store", "{path}");
        assert_eq!(header(&answer, "x-content-type-options"), "nosniff");
        assert_eq!(header(&answer, "referrer-policy"), "same-origin");
    }
}

#[tokio::test]
async fn another_sites_page_can_neither_post_nor_open_a_socket() {
    let hall = Hall::start("");
    let (ann, visitor) = (hall.guest("Ann").await, hall.node.visitor());
    let cookie = format!("parlour_token={}", ann.token);
    let rename = |origin: &str| {
        let request = visitor.request(Method::POST, "/api/me/name").header("cookie", &cookie);
        Answer::to(request.header("origin", origin).json(&json!({ "name": "Bea" })))
    };
    rename("http://other.example").await.refused(403, "foreign_origin");
    assert_eq!(ann.get("/api/me").await.text("name"), "Ann");
    rename(&hall.node.url).await.ok();

    let room = join(&ann, 3500).await.text("lobby_id");
    let open = |origin: &str| {
        let url = format!("{}/api/rooms/{room}/socket", hall.node.url.replacen("http", "ws", 1));
        let mut request = url.into_client_request().unwrap();
        request.headers_mut().insert("origin", origin.parse().unwrap());
        connect_async(request)
    };
    open(&hall.node.url).await.unwrap();
    let refused = open("http://other.example").await;
    assert!(matches!(refused, Err(Error::Http(response)) if response.status() == 403));
}

#[tokio::test]
async fn sign_ups_count_against_the_address_that_a_trusted_proxy_names() {
    for (trusted, second_address_gets) in [("10.0.0.0/8,127.0.0.1", 200), ("10.0.0.0/8", 429)] {
        let config = "[limits]\nsignups_per_minute = 1\n";
        let (hall, _) = start(&[("PARLOUR_TRUSTED_PROXY", trusted)], config, "open");
        let visitor = hall.node.visitor();
        let from = |address| sign_up_with(&visitor, "x-forwarded-for", address);
        from("192.0.2.1").await.ok();
        from("203.0.113.7, 192.0.2.1").await.refused(429, "too_many_signups");
        assert_eq!(from("192.0.2.2").await.status, second_address_gets);
    }
}

#[tokio::test]
async fn the_log_and_the_metrics_name_routes_and_nothing_that_users_sent() {
    let variables = [
        ("PARLOUR_LOG", "trace"),
        ("PARLOUR_LOG_FORMAT", "json"),
        ("PARLOUR_METRICS_LISTEN", "127.0.0.1:0"),
    ];
    let (mut hall, printed) = start(&variables, "", "Metrics");
    let (ann, visitor) = (hall.guest("Hushname").await, hall.node.visitor());
    let room = join(&ann, 3500).await.text("lobby_id");
    let path = format!("/api/rooms/{room}/socket?token={}", ann.token);
    let mut socket = Socket::open(&visitor, &path).await.unwrap();
    socket.send(json!({ "type": "chat", "text": "Hushline" })).await;
    socket.until(|message| message["type"] == "ack").await;
    ann.get("/Hushpath?Hushquery").await;
    Answer::to(ann.request(Method::from_bytes(b"Hushverb").unwrap(), "/health")).await;
    assert_eq!(visitor.get("/metrics").await.status, 404);

    let scraper = Client::new(word_after(&printed, "Metrics are at ").unwrap());
    let metrics = scraper.get("").await.ok().as_str().unwrap().to_owned();
    for line in [
        r#"parlour_http_requests_total{method="POST",route="/api/auth/guest",status="200"} 1"#,
        r#"parlour_http_request_seconds_count{route="/api/auth/guest"} 1"#,
        "parlour_sockets 1",
        "parlour_redis_up 1",
    ] {
        assert!(metrics.lines().any(|found| found == line), "{line} is not in {metrics}");
    }

    signal(hall.node.process.id(), Signal::TERM);
    assert!(hall.node.process.wait().unwrap().success());
    let log = fs::read_to_string(hall.folder.path().join("log")).unwrap();
    let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let opened = |line: &Value| line["route"] == "/api/rooms/{id}/socket" && line["status"] == 101;
    assert!(lines.iter().any(opened), "{log}");
    for secret in ["Hush", &ann.token] {
        assert!(!log.contains(secret) && !metrics.contains(secret), "{secret}");
    }
}

#[tokio::test]
async fn stalled_connections_are_closed_and_sockets_are_not() {
    let hall = Hall::start("[http]\nidle_ms = 1000\n");
    let ann = hall.guest("Ann").await;
    let mut socket = ann.socket(&join(&ann, 3500).await.text("lobby_id")).await;
    let stalled = [
        ("", ""),
        ("GET /health HTTP/1.1\r\nHo", ""),
        ("GET /health HTTP/1.1\r\nHost: hall\r\n\r\n", "HTTP/1.1 200"),
        ("CONNECT hall:1 HTTP/1.1\r\nHost: hall\r\n\r\n", "HTTP/1.1 404"),
    ]
    .map(|(sent, answer)| {
        let mut stream = TcpStream::connect(hall.node.url.trim_start_matches("http://")).unwrap();
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        stream.write_all(sent.as_bytes()).unwrap();
        (stream, answer)
    });
    for (mut stream, answer) in stalled {
        let mut received = String::new();
        stream.read_to_string(&mut received).expect("the hall hangs up");
        assert!(received.starts_with(answer), "{received}");
    }
    socket.send(json!({ "type": "chat", "text": "Still here" })).await;
    socket.until(|message| message["type"] == "ack").await;
}

#[test]
fn every_flag_has_a_variable_and_a_bad_value_names_its_flag() {
    let help = String::from_utf8(parlour().args(["serve", "-h"]).output().unwrap().stdout).unwrap();
    let flags = help.lines().filter_map(|line| line.trim().strip_prefix("--")?.split(' ').next());
    let variables: Vec<_> = flags.map(|flag| flag.to_uppercase().replace('-', "_")).collect();
    assert!(variables.contains(&"LAN".into()));
    for variable in variables {
        assert!(help.contains(&format!("[env: PARLOUR_{variable}")), "{variable}");
    }
    for (flag, value) in
        [("--public-url", "games.example"), ("--trusted-proxy", "nginx"), ("--log", "a=b=c")]
    {
        let output = parlour().args(["serve", flag, value]).output().unwrap();
        assert!(!output.status.success());
        assert!(String::from_utf8_lossy(&output.stderr).contains(flag), "{flag}");
    }
}

/// Opens a private room, and gives the start of the invite link on its page.
pub async fn invite_base(hall: &Hall, headers: &[(&str, &str)]) -> String {
    let ann = hall.guest("Ann").await;
    let code = ann.post("/api/game/private", json!({ "stake": 3500 })).await.text("code");
    let room = ann.get(&format!("/api/codes/{code}")).await.text("room");
    let request = ann.request(Method::GET, &format!("/room/{room}"));
    let request =
        headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
    let page = Answer::to(request).await.ok();
    let (before, _) = page.as_str().unwrap().rsplit_once(&format!("/join/{code}")).unwrap();
    before[before.rfind("http").unwrap()..].into()
}

#[tokio::test]
async fn invites_carry_an_address_that_friends_can_reach() {
    let (hall, printed) = start(&[("PARLOUR_LAN", "1")], "", "network");
    // A machine that is on no network has only its own address to give.
    let lan_url = word_after(&printed, "join at ").unwrap_or(&hall.node.url);
    assert_eq!(invite_base(&hall, &[]).await, lan_url);
    assert_eq!(invite_base(&hall, &[("host", "den.local:81")]).await, "http://den.local:81");

    let (hall, _) = start(&[("PARLOUR_TRUSTED_PROXY", "127.0.0.1")], "", "open");
    let proxied = [("x-forwarded-host", "hall.example"), ("x-forwarded-proto", "https")];
    assert_eq!(invite_base(&hall, &proxied).await, "https://hall.example");

    let (hall, _) = start(&[("PARLOUR_PUBLIC_URL", "https://games.example/")], "", "open");
    assert_eq!(invite_base(&hall, &proxied).await, "https://games.example");
}

#[tokio::test]
async fn the_cookie_is_secure_exactly_when_the_browser_came_over_tls() {
    let (hall, _) = start(&[("PARLOUR_PUBLIC_URL", "https://games.example")], "", "open");
    let play = |origin: &str| {
        let request = hall.node.visitor().request(Method::POST, "/api/page/bingo/play_now");
        Answer::to(request.header("origin", origin))
    };
    assert!(header(&play("https://games.example").await, "set-cookie").ends_with("; Secure"));
    assert!(header(&play(&hall.node.url).await, "set-cookie").ends_with("SameSite=Lax"));
    let foreign = play("https://other.example").await;
    assert_eq!((foreign.status, header(&foreign, "set-cookie")), (403, ""));
}

#[tokio::test]
async fn a_blank_variable_counts_as_unset() {
    let blank = [
        "PARLOUR_LAN",
        "PARLOUR_CONFIG",
        "PARLOUR_PUBLIC_URL",
        "PARLOUR_TRUSTED_PROXY",
        "PARLOUR_METRICS_LISTEN",
        "PARLOUR_LOG",
        "PARLOUR_LOG_FORMAT",
        "PARLOUR_REDIS_URL",
        "PARLOUR_REDIS_CA",
        "PARLOUR_REDIS_CERT",
        "PARLOUR_REDIS_KEY",
        "TOKIO_WORKER_THREADS",
    ];
    for value in ["", " "] {
        let variables = blank.map(|name| (name, value));
        let (hall, _) = start(&variables, "", "open");
        hall.guest("Ann").await;
        for command in [&["audit"][..], &["pack", "list"]] {
            let mut parlour = parlour();
            parlour.args(command).envs(variables).env("PARLOUR_DATA_DIR", hall.data_dir());
            let output = parlour.output().unwrap();
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        }
    }
}

#[tokio::test]
async fn a_link_with_a_closing_slash_leads_to_its_page_and_never_to_another_site() {
    let hall = Hall::start("");
    let visitor = hall.node.visitor();
    for (link, page) in [
        ("/poker/", "/poker"),
        ("/join/K7PQ2//", "/join/K7PQ2"),
        ("/sign-in/?next=/quiz/", "/sign-in?next=/quiz/"),
        ("//other.example/", "/other.example"),
        ("//", "/"),
    ] {
        let answer = visitor.get(link).await;
        assert_eq!((answer.status, header(&answer, "location")), (308, page), "{link}");
    }
    visitor.get("/").await.ok();
}

#[tokio::test]
async fn a_broken_call_to_a_server_function_is_the_callers_fault() {
    let hall = Hall::start("");
    let visitor = hall.node.visitor();
    visitor.post("/api/page/nothing", json!({})).await.refused(404, "no_such_route");
    visitor.get("/api/page/room/poll").await.refused(405, "method_not_allowed");
    for function in ["room/poll", "room/act", "room/join", "hall/name"] {
        for body in [&b""[..], b"{", b"\xff\xfe", br#"{"room":7}"#, b"room[=%"] {
            let request = visitor.request(Method::POST, &format!("/api/page/{function}"));
            Answer::to(request.body(body)).await.refused(400, "invalid_request");
        }
    }
}
