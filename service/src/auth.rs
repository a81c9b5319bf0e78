//! Who a request is from: a token in a header for programs, or in a cookie for browsers.

use std::net::{IpAddr, Ipv4Addr};

use axum::http::{HeaderMap, HeaderValue, header, request::Parts, uri::Authority};
use parlour_engine::{Caller, Error, Origin};
use parlour_rules::fair::Digest;

pub use crate::cookies::TOKEN_COOKIE;
use crate::{Backend, Problem, cookies};

/// The client's address, which the server puts in each request's extensions.
#[derive(Clone, Copy)]
pub struct ClientAddress(pub IpAddr);

/// Marks, in its extensions, a request that the browser sent over https.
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
            return Ok(Some(self.hall.accounts().authenticate(token, origin(request)).await?));
        }
        // A header of one word lacks either the scheme or the token. Report that mistake, and do
        // not treat the client as anonymous.
        let authorization = request.headers.get(header::AUTHORIZATION);
        if authorization.is_some_and(|value| !value.is_empty() && !value.as_bytes().contains(&b' '))
        {
            return Err(no_token());
        }
        for token in cookies::tokens(&self.hall, &request.headers) {
            match self.hall.accounts().authenticate(&token, origin(request)).await {
                Err(Error::Unauthorized { .. }) => {}
                result => return Ok(Some(result?)),
            }
        }
        Ok(None)
    }

    /// The `Set-Cookie` lines that have a browser send `token` from now on.
    pub fn cookies_for(&self, request: &Parts, token: &str) -> Vec<HeaderValue> {
        // On plain http a browser would drop a `Secure` cookie.
        cookies::set(&self.hall, &request.headers, token, is_over_tls(request))
    }

    /// Whether the browser sent one of this hall's tokens. If it did and [`Self::visitor`] finds
    /// nobody, its session has ended.
    pub fn has_token(&self, request: &Parts) -> bool {
        let tokens = cookies::tokens(&self.hall, &request.headers);
        tokens.iter().any(|token| !self.hall.accounts().is_another_halls_token(token))
    }

    /// `scheme://host` for the links and QR codes that answer this request.
    pub fn base_url(&self, request: &Parts) -> String {
        let host =
            request.headers.get(header::HOST).map(|host| Authority::try_from(host.as_bytes()));
        let host = host.and_then(Result::ok).unwrap_or(Authority::from_static("localhost"));
        // Replace a loopback address with the LAN one, because `localhost` does not work on a
        // friend's phone.
        let lan_url = self.lan_url.as_ref().filter(|_| is_this_machine(host.host()));
        let scheme = if is_over_tls(request) { "https" } else { "http" };
        self.public_url
            .as_ref()
            .or(lan_url)
            .map_or(format!("{scheme}://{host}"), |url| url.to_string())
    }

    pub async fn player(&self, request: &Parts) -> Result<Caller, Problem> {
        self.visitor(request).await?.ok_or_else(no_token)
    }
}

fn no_token() -> Problem {
    Problem::new(401, "missing_token", "Send your token as `Authorization: Bearer <token>`.")
}

fn is_over_tls(request: &Parts) -> bool {
    request.extensions.get::<OverTls>().is_some()
}

fn is_this_machine(host: &str) -> bool {
    let address = host.trim_matches(['[', ']']).parse::<IpAddr>();
    host == "localhost" || address.is_ok_and(|ip| ip.is_loopback() || ip.is_unspecified())
}
