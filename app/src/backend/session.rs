//! Who a request is from: a token in a header for programs, or in a cookie for browsers.

use std::net::{IpAddr, Ipv4Addr};

use axum::http::{HeaderMap, HeaderValue, header, request::Parts, uri::Authority};
use leptos::prelude::{expect_context, use_context};
use leptos_axum::ResponseOptions;
use parlour_engine::{ActionId, Caller, Error, Origin, Session};
use parlour_rules::{Name, fair::Digest};

use super::Backend;
use crate::Problem;

pub const TOKEN_COOKIE: &str = "parlour_token";
const DEVICE_COOKIE: &str = "parlour_device";
const COOKIE_LIFE_S: u64 = 365 * 24 * 3600;

/// The client's address, which the server puts in each request's extensions.
#[derive(Clone, Copy)]
pub struct ClientAddress(pub IpAddr);

/// In the extensions of a request that left the browser as https.
#[derive(Clone, Copy)]
pub struct OverTls;

pub fn cookie<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    let lines = headers.get_all(header::COOKIE).iter().filter_map(|line| line.to_str().ok());
    lines.flat_map(|line| line.split(';')).find_map(|pair| {
        pair.trim().split_once('=').filter(|(key, _)| *key == name).map(|(_, value)| value)
    })
}

pub fn origin(request: &Parts) -> Origin {
    let header = request.headers.get("x-device-id").and_then(|value| value.to_str().ok());
    let device = header.or_else(|| cookie(&request.headers, DEVICE_COOKIE));
    let address = request.extensions.get::<ClientAddress>().map(|client| client.0);
    Origin {
        device: device.map(|id| String::from(Digest::of("device", &[id.as_bytes()]))[..16].into()),
        address: address.unwrap_or(Ipv4Addr::UNSPECIFIED.into()),
    }
}

impl Backend {
    /// The request's player, if any. A bad token in a header is an error; a browser with a stale
    /// cookie is just a new visitor.
    pub async fn visitor(&self, request: &Parts) -> Result<Option<Caller>, Problem> {
        if let Some(value) = request.headers.get(header::AUTHORIZATION) {
            let (scheme, token) = value.to_str().unwrap_or("").split_once(' ').unwrap_or_default();
            if !["bearer", "token"].iter().any(|known| scheme.eq_ignore_ascii_case(known)) {
                return Err(no_token());
            }
            return Ok(Some(self.hall.authenticate(token.trim(), origin(request)).await?));
        }
        let Some(token) = cookie(&request.headers, TOKEN_COOKIE) else { return Ok(None) };
        match self.hall.authenticate(token, origin(request)).await {
            Err(Error::Unauthorized { .. }) => Ok(None),
            result => Ok(Some(result?)),
        }
    }

    pub async fn player(&self, request: &Parts) -> Result<Caller, Problem> {
        self.visitor(request).await?.ok_or_else(no_token)
    }
}

fn no_token() -> Problem {
    Problem::new(401, "missing_token", "Send your token as `Authorization: Bearer <token>`.")
}

/// The player that the current page or server function is for, if any.
pub async fn visitor() -> Result<Option<Caller>, Problem> {
    match (use_context::<Backend>(), use_context::<Parts>()) {
        (Some(backend), Some(request)) => backend.visitor(&request).await,
        // Leptos renders each route once at start-up, without a request, to list them.
        _ => Ok(None),
    }
}

pub async fn player() -> Result<Caller, Problem> {
    visitor().await?.ok_or_else(|| Problem::new(401, "missing_token", "Take a seat first."))
}

/// The current player. A new visitor becomes a guest, called `name` if that is given.
pub async fn player_or_new_guest(name: Option<Name>) -> Result<Caller, Problem> {
    if let Some(caller) = visitor().await? {
        return Ok(caller);
    }
    let origin = origin(&expect_context());
    let guest = Backend::current().hall.sign_up(name, origin.address).await?;
    remember(&guest.token);
    Ok(Caller { id: guest.player_id, name: guest.name, origin, session: Session::default() })
}

/// Has the browser send this token from now on. An empty one signs it out.
pub fn remember(token: &str) {
    for cookie in cookies_for(&expect_context(), token) {
        expect_context::<ResponseOptions>().append_header(header::SET_COOKIE, cookie);
    }
}

/// The `Set-Cookie` lines that [`remember`] sends.
pub fn cookies_for(request: &Parts, token: &str) -> Vec<HeaderValue> {
    // On plain http a browser would drop a `Secure` cookie.
    let secure = if is_over_tls(request) { "; Secure" } else { "" };
    let line = |name: &str, value: &str| {
        let life_s = if value.is_empty() { 0 } else { COOKIE_LIFE_S };
        format!("{name}={value}; Path=/; Max-Age={life_s}; HttpOnly; SameSite=Lax{secure}")
    };
    let mut lines = vec![line(TOKEN_COOKIE, token)];
    if cookie(&request.headers, DEVICE_COOKIE).is_none() {
        lines.push(line(DEVICE_COOKIE, &ActionId::random().to_string()));
    }
    lines.iter().filter_map(|line| line.parse().ok()).collect()
}

fn is_over_tls(request: &Parts) -> bool {
    request.extensions.get::<OverTls>().is_some()
}

/// `scheme://host` for the links and QR codes on the current page.
pub fn base_url() -> String {
    let (Some(backend), Some(request)) = (use_context::<Backend>(), use_context::<Parts>()) else {
        return String::new();
    };
    let host = request.headers.get(header::HOST).map(|host| Authority::try_from(host.as_bytes()));
    let host = host.and_then(Result::ok).unwrap_or(Authority::from_static("localhost"));
    // A link to the host's own machine is of no use on a friend's phone.
    let lan_url = backend.lan_url.filter(|_| is_this_machine(host.host()));
    let scheme = if is_over_tls(&request) { "https" } else { "http" };
    backend.public_url.or(lan_url).map_or(format!("{scheme}://{host}"), |url| url.to_string())
}

fn is_this_machine(host: &str) -> bool {
    let address = host.trim_matches(['[', ']']).parse::<IpAddr>();
    host == "localhost" || address.is_ok_and(|ip| ip.is_loopback() || ip.is_unspecified())
}
