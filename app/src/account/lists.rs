//! Past games, the statement and the leaderboards, as the server draws them.

use leptos::prelude::*;
use parlour_engine::{BoardLine, Caller, GameResult, Hall, Period, Result, StatementEntry};
use parlour_rules::{Millis, format_coins};
use parlour_service::room_path;
use parlour_ui::widgets::{Avatar, PlayerName, gain};

use super::tab;
use crate::games::{self, GAMES};

const HOUR_MS: Millis = 3_600_000;

#[derive(Clone, Copy)]
pub(super) struct Query<'a>(pub &'a str);

impl<'a> Query<'a> {
    fn get(self, name: &str) -> Option<&'a str> {
        let mut pairs = self.0.trim_start_matches('?').split('&');
        pairs.find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
    }
}

pub(super) async fn games(hall: &Hall, caller: &Caller, query: Query<'_>) -> Result<AnyView> {
    let skip = query.get("skip").and_then(|skip| skip.parse().ok());
    let history = hall.boards().history(&caller.id, skip.unwrap_or(0)).await?;
    let row = |GameResult { room, game, score, summary, ranked, at_ms, .. }| {
        let game = games::by_kind(&game);
        let title = game.map_or("A game", |game| (game.title)());
        let aside = if ranked { "" } else { " · unranked" };
        let note = format!("{title} · {}{aside}", ago(hall.now_ms(), at_ms));
        entry(
            summary,
            note,
            game.map_or(gain as fn(i64) -> AnyView, |game| game.score)(score),
            Some(room_path(room)),
        )
    };
    let rows = history.games.into_iter().map(row).collect();
    Ok(view! {
        <section class="panel">
            <h2>"Past games"</h2>
            {entries(rows, "Nothing yet. Your games appear here as they end.")}
            {pager("/profile", skip.is_some(), history.next.map(|next| format!("skip={next}")))}
            <p class="small soft">"Each opens its replay and its proof, for 30 days."</p>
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
        let note = format!("{} · balance {}", ago(hall.now_ms(), at_ms), format_coins(balance));
        let game = kind.and_then(|kind| games::by_kind(&kind));
        let what = cause_in_words(&cause)
            + &game.map(|it| format!(": {}", (it.title)())).unwrap_or_default();
        entry(what, note, gain(amount), room.filter(|_| game.is_some()).map(room_path))
    };
    let rows = statement.entries.into_iter().zip(kinds).map(row).collect();
    Ok(view! {
        <section class="panel">
            <h2>"Statement"</h2>
            {entries(rows, "No coins have come or gone.")}
            {pager("/profile/coins", before.is_some(), statement.next.map(|next| format!("before={next}")))}
        </section>
    }
    .into_any())
}

pub(super) async fn boards(hall: &Hall, you: Option<&Caller>, query: Query<'_>) -> Result<AnyView> {
    let kind = query.get("game").unwrap_or(GAMES[0].kind);
    let (span, period) = match query.get("period") {
        Some("all_time") => ("all_time", Period::AllTime),
        _ => ("week", Period::Week),
    };
    let board = hall.boards().board(kind, period, you).await?;
    let game = games::by_kind(kind).unwrap_or(&GAMES[0]);
    let link = |kind: &str, span: &str| format!("/leaderboards?game={kind}&period={span}");
    let game_tabs =
        games::offered().map(|game| tab((game.title)(), link(game.kind, span), game.kind == kind));
    let period_tabs = [("This week", "week"), ("All time", "all_time")]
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
        view! { <p class="empty">"Nobody is on this board yet. " <a href="/">"Be the first."</a></p> }.into_any()
    } else {
        view! {
            <table class="leaderboard">
                <thead>
                    <tr>
                        <th scope="col">"Rank"</th>
                        <th scope="col">"Player"</th>
                        <th scope="col">{(game.score_heading)()}</th>
                    </tr>
                </thead>
                <tbody>{board.lines.iter().chain(&below).map(row).collect_view()}</tbody>
            </table>
        }
        .into_any()
    };
    Ok(view! {
        <nav class="tabs" aria-label="Game">{game_tabs.collect_view()}</nav>
        <section class="panel">
            <nav class="tabs quiet" aria-label="Period">{period_tabs.into_iter().collect_view()}</nav>
            {table}
            <p class="small soft">"Games with bots and private rooms do not count. A week begins on Monday, UTC."</p>
        </section>
    }
    .into_any())
}

fn entries(rows: Vec<AnyView>, otherwise: &'static str) -> AnyView {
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
    let newest = is_older.then(|| view! { <a class="button compact" href=path>"Newest"</a> });
    let older = next
        .map(|next| view! { <a class="button compact" href=format!("{path}?{next}")>"Older"</a> });
    (is_older || older.is_some()).then(|| {
        view! { <nav class="row fill" aria-label="Pages">{newest} {older}</nav> }.into_any()
    })
}

fn cause_in_words(cause: &str) -> String {
    let known = match cause {
        "welcome" => "Welcome from the house",
        "stake" => "Stake",
        "refund" => "Refund",
        "pot" => "Pot won",
        "cash_out" => "Cashed out",
        "top_up" => "Daily top-up",
        "grant" => "Gift from the house",
        other => return other.replace('_', " "),
    };
    known.to_owned()
}

/// Needs no time zone, which the server does not know.
fn ago(now_ms: Millis, at_ms: Millis) -> String {
    let passed_ms = now_ms.saturating_sub(at_ms);
    match (passed_ms / 60_000, passed_ms / HOUR_MS) {
        (0, _) => "Just now".to_owned(),
        (minutes, 0) => format!("{minutes} min ago"),
        (_, hours @ ..48) => format!("{hours} h ago"),
        (_, hours) => format!("{} days ago", hours / 24),
    }
}
