//! The console's first page: the counts, the state of the storage, and the notice.

use leptos::prelude::*;
use parlour_engine::{LastAudit, Overview, Result};
use parlour_ui::{plural, text};

use super::{
    Desk,
    parts::{Action, panel},
};
use crate::account::lists::ago;

pub(super) async fn home(desk: &Desk<'_>) -> Result<AnyView> {
    let overview = desk.operator.overview().await?;
    let counts = [
        ("/admin/people", overview.online, text!("console.home.online")),
        ("/admin/rooms", overview.rooms, text!("console.home.rooms")),
        ("/admin/reports", overview.reports, text!("console.home.reports")),
    ];
    let counts = counts.map(|(href, count, label)| {
        view! { <a class="panel" href=href><b>{count}</b> " " {label}</a> }
    });
    Ok(view! {
        <div class="counts">{Vec::from(counts)}</div>
        {panel(text!("console.health.heading"), health(desk, overview))}
        {panel(text!("console.notice.heading"), notice(desk))}
        <a class="button compact" href="/admin/sets">{text!("console.sets.heading")}</a>
        <div class="row fill">
            <a class="button compact" href="/admin/log">{text!("console.log.heading")}</a>
            <a class="button compact" href="/admin/collusion">{text!("console.collusion.heading")}</a>
        </div>
    }
    .into_any())
}

fn health(desk: &Desk, overview: Overview) -> AnyView {
    let (when, never) = (|at_ms| ago(desk.hall.now_ms(), at_ms), text!("console.health.never"));
    let storage = match overview.storage_fault {
        Some(cause) => ("unwell", text!("console.health.unwell", cause = cause)),
        None => ("well", text!("console.health.well").into()),
    };
    let audit = match overview.last_audit {
        Some(LastAudit { at_ms, differences: 0 }) => {
            ("well", text!("console.health.balanced", when = when(at_ms)))
        }
        Some(LastAudit { at_ms, differences }) => (
            "unwell",
            plural!("console.health.differences", count = differences, when = when(at_ms)),
        ),
        None => ("", never.into()),
    };
    let facts = [
        (text!("console.health.storage"), storage),
        (text!("console.health.last_audit"), audit),
        (
            text!("console.health.last_backup"),
            ("", overview.last_backup_ms.map_or(never.into(), when)),
        ),
    ];
    let facts =
        facts.map(|(name, (class, value))| view! { <dt>{name}</dt> <dd class=class>{value}</dd> });
    let ask = (text!("console.backup.ask").to_owned(), text!("console.backup.cost"));
    view! {
        <dl class="facts">{Vec::from(facts)}</dl>
        <div class="row fill">
            <Action to="/api/admin/audit" label=text!("console.health.audit") done=text!("console.health.audited") then="wait" />
            <Action to="/api/admin/backup" label=text!("console.backup.button") ask done=text!("console.backup.done") then="download" />
        </div>
    }
    .into_any()
}

fn notice(desk: &Desk) -> AnyView {
    if let Some(notice) = desk.hall.settings().notice(desk.hall.now_ms()).map(String::from) {
        return view! {
            <blockquote><bdi>{notice}</bdi></blockquote>
            <Action to="/api/admin/notice" label=text!("console.notice.remove") then="reload">
                <input type="hidden" name="text" value="" />
            </Action>
        }
        .into_any();
    }
    let ask = (text!("console.notice.ask").to_owned(), text!("console.notice.cost"));
    view! {
        <Action to="/api/admin/notice" label=text!("console.notice.post") ask then="reload">
            <label class="field">
                {text!("console.notice.text")}
                <input name="text" maxlength="140" autocomplete="off" required />
            </label>
            <label class="field">
                {text!("console.notice.minutes")}
                <input name="minutes" type="number" min="1" max="1440" value="15" required />
            </label>
        </Action>
    }
    .into_any()
}
