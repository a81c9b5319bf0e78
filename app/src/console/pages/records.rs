//! The operators' log and the collusion report.

use leptos::prelude::*;
use parlour_engine::{Action, LogEntry, Page, Result, SharedOrigin};
use parlour_service::room_path;
use parlour_ui::{locale, rich, text};

use super::{
    Desk,
    parts::{pager, panel, person_link},
};
use crate::account::lists::ago;

pub(super) async fn log(desk: &Desk<'_>) -> Result<AnyView> {
    let Page { items, next } = desk.operator.log(desk.after).await?;
    let row = |entry: LogEntry| {
        let by = entry
            .by
            .as_ref()
            .map_or_else(|| text!("console.log.command_line").into_any(), person_link);
        let note =
            rich!("console.log.note", name = by, when = ago(desk.hall.now_ms(), entry.at_ms));
        line(in_words(entry), note)
    };
    let lines = lines(items.into_iter().map(row).collect());
    Ok(panel(text!("console.log.heading"), (lines, pager(desk, "/admin/log?", next))))
}

fn in_words(LogEntry { action, player, detail, .. }: LogEntry) -> AnyView {
    let name = player.as_ref().map(person_link);
    match action {
        Action::Appoint => rich!("console.log.appoint", name = name),
        Action::Revoke => rich!("console.log.revoke", name = name),
        Action::Rename => rich!("console.log.rename", name = name, new_name = detail),
        Action::Ban => rich!("console.log.ban", name = name),
        Action::LiftBan => rich!("console.log.lift_ban", name = name),
        Action::Grant => {
            rich!(
                "console.log.grant",
                name = name,
                coins = detail.parse().map_or(detail, locale::number)
            )
        }
        Action::Reset => rich!("console.log.reset", name = name),
        Action::DismissReport => rich!("console.log.dismiss", name = name),
        Action::RemoveSet => {
            rich!("console.log.remove_set", title = view! { <bdi>{detail}</bdi> }, name = name)
        }
        Action::Void => {
            let href = detail.parse().map(room_path).ok();
            rich!("console.log.void", room = view! { <a href=href>{text!("console.log.room")}</a> })
        }
        Action::Audit => text!("console.log.audit").into_any(),
        Action::Backup => text!("console.log.backup").into_any(),
        Action::ReadCollusion => text!("console.log.collusion").into_any(),
        Action::Notice if detail.is_empty() => text!("console.log.notice_removed").into_any(),
        Action::Notice => text!("console.log.notice", words = detail).into_any(),
        Action::Settings => text!("console.log.settings").into_any(),
        Action::Logo => text!("console.log.logo").into_any(),
    }
}

pub(super) async fn collusion(desk: &Desk<'_>) -> Result<AnyView> {
    let report = desk.operator.collusion().await?;
    let summary =
        text!("console.collusion.summary", count = report.suspect_tables, total = report.tables);
    let (Page { items, next }, mut rows) = (Page::of(report.shared, desk.after)?, Vec::new());
    for SharedOrigin { room, kind, origin, players } in items {
        let mut names = Vec::new();
        for player in &players {
            names.extend((!names.is_empty()).then(|| ", ".into_any()));
            names.push(match desk.operator.profile(player).await? {
                Some(profile) => person_link(&profile.person),
                None => text!("console.collusion.deleted").into_any(),
            });
        }
        let table = view! { <a href=room_path(room)>{text!("console.collusion.table")}</a> };
        rows.push(line(
            names.into_any(),
            match kind {
                "device" => rich!("console.collusion.device", table = table),
                _ => rich!("console.collusion.address", table = table, address = origin),
            },
        ));
    }
    let body = view! {
        <p>{summary}</p>
        <p class="small soft">{text!("console.collusion.caution")}</p>
        {lines(rows)}
        {pager(desk, "/admin/collusion?", next)}
    };
    Ok(panel(text!("console.collusion.heading"), body))
}

fn lines(rows: Vec<AnyView>) -> Option<AnyView> {
    (!rows.is_empty()).then(|| view! { <ol class="entries plain">{rows}</ol> }.into_any())
}

fn line(what: AnyView, note: AnyView) -> AnyView {
    view! { <li><div>{what} " " <small>{note}</small></div></li> }.into_any()
}
