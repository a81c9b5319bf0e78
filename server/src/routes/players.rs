//! Guests, wallets and seats.

use axum::{Extension, Json, extract::State};
use parlour_engine::{Guest, Statement};
use parlour_rules::{Coins, Name, PlayerId, Refusal, RoomId};
use parlour_service::{
    Backend,
    api::{
        Reply, Routes,
        extract::{Body, Key, Player, Query},
    },
    auth::ClientAddress,
};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(guest))
        .routes(routes!(me))
        .routes(routes!(rename))
        .routes(routes!(wallet))
        .routes(routes!(top_up))
}

/// A name in a request. `Name`'s own `Deserialize` is for stored names, and checks less.
#[derive(Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct TypedName(pub Name);

impl TryFrom<String> for TypedName {
    type Error = Refusal;

    fn try_from(text: String) -> Result<Self, Refusal> {
        text.parse().map(Self)
    }
}

#[derive(Deserialize, ToSchema)]
struct NewGuest {
    /// Left out, the hall makes one up.
    #[schema(value_type = Option<Name>)]
    name: Option<TypedName>,
}

/// Become a guest with the starting coins.
#[utoipa::path(post, path = "/api/auth/guest", tag = "players", request_body = NewGuest,
    security(()), responses((status = OK, body = Guest)))]
async fn guest(
    State(backend): State<Backend>,
    Extension(ClientAddress(address)): Extension<ClientAddress>,
    Body(body): Body<NewGuest>,
) -> Reply<Guest> {
    Ok(Json(backend.hall.accounts().sign_up(body.name.map(|typed| typed.0), address).await?))
}

#[derive(Serialize, ToSchema)]
struct Me {
    player_id: PlayerId,
    name: Name,
    /// `null` for a guest.
    login: Option<String>,
    /// The live games to go back to, newest first.
    seats: Vec<Seat>,
}

#[derive(Serialize, ToSchema)]
struct Seat {
    room: RoomId,
    game: &'static str,
}

/// Who the caller is, and where they are playing.
#[utoipa::path(get, path = "/api/me", tag = "players", responses((status = OK, body = Me)))]
async fn me(State(backend): State<Backend>, Player(caller): Player) -> Reply<Me> {
    let seats = backend.hall.rooms().seats(&caller.id).await?;
    let seats = seats.into_iter().map(|seat| Seat { room: seat.room, game: seat.game }).collect();
    let login = backend.hall.accounts().login_of(&caller.id).await?;
    Ok(Json(Me { player_id: caller.id, name: caller.name, login, seats }))
}

#[derive(Serialize, Deserialize, ToSchema)]
pub(super) struct NewName {
    #[schema(value_type = Name)]
    pub name: TypedName,
}

/// Change the name, also in the rooms that the player is in.
#[utoipa::path(post, path = "/api/me/name", tag = "players", request_body = NewName,
    responses((status = OK, body = NewName)))]
async fn rename(
    State(backend): State<Backend>,
    Player(caller): Player,
    Body(body): Body<NewName>,
) -> Reply<NewName> {
    backend.hall.accounts().rename(&caller, &body.name.0).await?;
    Ok(Json(body))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Page {
    /// The `next` of the page before.
    before: Option<u32>,
}

/// The balance, and a page of the statement.
#[utoipa::path(get, path = "/api/wallet", tag = "players", params(Page),
    responses((status = OK, body = Statement)))]
async fn wallet(
    State(backend): State<Backend>,
    Player(caller): Player,
    Query(page): Query<Page>,
) -> Reply<Statement> {
    Ok(Json(backend.hall.ledger().statement(&caller.id, page.before).await?))
}

#[derive(Serialize, ToSchema)]
pub(super) struct Balance {
    pub balance: Coins,
}

/// Claim the daily top-up, for a player who cannot afford bingo's lowest tier.
#[utoipa::path(post, path = "/api/wallet/top-up", tag = "players",
    responses((status = OK, body = Balance)))]
async fn top_up(
    State(backend): State<Backend>,
    Player(caller): Player,
    Key(key): Key,
) -> Reply<Balance> {
    Ok(Json(Balance { balance: backend.hall.accounts().top_up(&caller, &key).await? }))
}
