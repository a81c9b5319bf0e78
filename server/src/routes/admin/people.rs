//! Finding people, and acting on their accounts. `{id}` is a player id or a login name.

use axum::{Json, extract::State, http::request::Parts};
use parlour_engine::{Error, Page, Profile};
use parlour_rules::Coins;
use parlour_service::{
    Backend,
    api::{
        Reply, Routes,
        extract::{Admin, Body, Path, Query},
    },
};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::{Acted, Paging};
use crate::routes::players::{Balance, NewName};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(online))
        .routes(routes!(search))
        .routes(routes!(profile))
        .routes(routes!(rename))
        .routes(routes!(ban))
        .routes(routes!(lift_ban))
        .routes(routes!(grant))
        .routes(routes!(reset))
}

#[derive(Serialize, ToSchema)]
struct People {
    players: Vec<Profile>,
    next: Option<String>,
}

fn people(Page { items, next }: Page<Profile>) -> Reply<People> {
    Ok(Json(People { players: items, next }))
}

/// Who has been seen in the last two minutes, on any node.
#[utoipa::path(get, path = "/api/admin/online", tag = "operator", params(Paging),
    responses((status = OK, body = People)))]
async fn online(Admin(operator): Admin, Query(page): Query<Paging>) -> Reply<People> {
    people(operator.online(page.after.as_deref()).await?)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Search {
    /// Part of a name or a login name, or a whole player id.
    name: String,
    /// The `next` of the page before. In a very large hall a page may be empty and still have one.
    after: Option<String>,
}

/// Find people by name.
#[utoipa::path(get, path = "/api/admin/players", tag = "operator", params(Search),
    responses((status = OK, body = People)))]
async fn search(Admin(operator): Admin, Query(search): Query<Search>) -> Reply<People> {
    people(operator.search(&search.name, search.after.as_deref()).await?)
}

/// One account.
#[utoipa::path(get, path = "/api/admin/players/{id}", tag = "operator",
    params(("id" = String, Path)), responses((status = OK, body = Profile)))]
async fn profile(Admin(operator): Admin, Path(id): Path<String>) -> Reply<Profile> {
    let profile = operator.profile(&operator.person(&id).await?.player_id).await?;
    Ok(Json(profile.ok_or_else(Error::no_such_player)?))
}

/// Rename a player, and close the reports of their old name.
#[utoipa::path(post, path = "/api/admin/players/{id}/name", tag = "operator",
    params(("id" = String, Path)), request_body = NewName, responses((status = OK, body = NewName)))]
async fn rename(
    Admin(operator): Admin,
    Path(id): Path<String>,
    Body(body): Body<NewName>,
) -> Reply<NewName> {
    operator.rename(&operator.person(&id).await?, &body.name.0).await?;
    Ok(Json(body))
}

/// Ban a player, and close the reports about them.
#[utoipa::path(post, path = "/api/admin/players/{id}/ban", tag = "operator",
    params(("id" = String, Path)), responses((status = OK, body = Acted)))]
async fn ban(Admin(operator): Admin, Path(id): Path<String>) -> Reply<Acted> {
    operator.ban(&operator.person(&id).await?).await?;
    Ok(Json(Acted {}))
}

/// Let a banned player back in.
#[utoipa::path(post, path = "/api/admin/players/{id}/lift-ban", tag = "operator",
    params(("id" = String, Path)), responses((status = OK, body = Acted)))]
async fn lift_ban(Admin(operator): Admin, Path(id): Path<String>) -> Reply<Acted> {
    operator.lift_ban(&operator.person(&id).await?).await?;
    Ok(Json(Acted {}))
}

#[derive(Deserialize, ToSchema)]
struct Grant {
    coins: Coins,
}

/// Give a player coins from the house.
#[utoipa::path(post, path = "/api/admin/players/{id}/grant", tag = "operator",
    params(("id" = String, Path)), request_body = Grant, responses((status = OK, body = Balance)))]
async fn grant(
    Admin(operator): Admin,
    Path(id): Path<String>,
    Body(body): Body<Grant>,
) -> Reply<Balance> {
    Ok(Json(Balance { balance: operator.grant(&operator.person(&id).await?, body.coins).await? }))
}

#[derive(Serialize, ToSchema)]
struct ResetLink {
    /// The page where the player chooses a password.
    url: String,
    /// For `POST /api/auth/reset`.
    token: String,
}

/// Make a link that sets a member's password. It is good once, for a day, and replaces any other.
#[utoipa::path(post, path = "/api/admin/players/{id}/reset", tag = "operator",
    params(("id" = String, Path)), responses((status = OK, body = ResetLink)))]
async fn reset(
    State(backend): State<Backend>,
    Admin(operator): Admin,
    Path(id): Path<String>,
    request: Parts,
) -> Reply<ResetLink> {
    let token = operator.reset(&operator.person(&id).await?).await?;
    Ok(Json(ResetLink {
        url: format!("{}/reset?token={token}", backend.base_url(&request)),
        token,
    }))
}
