//! Who a request is from: a token in a header for programs, or in a cookie for browsers.

use std::net::{IpAddr, Ipv4Addr};

use axum::http::{HeaderMap, HeaderValue, header, request::Parts, uri::Authority};
use leptos::prelude::{expect_context, use_context};
use leptos_axum::ResponseOptions;
use parlour_engine::{Caller, Error, Origin, Session};
use parlour_rules::{Name, fair::Digest};

pub use super::cookies::TOKEN_COOKIE;
use super::{Backend, cookies};
use crate::{Problem, session::Done};

/// The client's address, which the server puts in each request's extensions.
#[derive(Clone, Copy)]
pub struct ClientAddress(pub IpAddr);

/// In the extensions of a request that left the browser as https.
#[derive(Clone, Copy)]
pub struct OverTls;

/// The token in `Authorization`. Other schemes there, such as `Basic`, are meant for a proxy.
pub fn header_token(headers: &HeaderMap) -> Option<&str> {
    headers.get_all(header::AUTHORIZATION).iter().find_map(|value| {
        let (scheme, token) = value.to_str().ok()?.split_once(' ')?;
        let is_ours = ["bearer", "token"].iter().any(|ours| scheme.eq_ignore_ascii_case(ours));
        is_ours.then_some(token.trim())
    })
}

pub fn origin(request: &Parts) -> Origin {
    let header = request.headers.get("x-device-id").and_then(|value| value.to_str().ok());
    let device = header.map(String::from).or_else(|| cookies::device(&request.headers));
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
        if let Some(token) = header_token(&request.headers) {
            return Ok(Some(self.hall.authenticate(token, origin(request)).await?));
        }
        // One word alone is a program's mistake: a token without its scheme, or the reverse.
        let authorization = request.headers.get(header::AUTHORIZATION);
        if authorization.is_some_and(|value| !value.is_empty() && !value.as_bytes().contains(&b' '))
        {
            return Err(no_token());
        }
        for token in cookies::tokens(&self.hall, &request.headers) {
            match self.hall.authenticate(&token, origin(request)).await {
                Err(Error::Unauthorized { .. }) => {}
                result => return Ok(Some(result?)),
            }
        }
        Ok(None)
    }

    /// The `Set-Cookie` lines that [`remember`] sends.
    pub fn cookies_for(&self, request: &Parts, token: &str) -> Vec<HeaderValue> {
        // On plain http a browser would drop a `Secure` cookie.
        cookies::set(&self.hall, &request.headers, token, is_over_tls(request))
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
    let message = "You are not signed in on this device. Sign in, or take a seat as a guest.";
    visitor().await?.ok_or_else(|| Problem::new(401, "missing_token", message))
}

/// Whether the browser sent a token of this hall. Without a [`visitor`], its session has ended.
pub fn has_token() -> bool {
    let (hall, request) = (Backend::current().hall, expect_context::<Parts>());
    cookies::tokens(&hall, &request.headers).iter().any(|token| !hall.is_another_halls_token(token))
}

/// Has the next page confirm what a form did.
pub fn confirm(done: Done) {
    set_done(serde_json::to_value(done).unwrap_or_default().as_str().unwrap_or_default());
}

/// What [`confirm`] left for this page. It is shown once.
pub fn take_confirmation() -> Option<Done> {
    let code = cookies::done(&use_context::<Parts>()?.headers)?;
    set_done("");
    serde_json::from_value(code.into()).ok()
}

fn set_done(code: &str) {
    if let Some(cookie) = cookies::set_done(code) {
        expect_context::<ResponseOptions>().append_header(header::SET_COOKIE, cookie);
    }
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
    for cookie in Backend::current().cookies_for(&expect_context(), token) {
        expect_context::<ResponseOptions>().append_header(header::SET_COOKIE, cookie);
    }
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
