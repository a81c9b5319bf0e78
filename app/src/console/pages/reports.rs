//! The reports that wait for an operator, and the page where a player reports a leaderboard's name.

use leptos::prelude::*;
use parlour_engine::{BoardLine, Caller, Hall, Page, Report, Result};
use parlour_ui::{rich, text};

use super::{
    Desk,
    parts::{Action, cards, pager, person_link},
    people,
};
use crate::account::lists::{Query, ago, entries};

pub(super) async fn waiting(desk: &Desk<'_>) -> Result<AnyView> {
    let Page { items, next } = desk.operator.reports(desk.after).await?;
    let card = |Report { id, at_ms, by, player, line }| {
        let heading = match line {
            Some(_) => rich!("console.reports.line", name = person_link(&player)),
            None => rich!("console.reports.name", name = person_link(&player)),
        };
        let (by, when) = (person_link(&by), ago(desk.hall.now_ms(), at_ms));
        let body = match line {
            Some(line) => view! { <blockquote><bdi>{line}</bdi></blockquote> }.into_any(),
            None => people::rename(&player),
        };
        let ask = (text!("console.reports.ask").to_owned(), text!("console.reports.cost"));
        view! {
            <article class="panel">
                <div>
                    <h3>{heading}</h3>
                    <p class="small soft">{rich!("console.reports.by", name = by, when = when)}</p>
                </div>
                {body}
                <div class="row fill">
                    <Action to=format!("/api/admin/reports/{id}/dismiss") label=text!("console.reports.dismiss") ask done=text!("console.reports.dismissed") />
                    {people::ban(&player)}
                </div>
            </article>
        }
        .into_any()
    };
    let reports = items.into_iter().map(card).collect();
    let reports = cards(text!("console.reports.heading"), reports, text!("console.reports.none"));
    Ok((reports, pager(desk, "/admin/reports?", next)).into_any())
}

pub(super) async fn names_to_report(
    hall: &Hall,
    you: &Caller,
    query: Query<'_>,
) -> Result<AnyView> {
    let (game, span, period) = query.board();
    let lines = hall.boards().board(&game, period, None).await?.lines;
    let row = |BoardLine { player_id, name, .. }| {
        let ask = (text!("room.report.name", name = name), text!("console.report.cost"));
        view! {
            <li>
                <div>
                    <b><bdi>{name.to_string()}</bdi></b>
                    <Action to="/api/reports" label=text!("room.report.confirm") name=ask.0.clone() ask done=text!("room.report.sent")>
                        <input type="hidden" name="player" value=player_id.to_string() />
                    </Action>
                </div>
            </li>
        }
        .into_any()
    };
    let rows = lines.into_iter().filter(|line| line.player_id != you.id).map(row).collect();
    Ok(view! {
        <h1>{text!("console.report.title")}</h1>
        <section class="panel">{entries(rows, text!("console.report.none"))}</section>
        <a class="button" href=format!("/leaderboards?game={game}&period={span}")>{text!("console.report.back")}</a>
    }
    .into_any())
}
