//! Past games and leaderboards.

use axum::{Json, extract::State};
use parlour_engine::{Board, History, Period};
use parlour_service::{
    Backend,
    api::{
        Reply, Routes,
        extract::{Path, Player, Query, Viewer},
    },
};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(history)).routes(routes!(leaderboard))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Page {
    /// The `next` of the page before.
    skip: Option<u16>,
}

/// A page of the caller's past games.
#[utoipa::path(get, path = "/api/me/history", tag = "players", params(Page),
    responses((status = OK, body = History)))]
async fn history(
    State(backend): State<Backend>,
    Player(caller): Player,
    Query(page): Query<Page>,
) -> Reply<History> {
    let mut history = backend.hall.boards().history(&caller.id, page.skip.unwrap_or(0)).await?;
    for line in &mut history.games {
        let known = backend.games.get(&line.game).zip(line.result.as_ref());
        if let Some(summary) = known.and_then(|(game, result)| (game.summary)(result)) {
            line.summary = summary;
        }
    }
    Ok(Json(history))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Span {
    /// Left out, this week.
    #[param(inline)]
    period: Option<Period>,
}

/// A game's best players. Games with bots and private rooms do not count.
#[utoipa::path(get, path = "/api/leaderboards/{game}", tag = "players",
    params(("game" = String, Path, description = "`bingo`, `poker` or `quiz`"), Span),
    security(()), responses((status = OK, body = Board)))]
async fn leaderboard(
    State(backend): State<Backend>,
    Viewer(viewer): Viewer,
    Path(game): Path<String>,
    Query(span): Query<Span>,
) -> Reply<Board> {
    Ok(Json(
        backend
            .hall
            .boards()
            .board(&game, span.period.unwrap_or_default(), viewer.as_ref())
            .await?,
    ))
}
