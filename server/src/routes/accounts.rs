//! Passwords, sessions, deleting an account, and arriving from an outside issuer.

use axum::{
    Extension, Form, Json,
    extract::{State, rejection::FormRejection},
    http::{HeaderMap, header, request::Parts},
    response::{IntoResponse, Redirect, Response},
};
use parlour_engine::Guest;
use parlour_service::{
    Backend, Problem,
    api::{
        Reply, Routes,
        extract::{Body, Player},
    },
    auth::{self, ClientAddress},
    is_own_path,
};
use reqwest::Url;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

pub const HANDOVER_PATH: &str = "/api/auth/handover";

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(add_password))
        .routes(routes!(sign_in))
        .routes(routes!(change_password))
        .routes(routes!(reset_password))
        .routes(routes!(claim))
        .routes(routes!(sign_out))
        .routes(routes!(delete_account))
        .routes(routes!(hand_over))
}

#[derive(Deserialize, ToSchema)]
struct Credentials {
    /// 3 to 64 ASCII letters, digits and `._-@+`, in any case. Other players never see it.
    login: String,
    /// 8 to 256 characters.
    password: String,
}

#[derive(Serialize, ToSchema)]
struct Registered {
    login: String,
}

/// Give the caller's guest account a login name and a password. It keeps its coins and its token.
#[utoipa::path(post, path = "/api/auth/register", tag = "players", request_body = Credentials,
    responses((status = OK, body = Registered)))]
async fn add_password(
    State(backend): State<Backend>,
    Player(caller): Player,
    Body(body): Body<Credentials>,
) -> Reply<Registered> {
    let login = backend.hall.accounts().add_password(&caller, &body.login, &body.password).await?;
    Ok(Json(Registered { login }))
}

/// Sign in, for a new token.
#[utoipa::path(post, path = "/api/auth/login", tag = "players", request_body = Credentials,
    security(()), responses((status = OK, body = Guest)))]
async fn sign_in(
    State(backend): State<Backend>,
    Extension(ClientAddress(address)): Extension<ClientAddress>,
    Body(body): Body<Credentials>,
) -> Reply<Guest> {
    Ok(Json(backend.hall.accounts().sign_in(&body.login, &body.password, address).await?))
}

#[derive(Deserialize, ToSchema)]
struct PasswordChange {
    password: String,
    new_password: String,
}

/// Change the password. Every token stops working, and the answer holds a new one.
#[utoipa::path(post, path = "/api/me/password", tag = "players", request_body = PasswordChange,
    responses((status = OK, body = Guest)))]
async fn change_password(
    State(backend): State<Backend>,
    Player(caller): Player,
    Body(body): Body<PasswordChange>,
) -> Reply<Guest> {
    Ok(Json(
        backend
            .hall
            .accounts()
            .change_password(&caller, &body.password, &body.new_password)
            .await?,
    ))
}

#[derive(Deserialize, ToSchema)]
struct PasswordReset {
    /// From an operator's reset link.
    token: String,
    password: String,
}

/// Set a forgotten password. Every token stops working, and the answer holds a new one.
#[utoipa::path(post, path = "/api/auth/reset", tag = "players", request_body = PasswordReset,
    security(()), responses((status = OK, body = Guest)))]
async fn reset_password(
    State(backend): State<Backend>,
    Body(body): Body<PasswordReset>,
) -> Reply<Guest> {
    Ok(Json(backend.hall.accounts().reset_password(&body.token, &body.password).await?))
}

#[derive(Deserialize, ToSchema)]
struct Invitation {
    /// From the link that a hall without an operator prints as it starts.
    token: String,
}

/// Become the hall's first operator. A guest must add a password first.
#[utoipa::path(post, path = "/api/auth/claim", tag = "players", request_body = Invitation,
    responses((status = OK, body = Done)))]
async fn claim(
    State(backend): State<Backend>,
    Player(caller): Player,
    Body(body): Body<Invitation>,
) -> Reply<Done> {
    backend.hall.claim(&caller, &body.token).await?;
    Ok(Json(Done {}))
}

#[derive(Deserialize, ToSchema)]
struct SignOut {
    /// End all of the account's tokens, not only this one.
    #[serde(default)]
    everywhere: bool,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Done {}

/// Sign out. Sockets that were opened with an ended token close.
#[utoipa::path(post, path = "/api/auth/logout", tag = "players", request_body = SignOut,
    responses((status = OK, body = Done)))]
async fn sign_out(
    State(backend): State<Backend>,
    Player(caller): Player,
    Body(body): Body<SignOut>,
) -> Reply<Done> {
    backend.hall.accounts().sign_out(&caller, body.everywhere).await?;
    Ok(Json(Done {}))
}

#[derive(Deserialize, ToSchema)]
struct Deletion {
    /// A guest leaves it out.
    #[serde(default)]
    password: String,
}

/// Leave every room and delete the account for good. Its coins go to the house.
#[utoipa::path(post, path = "/api/me/delete", tag = "players", request_body = Deletion,
    responses((status = OK, body = Done)))]
async fn delete_account(
    State(backend): State<Backend>,
    Player(caller): Player,
    Body(body): Body<Deletion>,
) -> Reply<Done> {
    backend.hall.accounts().delete_account(&caller, &body.password).await?;
    Ok(Json(Done {}))
}

#[derive(Deserialize, ToSchema)]
struct Handover {
    /// The outside issuer's token.
    token: String,
    /// The path to go on to. Left out, the front page.
    next: Option<String>,
}

/// Where an outside issuer's page posts a form to sign a browser in. It sets the cookie.
#[utoipa::path(post, path = HANDOVER_PATH, tag = "players",
    request_body(content = Handover, content_type = "application/x-www-form-urlencoded"),
    security(()), responses((status = SEE_OTHER)))]
async fn hand_over(
    State(backend): State<Backend>,
    request: Parts,
    form: Result<Form<Handover>, FormRejection>,
) -> Result<Response, Problem> {
    let Form(form) = form.map_err(|why| Problem::new(400, "invalid_request", why.body_text()))?;
    let sign_in_url =
        backend.hall.accounts().issuer().and_then(|issuer| issuer.sign_in_url.as_deref());
    // Check the origin, or any site could sign its visitors in to an account of its choosing.
    if !sign_in_url.is_some_and(|url| comes_from(&request.headers, url)) {
        let message = "Only a page on the site of `issuer.sign_in_url` may hand a browser over.";
        return Err(Problem::new(403, "wrong_origin", message));
    }
    let next = form.next.unwrap_or_else(|| "/".into());
    if !is_own_path(&next) {
        return Err(Problem::new(400, "invalid_request", "`next` must be a path in this hall."));
    }
    let player =
        backend.hall.accounts().exchange_token(&form.token, auth::origin(&request)).await?;
    let mut response = Redirect::to(&next).into_response();
    for cookie in backend.cookies_for(&request, &player.token) {
        response.headers_mut().append(header::SET_COOKIE, cookie);
    }
    Ok(response)
}

fn comes_from(headers: &HeaderMap, page: &str) -> bool {
    let site = Url::parse(page).map(|url| url.origin().ascii_serialization());
    site.is_ok_and(|site| headers.get(header::ORIGIN).is_some_and(|origin| *origin == site))
}
