//! Decides the language of each page: the player's choice, else the browser's, else English.

use axum::{
    extract::Request,
    http::{HeaderMap, Uri, header},
    middleware::Next,
    response::{IntoResponse, Redirect, Response},
};
use parlour_service::{
    cookies,
    language::{CHOICE_PARAMETER, Language, OF_REQUEST},
};

pub async fn choose(request: Request, next: Next) -> Response {
    let path = request.uri().path();
    if path.starts_with("/api/") && !path.starts_with("/api/page/") {
        return next.run(request).await;
    }
    let tv = path.starts_with("/tv/") || path.ends_with("/tv");
    if let Some((language, page)) = choice(request.uri()).filter(|_| request.method().is_safe()) {
        // The choice leaves the address, so that a shared link does not choose for its reader.
        let cookie = [(header::SET_COOKIE, cookies::set_language(language, tv))];
        return (cookie, Redirect::to(&page)).into_response();
    }
    let headers = request.headers();
    let language = cookies::language(headers, tv).or_else(|| preferred(headers));
    OF_REQUEST.scope(language.unwrap_or_default(), next.run(request)).await
}

/// The language that a link chooses, and the same link without that choice.
fn choice(link: &Uri) -> Option<(Language, String)> {
    let tag =
        |pair: &str| Language::of_tag(pair.strip_prefix(CHOICE_PARAMETER)?.strip_prefix('=')?);
    let language = link.query()?.rsplit('&').find_map(tag)?;
    let others: Vec<_> = link.query()?.split('&').filter(|pair| tag(pair).is_none()).collect();
    // Browsers read a path that begins with `//` or `/\` as another site.
    let page = format!("/{}?{}", link.path().trim_start_matches(['/', '\\']), others.join("&"));
    Some((language, page.trim_end_matches('?').to_owned()))
}

fn preferred(headers: &HeaderMap) -> Option<Language> {
    // The parser sorts by quality, and a quality of NaN could make that sort panic.
    let header =
        headers.get(header::ACCEPT_LANGUAGE)?.to_str().ok()?.to_lowercase().replace("nan", "0");
    let tags = accept_language::parse_with_quality(&header);
    tags.iter().filter(|(_, quality)| *quality > 0.0).find_map(|(tag, _)| Language::of_tag(tag))
}
