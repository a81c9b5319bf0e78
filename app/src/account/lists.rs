//! Past games, the statement and the leaderboards, as the server draws them.

use std::borrow::Cow;

use leptos::prelude::*;
use parlour_engine::{BoardLine, Caller, GameResult, Hall, Period, Result, StatementEntry};
use parlour_rules::{DAY_MS, Millis};
use parlour_service::room_path;
use parlour_ui::{
    locale, plural, rich, text,
    widgets::{Avatar, PlayerName, gain},
};

use super::tab;
use crate::games::{self, GAMES};

const HOUR_MS: Millis = 3_600_000;

/// A page's query string.
#[derive(Clone, Copy)]
pub(crate) struct Query<'a>(pub &'a str);

impl<'a> Query<'a> {
    pub fn get(self, name: &str) -> Option<Cow<'a, str>> {
        let mut pairs = form_urlencoded::parse(self.0.trim_start_matches('?').as_bytes());
        pairs.find_map(|(key, value)| (key == name).then_some(value))
    }

    /// The leaderboard that it asks for: the game, the period's name, and the period.
    pub fn board(self) -> (Cow<'a, str>, &'static str, Period) {
        let first = games::offered().find(|game| game.has_leaderboard).unwrap_or(&GAMES[0]);
        let kind = self.get("game").unwrap_or(first.kind.into());
        match self.get("period").as_deref() {
            Some("all_time") => (kind, "all_time", Period::AllTime),
            _ => (kind, "week", Period::Week),
        }
    }
}

pub(super) async fn games(hall: &Hall, caller: &Caller, query: Query<'_>) -> Result<AnyView> {
    let skip = query.get("skip").and_then(|skip| skip.parse().ok());
    let history = hall.boards().history(&caller.id, skip.unwrap_or(0)).await?;
    let row = |GameResult { room, game, score, summary, result, ranked, at_ms, .. }| {
        let game = games::by_kind(&game);
        let title = game.map_or(text!("account.history.unknown_game"), |game| (game.title)());
        let when = ago(hall.now_ms(), at_ms);
        let note = match ranked {
            true => text!("account.history.ranked", game = title, when = when),
            false => text!("account.history.unranked", game = title, when = when),
        };
        entry(
            game.zip(result)
                .and_then(|(game, result)| (game.history_line)(result))
                .unwrap_or(summary),
            note,
            game.map_or(gain as fn(i64) -> AnyView, |game| game.score)(score),
            Some(room_path(room)),
        )
    };
    let rows = history.games.into_iter().map(row).collect();
    let console = hall.accounts().is_operator(&caller.id).await?.then(|| {
        view! { <a class="button gold" href="/admin" rel="external">{text!("account.profile.console")}</a> }
    });
    Ok(view! {
        {console}
        <section class="panel">
            <h2>{text!("account.history.heading")}</h2>
            {entries(rows, text!("account.history.empty"))}
            {pager("/profile", skip.is_some(), history.next.map(|next| format!("skip={next}")))}
            <p class="small soft">{plural!("account.history.small_print", count = hall.options().record_ttl_ms / DAY_MS)}</p>
        </section>
    }
    .into_any())
}

pub(super) async fn coins(hall: &Hall, caller: &Caller, query: Query<'_>) -> Result<AnyView> {
    let before = query.get("before").and_then(|before| before.parse().ok());
    let statement = hall.ledger().statement(&caller.id, before).await?;
    let mut kinds = Vec::new();
    for entry in &statement.entries {
        kinds.push(match entry.room {
            Some(room) => hall.rooms().game_of(room).await?,
            None => None,
        });
    }
    let row = |(StatementEntry { amount, balance, cause, room, at_ms, .. }, kind): (
        _,
        Option<String>,
    )| {
        let (when, balance) = (ago(hall.now_ms(), at_ms), locale::number(balance));
        let note = text!("account.statement.note", when = when, balance = balance);
        let game = kind.and_then(|kind| games::by_kind(&kind));
        let cause = cause_in_words(&cause);
        let what = match game {
            Some(game) => text!("account.statement.in_game", cause = cause, game = (game.title)()),
            None => cause,
        };
        entry(what, note, gain(amount), room.filter(|_| game.is_some()).map(room_path))
    };
    let rows = statement.entries.into_iter().zip(kinds).map(row).collect();
    Ok(view! {
        <section class="panel">
            <h2>{text!("account.statement.heading")}</h2>
            {entries(rows, text!("account.statement.empty"))}
            {pager("/profile/coins", before.is_some(), statement.next.map(|next| format!("before={next}")))}
        </section>
    }
    .into_any())
}

pub(super) async fn boards(hall: &Hall, you: Option<&Caller>, query: Query<'_>) -> Result<AnyView> {
    let (kind, span, period) = query.board();
    let kind = &*kind;
    let board = hall.boards().board(kind, period, you).await?;
    let game = games::by_kind(kind).unwrap_or(&GAMES[0]);
    let link = |kind: &str, span: &str| format!("/leaderboards?game={kind}&period={span}");
    let game_tabs = games::offered()
        .filter(|game| game.has_leaderboard)
        .map(|game| tab((game.title)(), link(game.kind, span), game.kind == kind));
    let period_tabs =
        [(text!("account.boards.week"), "week"), (text!("account.boards.all_time"), "all_time")]
            .map(|(label, other)| tab(label, link(kind, other), other == span));

    let is_you = |line: &BoardLine| you.is_some_and(|you| you.id == line.player_id);
    let below = board.you.filter(|_| !board.lines.iter().any(is_you));
    let row = |line: &BoardLine| {
        view! {
            <tr class=if is_you(line) { "own" } else { "" }>
                <td><span class=format!("rank rank-{}", line.rank)>{line.rank}</span></td>
                <th scope="row">
                    <span><Avatar name=line.name.clone() /> <PlayerName name=line.name.clone() you=is_you(line) /></span>
                </th>
                <td>{(game.score)(line.score)}</td>
            </tr>
        }
    };
    let table = if board.lines.is_empty() {
        let link = view! { <a href="/">{text!("account.boards.empty_link")}</a> };
        view! { <p class="empty">{rich!("account.boards.empty", link = link)}</p> }.into_any()
    } else {
        view! {
            <table class="leaderboard">
                <thead>
                    <tr>
                        <th scope="col">{text!("account.boards.rank")}</th>
                        <th scope="col">{text!("account.boards.player")}</th>
                        <th scope="col">{(game.score_heading)()}</th>
                    </tr>
                </thead>
                <tbody>{board.lines.iter().chain(&below).map(row).collect_view()}</tbody>
            </table>
        }
        .into_any()
    };
    let report = (you.is_some() && !board.lines.iter().all(is_you)).then(|| {
        let href = format!("/report?game={kind}&period={span}");
        view! { <a class="small" href=href rel="external">{text!("account.boards.report")}</a> }
    });
    Ok(view! {
        <nav class="tabs" aria-label=text!("account.boards.games")>{game_tabs.collect_view()}</nav>
        <section class="panel">
            <nav class="tabs quiet" aria-label=text!("account.boards.periods")>{period_tabs.into_iter().collect_view()}</nav>
            {table}
            <p class="small soft">{text!("account.boards.small_print")}</p>
            {report}
        </section>
    }
    .into_any())
}

pub(crate) fn entries(rows: Vec<AnyView>, otherwise: &'static str) -> AnyView {
    if rows.is_empty() {
        return view! { <p class="empty">{otherwise}</p> }.into_any();
    }
    view! { <ol class="entries">{rows}</ol> }.into_any()
}

fn entry(what: String, note: String, figure: AnyView, href: Option<String>) -> AnyView {
    let body = view! { <span><b>{what}</b> " " <small>{note}</small></span> " " {figure} };
    match href {
        Some(href) => view! { <li><a href=href>{body}</a></li> }.into_any(),
        None => view! { <li><div>{body}</div></li> }.into_any(),
    }
}

fn pager(path: &'static str, is_older: bool, next: Option<String>) -> Option<AnyView> {
    let newest = is_older
        .then(|| view! { <a class="button compact" href=path>{text!("account.pager.newest")}</a> });
    let older = next
        .map(|next| view! { <a class="button compact" href=format!("{path}?{next}")>{text!("account.pager.older")}</a> });
    (is_older || older.is_some()).then(|| {
        view! { <nav class="row fill" aria-label=text!("account.pager.label")>{newest} {older}</nav> }.into_any()
    })
}

fn cause_in_words(cause: &str) -> String {
    let known = match cause {
        "welcome" => text!("account.cause.welcome"),
        "stake" => text!("account.cause.stake"),
        "refund" => text!("account.cause.refund"),
        "pot" => text!("account.cause.pot"),
        "cash_out" => text!("account.cause.cash_out"),
        "top_up" => text!("account.cause.top_up"),
        "grant" => text!("account.cause.grant"),
        other => return other.replace('_', " "),
    };
    known.to_owned()
}

/// A relative time, because the server does not know the player's time zone.
pub(crate) fn ago(now_ms: Millis, at_ms: Millis) -> String {
    let passed_ms = now_ms.saturating_sub(at_ms);
    match (passed_ms / 60_000, passed_ms / HOUR_MS) {
        (0, _) => text!("account.ago.now").to_owned(),
        (minutes, 0) => plural!("account.ago.minutes", count = minutes),
        (_, hours @ ..48) => plural!("account.ago.hours", count = hours),
        (_, hours) => plural!("account.ago.days", count = hours / 24),
    }
}
