//! The cookies that keep a browser signed in, and its choice of language.
//!
//! Browsers share cookies between all the ports of a host name, so each hall keeps its token under
//! a name of its own. Programs know only [`TOKEN_COOKIE`], so a hall reads that too, and writes it
//! unless it holds another hall's token.

use axum::http::{HeaderMap, HeaderValue, header};
use cookie::Cookie;
use parlour_engine::{ActionId, Hall};

use crate::language::Language;

pub const TOKEN_COOKIE: &str = "parlour_token";
const DEVICE_COOKIE: &str = "parlour_device";
/// A flash message: tells the next page what a form has just done. It is a cookie because anyone
/// could forge a link with a query parameter.
const DONE_COOKIE: &str = "parlour_done";
const LANGUAGE_COOKIE: &str = "parlour_language";
/// A TV's choice is kept apart, because the TV is often a second tab of the host's browser.
const TV_LANGUAGE_COOKIE: &str = "parlour_tv_language";
const LIFETIME_S: u64 = 365 * 24 * 3600;

/// The tokens that a request's cookies offer. Any of them may be stale or another hall's.
pub(super) fn tokens(hall: &Hall, headers: &HeaderMap) -> Vec<String> {
    [values(headers, TOKEN_COOKIE), values(headers, &own_name(hall))].concat()
}

/// The random id that this browser was given when it first signed in.
pub(super) fn device(headers: &HeaderMap) -> Option<String> {
    values(headers, DEVICE_COOKIE).pop()
}

/// The `Set-Cookie` lines that store `token`. An empty one signs the browser out.
pub(super) fn set(hall: &Hall, request: &HeaderMap, token: &str, secure: bool) -> Vec<HeaderValue> {
    let secure = if secure { "; Secure" } else { "" };
    let line = |name: &str, value: &str| {
        let life_s = if value.is_empty() { 0 } else { LIFETIME_S };
        format!("{name}={value}; Path=/; Max-Age={life_s}; HttpOnly; SameSite=Lax{secure}")
    };
    let mut lines = vec![line(&own_name(hall), token)];
    if !values(request, TOKEN_COOKIE)
        .iter()
        .any(|held| hall.accounts().is_another_halls_token(held))
    {
        lines.push(line(TOKEN_COOKIE, token));
    }
    if device(request).is_none() {
        lines.push(line(DEVICE_COOKIE, &ActionId::random().to_string()));
    }
    lines.iter().filter_map(|line| line.parse().ok()).collect()
}

pub fn done(headers: &HeaderMap) -> Option<String> {
    values(headers, DONE_COOKIE).pop()
}

/// The `Set-Cookie` line for [`done`]. An empty code removes the cookie.
pub fn set_done(code: &str) -> Option<HeaderValue> {
    let life_s = if code.is_empty() { 0 } else { 30 };
    format!("{DONE_COOKIE}={code}; Path=/; Max-Age={life_s}; HttpOnly; SameSite=Lax").parse().ok()
}

/// The language that was chosen in this browser. A TV without a choice of its own has the player's.
pub fn language(headers: &HeaderMap, tv: bool) -> Option<Language> {
    let chosen = |name| Language::of_tag(&values(headers, name).pop()?);
    tv.then(|| chosen(TV_LANGUAGE_COOKIE)).flatten().or_else(|| chosen(LANGUAGE_COOKIE))
}

/// The `Set-Cookie` line for [`language`].
pub fn set_language(language: Language, tv: bool) -> String {
    let name = if tv { TV_LANGUAGE_COOKIE } else { LANGUAGE_COOKIE };
    format!("{name}={}; Path=/; Max-Age={LIFETIME_S}; HttpOnly; SameSite=Lax", language.code())
}

fn own_name(hall: &Hall) -> String {
    format!("{TOKEN_COOKIE}_{}", hall.accounts().fingerprint())
}

/// The values of the cookies with this name. It tolerates invalid bytes, because other programs on
/// the same host name share the `Cookie` header with us.
fn values(headers: &HeaderMap, name: &str) -> Vec<String> {
    let lines = headers.get_all(header::COOKIE).iter();
    lines
        .flat_map(|line| Cookie::split_parse(String::from_utf8_lossy(line.as_bytes())).flatten())
        .filter(|cookie| cookie.name() == name)
        .map(|cookie| cookie.value_trimmed().to_owned())
        .collect()
}
